"""What happens in a round. Each event names its audience, so no later code decides secrecy."""

from dataclasses import dataclass

from .cards import Card, Rank, Suit
from .players import Player


@dataclass(frozen=True, slots=True)
class Ask:
    """A move: the seat on turn asks `target` for a rank or, under exact rules, for one card."""

    target: int
    rank: Rank
    suit: Suit | None = None


@dataclass(frozen=True, slots=True)
class Event:
    """Something that `seat` did, or that happened to it."""

    seat: int

    @property
    def audience(self) -> int | None:
        """The one seat that may know of this, or None for everyone."""
        return None


@dataclass(frozen=True, slots=True)
class _Secret(Event):
    @property
    def audience(self) -> int | None:
        return self.seat


@dataclass(frozen=True, slots=True)
class RoundBegan(Event):
    """`seat` dealt each seat this many cards."""

    hand_sizes: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Dealt(_Secret):
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Asked(Event):
    """An ask and its answer: `given` cards changed hands, and none means "Go fish"."""

    ask: Ask
    given: int


@dataclass(frozen=True, slots=True)
class Fished(Event):
    """A draw after a miss. A catch is `shown` if the rules say so.

    One that is neither shown nor earns another go is a secret, so `caught` is then False.
    """

    caught: bool
    shown: Card | None


@dataclass(frozen=True, slots=True)
class Refilled(Event):
    """A draw by a seat that began its go with no cards."""


@dataclass(frozen=True, slots=True)
class Drew(_Secret):
    """The card of the Fished or Refilled event just before."""

    card: Card


@dataclass(frozen=True, slots=True)
class Booked(Event):
    cards: tuple[Card, ...]

    @property
    def rank(self) -> Rank:
        return self.cards[0].rank


@dataclass(frozen=True, slots=True)
class SatOut(Event):
    """The seat has no cards and the pond is empty, so its turns are passed over."""


@dataclass(frozen=True, slots=True)
class Skipped(Event):
    """The seat passed its turn."""


@dataclass(frozen=True, slots=True)
class TookBack(Event):
    """Replaces the seat's last ask, and all that followed it, in the events."""


@dataclass(frozen=True, slots=True)
class Left(Event):
    """`name` left, and `player` now plays the seat: teammates, a computer, or nobody."""

    name: str
    player: Player | None


@dataclass(frozen=True, slots=True)
class Joined(Event):
    """`name` sat down, and `player` is all who now play the seat."""

    name: str
    player: Player
    returning: bool


@dataclass(frozen=True, slots=True)
class HandReturned(Event):
    """The `count` cards of a seat that now stands empty went under the pond."""

    count: int


@dataclass(frozen=True, slots=True)
class DealtIn(Event):
    """A new or empty seat got `count` cards from the pond, or none between rounds."""

    count: int


@dataclass(frozen=True, slots=True)
class RoundEnded(Event):
    """`seat` was the last on turn. `books` counts each seat's books."""

    books: tuple[int, ...]
