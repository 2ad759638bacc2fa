"""One round. It holds no randomness: its rules, its deck order and its asks are all of it."""

from bisect import bisect_left, insort
from collections.abc import Sequence
from copy import copy

from .cards import Card, Rank, new_deck
from .errors import IllegalAskError, Refusal, SetupError
from .events import (
    Ask,
    Asked,
    Booked,
    Dealt,
    Drew,
    Event,
    Fished,
    Refilled,
    RoundBegan,
    RoundEnded,
    SatOut,
)
from .rules import STANDARD, Rules
from .view import Tabletop, View, refuse_rank, refuse_target


class Game:
    """A round of Go Fish, dealt from `deck` (top card first). The last seat deals by default."""

    def __init__(
        self, seats: int, deck: Sequence[Card], rules: Rules = STANDARD, dealer: int | None = None
    ) -> None:
        dealt = rules.cards_dealt(seats)
        if tuple(sorted(deck)) != new_deck(rules.ranks):
            raise SetupError(f"The deck must hold each of its {rules.deck_size} cards once.")
        self.rules = rules
        self.seats = seats
        self.deck = tuple(deck)
        self._pond = list(reversed(self.deck[dealt:]))
        self._books: list[tuple[Rank, ...]] = [()] * seats
        self._books_left = rules.deck_size // rules.book_size
        self._sitting_out: set[int] = set()
        self._asks: list[Ask] = []
        self._events: list[Event] = []
        self._public: list[Event] = []
        self._turn: int | None = None

        dealer = seats - 1 if dealer is None else dealer % seats
        self.dealer = dealer
        first = (dealer + 1) % seats
        self._hands = [
            sorted(self.deck[(seat - first) % seats : dealt : seats]) for seat in range(seats)
        ]
        self._announce(RoundBegan(dealer, self.hand_sizes))
        for seat, hand in enumerate(self._hands):
            self._events.append(Dealt(seat, tuple(hand)))
        for seat, hand in enumerate(self._hands):
            for rank in sorted({card.rank for card in hand}):
                self._lay_books(seat, rank)
        self._begin_go(first)

    @property
    def turn(self) -> int | None:
        """The seat that must ask now, or None once the round is over."""
        return self._turn

    @property
    def is_over(self) -> bool:
        return self._turn is None

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self._hands))

    @property
    def pond_size(self) -> int:
        return len(self._pond)

    @property
    def books(self) -> tuple[tuple[Rank, ...], ...]:
        """Each seat's books, in the order that they were made."""
        return tuple(self._books)

    @property
    def asks(self) -> tuple[Ask, ...]:
        return tuple(self._asks)

    @property
    def events(self) -> tuple[Event, ...]:
        """Everything so far, secrets included: check each event's audience before showing it."""
        return tuple(self._events)

    @property
    def tabletop(self) -> Tabletop:
        history = tuple(self._public)
        return Tabletop(
            self.rules, self._turn, self.hand_sizes, self.books, self.pond_size, history
        )

    def copy(self) -> "Game":
        twin = copy(self)
        vars(twin).update({name: copy(part) for name, part in vars(self).items() if name[0] == "_"})
        twin._hands = [hand.copy() for hand in self._hands]
        return twin

    def view(self, seat: int) -> View:
        return View(
            self.rules,
            seat,
            tuple(self._hands[seat]),
            self.hand_sizes,
            self.books,
            len(self._pond),
            tuple(self._public),
        )

    def refusal(self, ask: Ask) -> Refusal | None:
        """Why the seat on turn may not make this ask, or None if it may."""
        seat = self._turn
        if seat is None:
            return Refusal.ROUND_OVER
        if (ask.suit is None) == self.rules.exact:
            return Refusal.SUIT_NEEDED if self.rules.exact else Refusal.SUIT_NOT_ALLOWED
        return refuse_target(seat, ask.target, self.hand_sizes) or refuse_rank(
            ask.rank, self._hands[seat], self.rules
        )

    def play(self, ask: Ask) -> list[Event]:
        """Make an ask for the seat on turn, and return all that follows up to the next ask.

        Raises IllegalAskError, and changes nothing, if the rules forbid it.
        """
        if refusal := self.refusal(ask):
            raise IllegalAskError(refusal)
        seat = self._turn
        assert seat is not None
        before = len(self._events)
        self._asks.append(ask)

        if self._take_from_target(seat, ask) or self._go_fish(seat, ask):
            following = seat
        elif self.rules.turn_to == "asked":
            following = ask.target
        else:
            following = (seat + 1) % self.seats

        if self.rules.end == "early" and not (self._pond and all(self._hands)):
            self._end(seat)
        else:
            self._begin_go(following)
        return self._events[before:]

    def _take_from_target(self, seat: int, ask: Ask) -> bool:
        theirs = self._hands[ask.target]
        given = theirs[_span(theirs, ask.rank)]
        if ask.suit is not None:
            given = [card for card in given if card.suit == ask.suit]
        self._announce(Asked(seat, ask, len(given)))
        if not given:
            return False
        for card in given:
            theirs.remove(card)
            insort(self._hands[seat], card)
        self._lay_books(seat, ask.rank)
        return True

    def _go_fish(self, seat: int, ask: Ask) -> bool:
        if not self._pond:
            return False
        card = self._pond[-1]
        caught = card.rank == ask.rank and ask.suit in (None, card.suit)
        self._announce(Fished(seat, caught, card if caught and self.rules.show_catch else None))
        self._draw(seat)
        return caught

    def _draw(self, seat: int) -> None:
        card = self._pond.pop()
        insort(self._hands[seat], card)
        self._events.append(Drew(seat, card))
        self._lay_books(seat, card.rank)

    def _lay_books(self, seat: int, rank: Rank) -> None:
        hand, size = self._hands[seat], self.rules.book_size
        matching = hand[_span(hand, rank)]
        while len(matching) >= size:
            book, matching = matching[:size], matching[size:]
            for card in book:
                hand.remove(card)
            self._books[seat] += (rank,)
            self._books_left -= 1
            self._announce(Booked(seat, tuple(book)))

    def _begin_go(self, seat: int) -> None:
        if not self._books_left:
            self._end(seat if self._turn is None else self._turn)
            return
        while not self._hands[seat]:
            if self._pond:
                self._announce(Refilled(seat))
                self._draw(seat)
                break
            if seat not in self._sitting_out:
                self._sitting_out.add(seat)
                self._announce(SatOut(seat))
            seat = (seat + 1) % self.seats
        self._turn = seat

    def _end(self, seat: int) -> None:
        self._turn = None
        self._announce(RoundEnded(seat, tuple(map(len, self._books))))

    def _announce(self, event: Event) -> None:
        self._events.append(event)
        self._public.append(event)


def _span(hand: list[Card], rank: Rank) -> slice:
    """Where the cards of a rank lie in a hand, which is kept sorted."""
    return slice(bisect_left(hand, (rank,)), bisect_left(hand, (rank + 1,)))
