"""What anyone who listened to the whole round knows for certain about each hand.

It is rebuilt from public events alone, so a resumed game needs no saved memory.
"""

from collections.abc import Sequence

from ..cards import SUITS, Card, Rank
from ..events import (
    Ask,
    Asked,
    Booked,
    DealtIn,
    Event,
    Fished,
    HandReturned,
    Joined,
    Left,
    Refilled,
    RoundBegan,
)
from ..view import Tabletop

ON_THE_TABLE = -1


class Memory:
    """Facts are by seat. Single cards are followed only where an ask or a book names them."""

    def __init__(self, history: Sequence[Event] = ()) -> None:
        self._forget()
        self.catch_up(history)

    def _forget(self) -> None:
        self.holds: dict[int, dict[Rank, int]] = {}  # at least this many
        self.asked_for: dict[int, set[Rank]] = {}  # and has neither booked nor given any since
        self.lacks: dict[int, set[Rank]] = {}
        self.lacks_cards: dict[int, set[Card]] = {}
        self.places: dict[Card, int] = {}  # a seat, or ON_THE_TABLE
        self._last_ask: Ask | None = None
        self._heard: Sequence[Event] = ()

    def catch_up(self, history: Sequence[Event]) -> None:
        """A history that does not go on from the last one, as after a take-back, is read anew."""
        heard = len(self._heard)
        if heard and (heard > len(history) or history[heard - 1] is not self._heard[-1]):
            self._forget()
            heard = 0
        for event in history[heard:]:
            if isinstance(event, Asked):
                self._ask(event.seat, event.ask, event.given)
            elif isinstance(event, Fished):
                self._fish(event.seat, event.caught)
            elif isinstance(event, Booked):
                self._book(event.seat, event.cards)
            elif isinstance(event, Refilled):
                self._draw(event.seat)
            elif isinstance(event, RoundBegan):
                for seat, size in enumerate(event.hand_sizes):
                    self._new_hand(seat, size)
            elif isinstance(event, DealtIn | HandReturned):
                self._new_hand(event.seat, event.count if isinstance(event, DealtIn) else 0)
            elif isinstance(event, Left | Joined):
                self._new_player(event.seat)
        self._heard = history

    def is_known_hit(self, ask: Ask) -> bool:
        if ask.suit is None:
            return ask.rank in self.holds[ask.target]
        return self.places.get(Card(ask.rank, ask.suit)) == ask.target

    def may_hold(self, seat: int, card: Card) -> bool:
        return self.places.get(card, seat) == seat and card not in self.lacks_cards[seat]

    def cards_placed(self, seat: int, rank: Rank) -> int:
        return [self.places.get(Card(rank, suit)) for suit in SUITS].count(seat)

    def _new_hand(self, seat: int, size: int) -> None:
        self.holds[seat], self.asked_for[seat] = {}, set()
        self.lacks[seat], self.lacks_cards[seat] = set(), set()
        self.places = {card: place for card, place in self.places.items() if place != seat}

    def _new_player(self, seat: int) -> None:
        """The facts are about the hand, so they hold whoever plays it."""

    def _ask(self, seat: int, ask: Ask, given: int) -> None:
        self._last_ask = ask
        self._show(seat, ask.rank, 1)
        self.asked_for[seat].add(ask.rank)
        if ask.suit is None:
            if given:
                self._show(ask.target, ask.rank, given)
            self._rule_out(ask.target, ask.rank)
        elif given:
            self._give_card(ask.target, Card(ask.rank, ask.suit))
        else:
            self.lacks_cards[ask.target].add(Card(ask.rank, ask.suit))
        if given:
            self._receive(seat, ask, given)

    def _give_card(self, seat: int, card: Card) -> None:
        self.places[card] = seat
        self._show(seat, card.rank, self.cards_placed(seat, card.rank))
        self.asked_for[seat].discard(card.rank)
        self.holds[seat][card.rank] -= 1
        if not self.holds[seat][card.rank]:
            del self.holds[seat][card.rank]

    def _receive(self, seat: int, ask: Ask, count: int) -> None:
        self.holds[seat][ask.rank] += count
        if ask.suit is not None:
            card = Card(ask.rank, ask.suit)
            self.places[card] = seat
            self.lacks_cards[seat].discard(card)

    def _fish(self, seat: int, caught: bool) -> None:
        self._draw(seat, secret=not caught)
        # The extra go gives a catch away even where it is not shown.
        if caught and self._last_ask:
            self._receive(seat, self._last_ask, 1)

    def _draw(self, seat: int, secret: bool = True) -> None:
        self.lacks[seat].clear()
        self.lacks_cards[seat].clear()

    def _book(self, seat: int, cards: tuple[Card, ...]) -> None:
        rank = cards[0].rank
        self._show(seat, rank, len(cards))
        del self.holds[seat][rank]
        self.asked_for[seat].discard(rank)
        self.places.update(dict.fromkeys(cards, ON_THE_TABLE))

    def _show(self, seat: int, rank: Rank, count: int) -> None:
        """The seat turns out to hold at least `count` cards of the rank."""
        if self.holds[seat].get(rank, 0) < count:
            self.holds[seat][rank] = count

    def _rule_out(self, seat: int, rank: Rank) -> None:
        self.holds[seat].pop(rank, None)
        self.asked_for[seat].discard(rank)
        self.lacks[seat].add(rank)


def known_hands(table: Tabletop) -> Memory:
    """For a player who asks to be reminded. Ranks and cards that are in books are left out."""
    memory, booked, in_play = Memory(table.history), table.booked(), table.ranks_in_play()
    for seat in memory.holds:
        memory.lacks[seat].intersection_update(in_play)
        memory.lacks_cards[seat] -= booked
    return memory
