"""A save is a match's rules, decks and asks. Loading replays them, which also proves them whole."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from ..engine import Ask, Match, Player, Rank, Rules, Suit, parse_cards
from ..settings import Result, SavedGame

VERSION = 1
MAX_BYTES = 20_000_000


class DamagedError(Exception):
    pass


class NewerError(Exception):
    pass


def encode_game(game: SavedGame) -> str:
    match = game.match
    rounds = [
        {
            "deck": " ".join(map(str, game.deck)),
            "asks": [[ask.target, ask.rank, ask.suit] for ask in game.asks],
        }
        for game in match.rounds
    ]
    return _encode(
        match.players,
        rules=asdict(match.rules),
        kids=game.kids,
        hands=game.hands,
        seed=match.seed,
        rounds=rounds,
    )


def encode_result(result: Result) -> str:
    return _encode(result.players, books=result.books, winners=result.winners)


def decode_game(data: bytes) -> SavedGame:
    """Raises DamagedError or NewerError."""
    with _decoding(data) as saved:
        rules = Rules(**saved["rules"])
        rounds = [
            (parse_cards(game["deck"]), [_ask(*ask) for ask in game["asks"]])
            for game in saved["rounds"]
        ]
        whole = all(len(deck) == rules.deck_size for deck, _ in rounds)
        if not whole or saved["hands"] not in ("open", "private") or type(saved["seed"]) is not int:
            raise DamagedError
        match = Match.replay(_players(saved), rules, saved["seed"], rounds)
        return SavedGame(match, bool(saved["kids"]), saved["hands"])


def decode_result(data: bytes) -> Result:
    with _decoding(data) as saved:
        players = _players(saved)
        books, winners = tuple(map(int, saved["books"])), tuple(map(int, saved["winners"]))
        if len(books) != len(players) or not set(winners) <= set(range(len(players))):
            raise DamagedError
        return Result(players, books, winners)


def _encode(players: tuple[Player, ...], **fields: Any) -> str:
    saved = {"version": VERSION, "players": [asdict(player) for player in players], **fields}
    return json.dumps(saved, ensure_ascii=False) + "\n"


@contextmanager
def _decoding(data: bytes) -> Iterator[dict[str, Any]]:
    try:
        saved = json.loads(data)
        if saved["version"] > VERSION:
            raise NewerError
        yield saved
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


def _ask(target: int, rank: int, suit: int | None) -> Ask:
    return Ask(target, Rank(rank), None if suit is None else Suit(suit))
