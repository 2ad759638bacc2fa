"""What everyone, and what one seat, may know. Computers, hints and narration get only these."""

from dataclasses import dataclass

from .cards import SUITS, Card, Rank
from .errors import Refusal
from .events import Ask, Event
from .rules import Rules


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
        return refuse_target(self.seat, target, self.hand_sizes, self.away)

    def rank_refusal(self, rank: Rank) -> Refusal | None:
        return refuse_rank(rank, self.hand, self.rules)


def refuse_target(
    seat: int, target: int, hand_sizes: tuple[int, ...], away: frozenset[int]
) -> Refusal | None:
    if not 0 <= target < len(hand_sizes):
        return Refusal.NO_SUCH_SEAT
    if target == seat:
        return Refusal.OWN_SEAT
    if target in away:
        return Refusal.AWAY
    if not hand_sizes[target] and sum(hand_sizes) > hand_sizes[seat]:
        return Refusal.TARGET_HAS_NO_CARDS
    return None


def refuse_rank(rank: Rank, hand: tuple[Card, ...] | list[Card], rules: Rules) -> Refusal | None:
    for card in hand:
        if card.rank == rank:
            return None
    return Refusal.RANK_NOT_HELD if rank in rules.ranks_in_deck else Refusal.RANK_NOT_IN_DECK
