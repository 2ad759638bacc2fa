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
MAX_HEAD_START = 10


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
    animals: bool = False
    show_catch: bool = True
    match_to: int | None = None
    tie_break: bool = False
    go_again: bool | None = None  # None plays as True, unless the dialogue settles it otherwise
    head_start: str | None = None  # a player's name
    head_start_points: int = 2

    def __post_init__(self) -> None:
        if self.end not in ("last-book", "early"):
            raise SetupError("A round can end at the last-book or early; choose one of those.")
        if self.turn_to not in ("left", "asked"):
            raise SetupError("The turn can pass to the left or to the asked; choose one of those.")
        _check_range(self.ranks, MIN_RANKS, MAX_RANKS, "ranks in the deck")
        if self.hand_size is not None:
            _check_range(self.hand_size, 1, MAX_HAND_SIZE, "cards in a hand")
        if self.match_to is not None:
            _check_range(self.match_to, 1, MAX_MATCH_TO, "points to win a match")
        if self.head_start is not None:
            check_name(self.head_start)
        _check_range(self.head_start_points, 1, MAX_HEAD_START, "points in a head start")
        if self.exact and self.one_ask_a_turn and not self.pairs:
            raise SetupError(
                "With exact asks and no second go, each card could be asked straight back for "
                "ever; choose one or the other."
            )
        if self.authors and self.end == "early":
            raise SetupError(
                "Authors has no pond and plays to the last book, so it cannot end early; "
                "choose one or the other."
            )
        if self.authors and self.hand_size is not None:
            raise SetupError(
                "Authors deals the whole deck, so it cannot have a hand size; "
                "choose one or the other."
            )

    @property
    def one_ask_a_turn(self) -> bool:
        return self.go_again is False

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
            raise SetupError(
                f"Go Fish needs {MIN_SEATS} to {MAX_SEATS} seats, not {seats}; "
                f"{'add a player' if seats < MIN_SEATS else 'play in teams'}."
            )
        if self.authors:
            return self.deck_size
        if self.hand_size is None:
            return seats * self.hand_for(seats)
        most = self.spare(self.deck_size) // seats
        if self.hand_size > most:
            raise SetupError(
                f"A deck of {self.deck_size} cards is too small to deal {self.hand_size} each "
                f"to {seats} players under these rules; deal {most} or fewer."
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
        return tuple(self.head_start_points * (seat == favoured) for seat in range(len(players)))


def _check_range(value: int, low: int, high: int, what: str) -> None:
    if type(value) is not int or not low <= value <= high:
        raise SetupError(f"There cannot be {value} {what}; choose from {low} to {high}.")


STANDARD = Rules()
