"""Saves and results as JSON, checked by msgspec against the types that the game itself uses.

A save holds a match's rules, decks and moves. Loading replays them, which proves them whole.
A new field with a default needs no migration. Any other change raises VERSION and adds one.
Decoding raises NewerError, or any of `files.DAMAGE`.
"""

import json
from dataclasses import asdict, dataclass, fields
from typing import Any, get_args

import msgspec

from ..engine import SUITS, Ask, Match, Move, Player, Rank, Rules, Suit, TakeBack, parse_cards
from ..language import Deck
from ..plan import KIDS_RULES
from ..saved import Result, SavedGame
from ..settings import OWN_SETTINGS
from .setting_values import READERS

VERSION = 3
MAX_BYTES = 20_000_000
_NAMES = {kind: kind.__name__.lower() for kind in get_args(Move)} | {TakeBack: "take-back"}
_MOVES = {name: kind for kind, name in _NAMES.items()}

Json = dict[str, Any]
_WrittenMove = tuple[int, Rank, Suit | None] | Json  # an ask, or any other move


class NewerError(Exception):
    pass


@dataclass
class _Round:
    deck: str
    moves: list[_WrittenMove]


@dataclass
class _Match:
    players: tuple[Player, ...]
    rules: Rules
    seed: int
    rounds: list[_Round]
    first_seat: int = 0


def encode_game(game: SavedGame) -> str:
    match = game.match
    rounds = [
        _Round(" ".join(map(str, each.deck)), list(map(_written, each.moves)))
        for each in match.rounds
    ]
    rest = {each.name: getattr(game, each.name) for each in fields(game) if each.name != "match"}
    written = _Match(match.first_players, match.rules, match.seed, rounds, match.first_seat)
    return _encode(vars(written) | rest)


def encode_result(result: Result) -> str:
    return _encode(msgspec.to_builtins(result, enc_hook=str))


def decode_game(data: bytes) -> SavedGame:
    saved = _migrated(data)
    written = msgspec.convert(saved, _Match)
    rounds = [(parse_cards(each.deck), list(map(_move, each.moves))) for each in written.rounds]
    match = Match.replay(written.players, written.rules, written.seed, rounds, written.first_seat)
    game = msgspec.convert(saved | {"match": match}, SavedGame)
    _require(all(len(deck) == match.rules.deck_size for deck, _ in rounds))
    for plan in filter(None, (game.plan, game.next_plan)):
        _require(not plan.cards or len(checked_deck(plan.cards).cards) >= plan.rules.ranks)
    for own in game.own_settings.values():
        _require(all(READERS[name](str(own[name])) == own[name] for name in own))
        _require(own.keys() <= OWN_SETTINGS)
    return game


def decode_result(data: bytes) -> Result:
    result = msgspec.convert(_migrated(data), Result)
    seats = range(len(result.players))
    _require(not result.finished or 1970 <= result.finished.year < 3000)
    _require(len(result.books) == len(seats) and set(result.winners) <= set(seats))
    ranks = checked_deck(result.cards).ranks if result.cards else tuple(Rank)
    _require(all(rank in ranks for _, rank, _ in result.asked))
    return result


def checked_deck(deck: Deck) -> Deck:
    words = (word for card in deck.cards for word in (card.word, card.plural, card.one))
    _require(all((deck.name, deck.cards, *words, *deck.suits)) and len(deck.suits) == len(SUITS))
    deck.exact.format(rank="", suit="")
    return deck


def _require(is_whole: bool) -> None:
    if not is_whole:
        raise ValueError("its parts do not fit together")


def _encode(saved: Json) -> str:
    return json.dumps({"version": VERSION} | saved, ensure_ascii=False, default=asdict) + "\n"


def _migrated(data: bytes) -> Json:
    # An editor may have added a byte order mark.
    saved = msgspec.json.decode(data.decode("utf-8-sig"), type=Json)
    if saved["version"] > VERSION:
        raise NewerError
    for version in range(saved["version"], VERSION):
        _MIGRATIONS[version](saved)
    return saved


def _from_version_1(saved: Json) -> None:
    """Every move was an ask."""
    for each in saved.get("rounds", ()):
        each["moves"] = each.pop("asks")


def _from_version_2(saved: Json) -> None:
    """A hand that was given up was shuffled into the pond, and no rule suited the table's size."""
    rules = saved.get("rules", {})
    if rules.get("head_start_points") == 2 and not (saved["kids"] and rules["head_start"]):
        del rules["head_start_points"]
    if saved.get("kids") and rules["ranks"] == KIDS_RULES.ranks:
        rules["fit_deck"] = True  # For the games that follow this one.
    for each in saved.get("rounds", ()):
        for move in each["moves"]:
            if isinstance(move, dict) and move["move"] == "leave":
                move["shuffled"] = True


_MIGRATIONS = {1: _from_version_1, 2: _from_version_2}


def _written(move: Move) -> _WrittenMove:
    if isinstance(move, Ask):
        return move.target, move.rank, move.suit
    return {"move": _NAMES[type(move)], **asdict(move)}


def _move(written: _WrittenMove) -> Move:
    if isinstance(written, tuple):
        return Ask(*written)
    move: Move = msgspec.convert(written, _MOVES[written["move"]])
    return move
