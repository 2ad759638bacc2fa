"""What everyone, and what one seat, may know. Computers, hints and narration get only these."""

from dataclasses import dataclass

from .cards import SUITS, Card, Rank, new_deck
from .errors import Refusal
from .events import Ask, Asked, Booked, Event
from .rules import Rules

# An ask, and what came of it.
Exchange = tuple[Asked, list[Event]]


@dataclass(frozen=True, slots=True)
class Tabletop:
    """A snapshot of what everyone can see. `history` holds the public events of the round."""

    rules: Rules
    turn: int | None
    hand_sizes: tuple[int, ...]
    books: tuple[tuple[Rank, ...], ...]
    pond_size: int
    history: tuple[Event, ...]
    away: frozenset[int]  # the seats that stand empty

    @property
    def is_over(self) -> bool:
        return self.turn is None

    def asked(self) -> list[Asked]:
        return [event for event in self.history if isinstance(event, Asked)]

    def exchanges(self) -> list[Exchange]:
        found: list[Exchange] = []
        for event in self.history:
            if isinstance(event, Asked):
                found.append((event, []))
            elif found:
                found[-1][1].append(event)
        return found

    def booked(self) -> set[Card]:
        return {card for event in self.history if isinstance(event, Booked) for card in event.cards}

    def ranks_in_play(self) -> list[Rank]:
        """Those with cards that are not down in books, lowest first."""
        return sorted({card.rank for card in set(new_deck(self.rules.ranks)) - self.booked()})


@dataclass(frozen=True, slots=True)
class View(Tabletop):
    """The tabletop and one seat's hand, with no way back to the game."""

    seat: int
    hand: tuple[Card, ...]

    def groups(self) -> dict[Rank, list[Card]]:
        """The hand by rank, lowest first."""
        groups: dict[Rank, list[Card]] = {}
        for card in self.hand:
            groups.setdefault(card.rank, []).append(card)
        return groups

    def others(self) -> list[int]:
        """The other seats that are being played."""
        seats = range(len(self.hand_sizes))
        return [seat for seat in seats if seat != self.seat and seat not in self.away]

    def targets(self) -> list[int]:
        """The seats that may be asked: those with cards or, if there are none, all others."""
        holders = [seat for seat, size in enumerate(self.hand_sizes) if size and seat != self.seat]
        return holders or self.others()

    def legal_asks(self) -> list[Ask]:
        suits = SUITS if self.rules.exact else (None,)
        return [
            Ask(target, rank, suit)
            for rank in self.groups()
            for target in self.targets()
            for suit in suits
        ]

    def target_refusal(self, target: int) -> Refusal | None:
        if not 0 <= target < len(self.hand_sizes):
            return Refusal.NO_SUCH_SEAT
        if target == self.seat:
            return Refusal.OWN_SEAT
        if target in self.away:
            return Refusal.AWAY
        return None if target in self.targets() else Refusal.TARGET_HAS_NO_CARDS

    def rank_refusal(self, rank: Rank) -> Refusal | None:
        if rank not in self.rules.ranks_in_deck:
            return Refusal.RANK_NOT_IN_DECK
        return None if rank in self.groups() else Refusal.RANK_NOT_HELD
