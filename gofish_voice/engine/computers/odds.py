"""Where the unseen cards probably are, from one seat.

The unseen cards of each rank are shared among the other hands and the pond in proportion to
their room. Rescaling in turn to the size of each hand and the count of each rank (iterative
proportional fitting) makes the shares agree with both.
"""

from collections.abc import Sequence
from operator import mul

from ..cards import SUITS, Card, Rank, Suit
from ..events import Ask
from ..view import View
from .tally import Tally

FITTING_ROUNDS = 3
# Room is an estimate, so only a known miss may bring a chance down to nothing.
LEAST_ROOM = 0.01
# How often a seat that has not been seen to be careless still passes up a sure ask.
LAPSE = 0.15
TINY = 1e-9


class Odds:
    def __init__(self, view: View, tally: Tally) -> None:
        self.view = view
        self.tally = tally
        self.held = {rank: len(cards) for rank, cards in view.groups().items()}
        self.others = view.others()
        self.next_seat = next((seat for seat in self.others if seat > view.seat), self.others[0])
        self.hidden = [
            size - sum(tally.holds[seat].values()) for seat, size in enumerate(view.hand_sizes)
        ]
        self.unseen = self._count_unseen()
        *shares, self.pond_share = self._fit()
        self.shares = dict(zip(self.others, shares, strict=True))
        self._suits: dict[Rank, dict[Suit, dict[int, float]]] = {}

    def expected(self, seat: int, rank: Rank) -> float:
        """How many cards of the rank the seat holds, on average."""
        hidden = self.shares[seat].get(rank, 0.0) * self.unseen.get(rank, 0)
        return self.tally.holds[seat].get(rank, 0) + hidden

    def hit(self, ask: Ask) -> float:
        if self.tally.is_known_hit(ask):
            return 1.0
        if ask.suit is not None:
            if ask.rank not in self._suits:
                self._suits[ask.rank] = self._locate_suits(ask.rank)
            chances = self._suits[ask.rank].get(ask.suit)
            return chances[ask.target] if chances else 0.0
        share = self.shares[ask.target].get(ask.rank, 0.0)
        return 1 - (1 - share) ** self.unseen.get(ask.rank, 0)

    def must_hold(self, seat: int, rank: Rank) -> bool:
        """Whether the rank's unseen cards are too many to fit anywhere else. This is certain."""
        elsewhere = self.view.pond_size + sum(
            self.hidden[other]
            for other in self.others
            if other != seat and rank not in self.tally.lacks[other]
        )
        return self.unseen.get(rank, 0) > elsewhere

    def _count_unseen(self) -> dict[Rank, int]:
        rules = self.view.rules
        unseen = dict.fromkeys(rules.ranks_in_deck, len(SUITS))
        for books in self.view.books:
            for rank in books:
                unseen[rank] -= rules.book_size
        for holds in self.held, *(self.tally.holds[seat] for seat in self.others):
            for rank, count in holds.items():
                unseen[rank] -= count
        return {rank: count for rank, count in unseen.items() if count}

    def _room(self, seat: int) -> list[float]:
        tally = self.tally
        room, fresh = tally.room[seat], tally.fresh_room[seat]
        lapse = 1.0 if tally.habits[seat].careless else LAPSE
        full = tally.lacks[seat]
        if self.view.rules.pairs:  # a second card would have made a book
            full = full | tally.holds[seat].keys()
        return [
            0.0 if rank in full else lapse * room[rank] + (1 - lapse) * fresh[rank] + LEAST_ROOM
            for rank in self.unseen
        ]

    def _fit(self) -> list[dict[Rank, float]]:
        """For each other seat and then the pond, the chance that it has a given unseen card."""
        rows = [*map(self._room, self.others), [1.0] * len(self.unseen)]
        sizes = [*(self.hidden[seat] for seat in self.others), self.view.pond_size]
        columns = list(zip(*rows, strict=True))
        counts = list(self.unseen.values())
        by_rank = list(map(float, counts))
        for _ in range(FITTING_ROUNDS):
            by_place = _rescale(sizes, rows, by_rank)
            by_rank = _rescale(counts, columns, by_place)
        return [
            {
                rank: room * place_scale * rank_scale / count
                for (rank, count), room, rank_scale in zip(
                    self.unseen.items(), row, by_rank, strict=True
                )
            }
            for row, place_scale in zip(rows, by_place, strict=True)
        ]

    def _locate_suits(self, rank: Rank) -> dict[Suit, dict[int, float]]:
        """For each card of the rank whose place is not known, the chance that each seat has it."""
        cards = (Card(rank, suit) for suit in SUITS)
        placed, hand = self.tally.places, self.view.hand
        loose = [card for card in cards if card not in placed and card not in hand]
        if not loose:
            return {}
        claims = {seat: self._claims(seat, rank, loose) for seat in self.others}
        in_pond = self.pond_share.get(rank, 0.0) * self.unseen.get(rank, 0) / len(loose)
        chances = {}
        for card in loose:
            total = sum([claim[card] for claim in claims.values()]) + in_pond + TINY
            chances[card.suit] = {seat: claim[card] / total for seat, claim in claims.items()}
        return chances

    def _claims(self, seat: int, rank: Rank, loose: list[Card]) -> dict[Card, float]:
        """Each loose card's part in the seat's cards of the rank whose suits are not known."""
        unplaced = self.expected(seat, rank) - self.tally.cards_placed(seat, rank)
        draws, everything = self.tally.draws_since_miss[seat], self.hidden[seat] + 1
        room = {card: min(draws.get(card, everything), everything) for card in loose}
        total = sum(room.values()) + TINY
        return {card: unplaced * size / total for card, size in room.items()}


def _rescale(
    totals: list[int], lines: Sequence[Sequence[float]], scales: list[float]
) -> list[float]:
    return [
        total / (sum(map(mul, line, scales)) + TINY)
        for total, line in zip(totals, lines, strict=True)
    ]
