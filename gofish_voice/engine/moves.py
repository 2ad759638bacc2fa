"""All that can be done to a match. Its players, rules, seed, decks and moves are all of it."""

from dataclasses import dataclass

from .events import Ask
from .players import Player


@dataclass(frozen=True, slots=True)
class Skip:
    """The seat on turn passes."""

    seat: int


@dataclass(frozen=True, slots=True)
class TakeBack:
    """Undoes the seat's last ask and the play that followed it, and reshuffles the pond."""

    seat: int


@dataclass(frozen=True, slots=True)
class Leave:
    """Teammates play on. With none, the computer `stand_in` does, or the hand goes to the pond."""

    name: str
    stand_in: Player | None = None


@dataclass(frozen=True, slots=True)
class Return:
    """Someone who left takes their seat again, with a hand from the pond if it stood empty."""

    name: str


@dataclass(frozen=True, slots=True)
class Join:
    """A newcomer takes over a computer's `seat`, teams up at a person's, or gets a new one."""

    player: Player
    seat: int | None = None


SeatMove = Leave | Return | Join
Move = Ask | Skip | TakeBack | SeatMove
