"""A save is a match's rules, decks and moves. Loading replays them, which proves them whole."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from ..engine import (
    SUITS,
    Ask,
    Join,
    Leave,
    Match,
    Move,
    Player,
    Rank,
    Return,
    Rules,
    Skip,
    Suit,
    TakeBack,
    parse_cards,
)
from ..language import CardName, Deck
from ..saved import Result, SavedGame

VERSION = 2
MAX_BYTES = 20_000_000
_MOVES: dict[str, Callable[..., Move]] = {
    "skip": Skip,
    "take-back": TakeBack,
    "leave": Leave,
    "return": Return,
    "join": Join,
}


class DamagedError(Exception):
    pass


class NewerError(Exception):
    pass


def encode_game(game: SavedGame) -> str:
    match = game.match
    rounds = [
        {
            "deck": " ".join(map(str, game.deck)),
            "moves": list(map(_written, game.moves)),
        }
        for game in match.rounds
    ]
    return _encode(
        match.first_players,
        rules=asdict(match.rules),
        kids=game.kids,
        hands=game.hands,
        cards=game.cards and asdict(game.cards),
        seed=match.seed,
        rounds=rounds,
    )


def encode_result(result: Result) -> str:
    return _encode(
        result.players,
        books=result.books,
        winners=result.winners,
        absent=result.absent,
        take_backs=result.take_backs,
    )


def decode_game(data: bytes) -> SavedGame:
    """Raises DamagedError or NewerError."""
    with _decoding(data) as saved:
        rules = Rules(**saved["rules"])
        rounds = [
            (parse_cards(game["deck"]), list(map(_move, game["moves"]))) for game in saved["rounds"]
        ]
        whole = all(len(deck) == rules.deck_size for deck, _ in rounds)
        if not whole or saved["hands"] not in ("open", "private") or type(saved["seed"]) is not int:
            raise DamagedError
        cards = None if saved["cards"] is None else decode_deck(saved["cards"])
        if cards and len(cards.cards) < rules.ranks:
            raise DamagedError
        match = Match.replay(_players(saved), rules, saved["seed"], rounds)
        return SavedGame(match, bool(saved["kids"]), saved["hands"], cards=cards)


def decode_result(data: bytes) -> Result:
    with _decoding(data) as saved:
        players = _players(saved)
        books, winners = tuple(map(int, saved["books"])), tuple(map(int, saved["winners"]))
        if len(books) != len(players) or not set(winners) <= set(range(len(players))):
            raise DamagedError
        take_backs = tuple(map(int, saved.get("take_backs", ())))
        return Result(players, books, winners, tuple(map(str, saved["absent"])), take_backs)


def _encode(players: tuple[Player, ...], **fields: Any) -> str:
    saved = {"version": VERSION, "players": [asdict(player) for player in players], **fields}
    return json.dumps(saved, ensure_ascii=False) + "\n"


@contextmanager
def _decoding(data: bytes) -> Iterator[dict[str, Any]]:
    try:
        saved = json.loads(data)
        if saved["version"] > VERSION:
            raise NewerError
        yield _from_version_1(saved) if saved["version"] == 1 else saved
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as error:
        raise DamagedError from error


def _players(saved: dict[str, Any]) -> tuple[Player, ...]:
    return tuple(Player(**player) for player in saved["players"])


def decode_deck(saved: dict[str, Any]) -> Deck:
    """Raises DamagedError, or TypeError."""
    deck = Deck(**{name: _frozen(value) for name, value in dict(saved).items()})
    if not all(isinstance(card, CardName) for card in deck.cards) or len(deck.suits) != len(SUITS):
        raise DamagedError
    words = (word for card in deck.cards for word in (card.word, card.plural, card.one))
    if not all(isinstance(word, str) and word for word in (deck.name, *words)):
        raise DamagedError
    return deck


def _frozen(value: Any) -> Any:
    """A part of a deck, in which every list is a tuple and every object a card."""
    if isinstance(value, dict):
        return CardName(**{name: _frozen(part) for name, part in value.items()})
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _from_version_1(saved: dict[str, Any]) -> dict[str, Any]:
    """Every move was an ask, nobody could leave, and the rules picked the deck."""
    rounds = [{"deck": game["deck"], "moves": game["asks"]} for game in saved.get("rounds", ())]
    return saved | {"rounds": rounds, "absent": [], "cards": None}


def _written(move: Move) -> object:
    if isinstance(move, Ask):
        return [move.target, move.rank, move.suit]
    return {"move": next(name for name in _MOVES if _MOVES[name] is type(move)), **asdict(move)}


def _move(written: list[Any] | dict[str, Any]) -> Move:
    if isinstance(written, list):
        target, rank, suit = written
        return Ask(target, Rank(rank), None if suit is None else Suit(suit))
    kind = _MOVES[written.pop("move")]
    if kind is Leave:
        written.setdefault("shuffled", True)
    players = {name: Player(**value) for name, value in written.items() if isinstance(value, dict)}
    return kind(**written | players)
