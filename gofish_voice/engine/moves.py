"""Every kind of move. Saves store these, and replay them."""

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
    """Teammates play on. With none, the computer `stand_in` does, or the hand is given up.

    A hand that is given up goes under the pond, to be drawn last. Only moves from version 2 saves
    are `shuffled`: the hand is mixed into the pond, and a return is dealt a new one.
    """

    name: str
    stand_in: Player | None = None
    shuffled: bool = False


@dataclass(frozen=True, slots=True)
class Return:
    """Someone who left takes their seat again, with what is left of the hand that they gave up.

    In a later round, an empty seat is dealt a hand from the pond.
    """

    name: str


@dataclass(frozen=True, slots=True)
class Join:
    """A newcomer takes over a computer's `seat`, teams up at a person's, or gets a new one."""

    player: Player
    seat: int | None = None


SeatMove = Leave | Return | Join
Move = Ask | Skip | TakeBack | SeatMove
