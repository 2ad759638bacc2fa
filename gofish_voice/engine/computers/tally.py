"""Master's memory: the certain facts, how much room each hand has for each rank, and habits.

A card that nobody has seen cannot be of a rank that its holder has lacked since drawing it. So a
hand's room for a rank is the number of its unseen cards that came after the last such miss.
"""

from dataclasses import dataclass

from ..cards import RANKS, Card, Rank
from ..events import Ask
from .memory import Memory


@dataclass(slots=True)
class Habits:
    """How a seat has played when it missed."""

    misses: dict[Rank, int]
    last_miss: Rank | None = None
    repeats: int = 0
    wasted: int = 0  # asks that everyone knew would miss
    careless: bool = False  # it has passed up an ask that everyone knew would hit


class Tally(Memory):
    def _forget(self) -> None:
        super()._forget()
        self.room: dict[int, dict[Rank, float]] = {}
        # The room left if the seat would have asked whenever it knew where its rank was.
        self.fresh_room: dict[int, dict[Rank, float]] = {}
        self.habits: dict[int, Habits] = {}
        self.draws_since_miss: dict[int, dict[Card, int]] = {}

    def _new_hand(self, seat: int, size: int) -> None:
        super()._new_hand(seat, size)
        self.room[seat] = dict.fromkeys(RANKS, float(size))
        self.draws_since_miss[seat] = {}
        self._new_player(seat)

    def _new_player(self, seat: int) -> None:
        self.fresh_room[seat] = dict(self.room.get(seat, {}))
        self.habits[seat] = Habits(dict.fromkeys(RANKS, 0))

    def _ask(self, seat: int, ask: Ask, given: int) -> None:
        habits = self.habits[seat]
        habits.wasted += ask.rank in self.lacks[ask.target]
        super()._ask(seat, ask, given)
        if given:
            return
        if ask.suit is not None:
            self.draws_since_miss[ask.target][Card(ask.rank, ask.suit)] = 0
            return
        habits.misses[ask.rank] += 1
        habits.repeats += habits.last_miss == ask.rank
        habits.last_miss = ask.rank
        for other, holds in self.holds.items():
            for rank in holds if other != seat else ():
                self.fresh_room[seat][rank] = 0.0
                habits.careless |= rank in self.holds[seat]

    def _draw(self, seat: int, secret: bool = True) -> None:
        super()._draw(seat, secret)
        if not secret:
            return
        for room in self.room[seat], self.fresh_room[seat]:
            for rank in RANKS:
                room[rank] += 1
        for card in self.draws_since_miss[seat]:
            self.draws_since_miss[seat][card] += 1

    def _fish(self, seat: int, caught: bool) -> None:
        super()._fish(seat, caught)
        if not caught and self._last_ask and self._last_ask.suit is None:
            self.room[seat][self._last_ask.rank] -= 1
            self.fresh_room[seat][self._last_ask.rank] -= 1

    def _show(self, seat: int, rank: Rank, count: int) -> None:
        # Each card that comes to light was one of those with room for its rank, and every rank
        # loses room by the chance that it had room in that same card.
        for _ in range(count - self.holds[seat].get(rank, 0)):
            for room in self.room[seat], self.fresh_room[seat]:
                candidates = max(room[rank], 1.0)
                for other, size in room.items():
                    room[other] = size - (size / candidates if size < candidates else 1.0)
        super()._show(seat, rank, count)

    def _rule_out(self, seat: int, rank: Rank) -> None:
        super()._rule_out(seat, rank)
        self.room[seat][rank] = self.fresh_room[seat][rank] = 0.0
