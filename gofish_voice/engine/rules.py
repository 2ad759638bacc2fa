"""Every way to play, as data in one object, so that options combine without subclasses."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .cards import RANKS, SUITS, Rank
from .errors import SetupError
from .players import Player, check_name

MIN_SEATS, MAX_SEATS = 2, 6
MIN_RANKS, MAX_RANKS = 4, len(RANKS)
MAX_HAND_SIZE = 26
MAX_MATCH_TO = 500
RANGES = {
    "ranks": range(MIN_RANKS, MAX_RANKS + 1),
    "hand_size": range(1, MAX_HAND_SIZE + 1),
    "match_to": range(1, MAX_MATCH_TO + 1),
    "head_start_points": range(1, 11),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The defaults are the standard game. An impossible mix raises SetupError."""

    end: Literal["last-book", "early"] = "last-book"
    exact: bool = False
    turn_to: Literal["left", "asked"] = "left"
    pairs: bool = False
    authors: bool = False
    hand_size: int | None = None
    ranks: int = MAX_RANKS
    fit_deck: bool = False  # the dialogue sets `ranks` at each deal, to suit the number of seats
    animals: bool = False
    show_catch: bool = True
    match_to: int | None = None
    tie_break: bool = False
    go_again: bool | None = None  # None plays as True, unless the dialogue settles it otherwise
    head_start: str | None = None  # a player's name
    head_start_points: int | None = None  # None plays as 2, unless the dialogue settles it

    def __post_init__(self) -> None:
        if self.end not in ("last-book", "early"):
            raise SetupError("engine.rules.end")
        if self.turn_to not in ("left", "asked"):
            raise SetupError("engine.rules.turn_to")
        for name, allowed in RANGES.items():
            value = getattr(self, name)
            unset = value is None and name in ("hand_size", "match_to", "head_start_points")
            if not unset and (type(value) is not int or value not in allowed):
                key = f"engine.rules.{name}"
                raise SetupError(key, value=value, low=allowed[0], high=allowed[-1])
        if self.head_start is not None:
            check_name(self.head_start)
        if self.exact and self.one_ask_a_turn and not self.pairs:
            raise SetupError("engine.rules.exact_once")
        if self.authors and self.end == "early":
            raise SetupError("engine.rules.authors_early")
        if self.authors and self.hand_size is not None:
            raise SetupError("engine.rules.authors_hand_size")

    @property
    def one_ask_a_turn(self) -> bool:
        return self.go_again is False

    @property
    def points_ahead(self) -> int:
        return self.head_start_points or 2

    @property
    def book_size(self) -> int:
        return 2 if self.pairs else len(SUITS)

    @property
    def deck_size(self) -> int:
        return self.ranks * len(SUITS)

    @property
    def ranks_in_deck(self) -> tuple[Rank, ...]:
        return RANKS[: self.ranks]

    def cards_dealt(self, seats: int) -> int:
        """How many cards go out in all. Raises SetupError if this table cannot be dealt."""
        if not MIN_SEATS <= seats <= MAX_SEATS:
            key = "engine.rules.few_seats" if seats < MIN_SEATS else "engine.rules.many_seats"
            raise SetupError(key, low=MIN_SEATS, high=MAX_SEATS, seats=seats)
        if self.authors:
            return self.deck_size
        if self.hand_size is None:
            return seats * self.hand_for(seats)
        most = self.spare(self.deck_size) // seats
        if self.hand_size > most:
            raise SetupError(
                "engine.rules.small_deck",
                size=self.deck_size,
                each=self.hand_size,
                seats=seats,
                most=most,
            )
        return seats * self.hand_size

    def hand_for(self, seats: int) -> int:
        leaving_a_third = self.deck_size * 2 // 3 // seats
        return self.hand_size or min(7 if seats <= 3 else 5, leaving_a_third)

    def spare(self, cards: int) -> int:
        """How many of these cards may be dealt. An early end needs a pond to run out of."""
        return max(cards - (self.end == "early"), 0)

    def head_starts(self, players: Sequence[Player]) -> tuple[int, ...]:
        """The points that each seat begins with. A name that is not at the table gets none."""
        named = (self.head_start or "").casefold()
        seats = (at for at, each in enumerate(players) if named in each.name.casefold().split("+"))
        favoured = next(seats, None)
        return tuple(self.points_ahead * (seat == favoured) for seat in range(len(players)))


STANDARD = Rules()
