"""Games and results, as the conversation makes them and storage keeps them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from .engine import Match, Player, TakeBack
from .language import Deck
from .plan import Hands, Plan


@dataclass(frozen=True, slots=True)
class SavedGame:
    """A match and how it is being played: what a save holds.

    `key` tells games apart: a file's name for one that was loaded, and a number for a new deal.
    """

    match: Match
    kids: bool = False
    hands: Hands = "private"
    key: str | int | None = None
    cards: Deck | None = None
    own_settings: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by player
    hidden_hands: tuple[str, ...] = ()  # Whose cards are kept off the screen.
    next_plan: Plan | None = None  # Once the match is over: the game that "Play again?" offers.

    @property
    def has_begun(self) -> bool:
        """A deal in which nobody has moved is not worth keeping."""
        first = self.match.rounds[0]
        return bool(first.moves) or first.is_over

    @property
    def plan(self) -> Plan:
        """Another game like this one, for those who are playing it now."""
        players = tuple(seat.player for seat in self.match.seats if seat.player)
        first = self.match.seats[self.match.first_seat].owner.members[0]
        return Plan(players, self.match.rules, self.kids, self.hands, self.cards, first)

    @property
    def result(self) -> "Result":
        match = self.match
        absent = tuple(name for seat in match.seats for name in seat.absent)
        owners = tuple(seat.owner for seat in match.seats)
        moves = [move for game in match.rounds for move in game.moves]
        take_backs = tuple(moves.count(TakeBack(seat)) for seat in range(len(owners)))
        return Result(owners, match.scores, match.winners, absent, take_backs)


@dataclass(frozen=True, slots=True)
class Result:
    """A finished match: whose each seat was, its points, and the seats that won."""

    players: tuple[Player, ...]
    books: tuple[int, ...]
    winners: tuple[int, ...]
    absent: tuple[str, ...] = ()  # those who had left by the end
    take_backs: tuple[int, ...] = ()  # by seat; empty in results from before they were counted
    finished: datetime | None = field(default=None, compare=False)  # filled in by storage


@dataclass(frozen=True, slots=True)
class Record:
    games: int
    wins: int
    books: int
    wins_with_take_backs: int = 0


def record_of(name: str, results: Iterable[Result], against: str | None = None) -> Record:
    """Over the games that someone stayed to finish, or only those `against` a level."""
    name = name.casefold()
    played = [
        (seat in result.winners, result.books[seat], any(result.take_backs[seat : seat + 1]))
        for result in results
        if name not in map(str.casefold, result.absent)
        for seat, player in enumerate(result.players)
        if name in map(str.casefold, player.members)
        if against in (None, *(each.level for each in result.players if each is not player))
    ]
    wins = [took_back for won, _, took_back in played if won]
    return Record(len(played), len(wins), sum(books for _, books, _ in played), sum(wins))
