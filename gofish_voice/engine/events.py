"""What happens in a round. Each event names its audience, so no later code decides secrecy."""

from dataclasses import dataclass

from .cards import Card, Rank, Suit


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
    """A draw after a miss. A catch earns another go, and is `shown` if the rules say so."""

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
    """The seat has no cards and the pond is empty, so it takes no more turns."""


@dataclass(frozen=True, slots=True)
class RoundEnded(Event):
    """`seat` was the last on turn. `books` counts each seat's books."""

    books: tuple[int, ...]
