"""One round. It can be replayed from its rules, its deck order, its seed and its moves.

It also keeps how the cards lay before each event, so looking back or going back replays nothing.
"""

import random
from collections.abc import Iterable, Sequence
from copy import copy
from operator import attrgetter

from .cards import Card, Rank, new_deck
from .errors import IllegalAskError, Refusal, SetupError
from .events import (
    Ask,
    Asked,
    Booked,
    Dealt,
    DealtIn,
    Drew,
    Event,
    Fished,
    HandReturned,
    Joined,
    Left,
    Refilled,
    RoundBegan,
    RoundEnded,
    SatOut,
    Skipped,
    TookBack,
)
from .moves import Leave, Move, Skip, TakeBack
from .rules import STANDARD, Rules
from .view import Tabletop, View

# The attributes that say how the cards lie. The log keeps old values, so none may change in place.
_LAYOUT = ("_hands", "_pond", "books", "turn", "away", "_sitting_out", "_given_up")
_layout_of = attrgetter(*_LAYOUT)


class Game:
    """A round of Go Fish, dealt from `deck` (top card first). The last seat deals by default.

    Seats that are `away` get no cards. `seed` settles any reshuffle of the pond.
    """

    def __init__(
        self,
        seats: int,
        deck: Sequence[Card],
        rules: Rules = STANDARD,
        dealer: int | None = None,
        *,
        away: frozenset[int] = frozenset(),
        seed: str = "",
    ) -> None:
        dealt = rules.cards_dealt(seats - len(away))
        if tuple(sorted(deck)) != new_deck(rules.ranks):
            raise SetupError("engine.cards.incomplete", size=rules.deck_size)
        self.rules = rules
        self.deck = tuple(deck)
        self._seed = seed
        # All that was done, to replay it. This only grows: a take-back is one more move.
        self.moves: tuple[Move, ...] = ()
        self.away = away
        self._pond = self.deck[dealt:]  # Top card first.
        self._hands: tuple[tuple[Card, ...], ...] = ((),) * seats
        self.books: tuple[tuple[Rank, ...], ...] = ((),) * seats  # In the order they were made.
        self._sitting_out: frozenset[int] = frozenset()
        # The hands of seats that were left in this round. They lie at the bottom of the pond.
        self._given_up: dict[int, frozenset[Card]] = {}
        # Each event, with the number of moves and the layout before it.
        self._log: list[tuple[Event, int, tuple[object, ...]]] = []
        self._public: list[Event] = []

        first = 0 if dealer is None else dealer + 1
        clockwise = ((first + step) % seats for step in range(seats))
        order = [seat for seat in clockwise if seat not in away]
        self.first_seat = order[0]
        self.turn: int | None = order[0]  # The seat that must ask now; None once the round is over.
        for place, seat in enumerate(order):
            self._hold(seat, self.deck[place : dealt : len(order)])
        self._announce(RoundBegan(order[-1], self.hand_sizes))
        self._pick_up(sorted(order))
        self._begin_go(self.first_seat)

    @property
    def seats(self) -> int:
        return len(self._hands)

    @property
    def is_over(self) -> bool:
        return self.turn is None

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self._hands))

    @property
    def pond_size(self) -> int:
        return len(self._pond)

    @property
    def asks(self) -> tuple[Ask, ...]:
        """The asks that stand: one that was taken back is gone."""
        return tuple(asked.ask for asked in self.tabletop.asked())

    @property
    def events(self) -> tuple[Event, ...]:
        """Everything so far, secrets included: check each event's audience before showing it."""
        return tuple(event for event, _, _ in self._log)

    @property
    def tabletop(self) -> Tabletop:
        history = tuple(self._public)
        return Tabletop(
            self.rules, self.turn, self.hand_sizes, self.books, self.pond_size, history, self.away
        )

    def view(self, seat: int) -> View:
        table = self.rules, self.turn, self.hand_sizes, self.books, len(self._pond)
        return View(*table, tuple(self._public), self.away, seat, self._hands[seat])

    def copy(self) -> "Game":
        twin = copy(self)
        twin._log, twin._public = self._log.copy(), self._public.copy()
        return twin

    def before(self, event: Event) -> "Game":
        """A copy of the game as it stood just before one of its `events`."""
        at = next(at for at, (each, _, _) in enumerate(self._log) if each is event)
        twin, (_, moves, layout) = copy(self), self._log[at]
        vars(twin).update(zip(_LAYOUT, layout, strict=True))
        twin.moves, twin._log = self.moves[:moves], self._log[:at]
        twin._public = [each for each in twin.events if each.audience is None]
        return twin

    def refusal(self, ask: Ask) -> Refusal | None:
        """Why the seat on turn may not make this ask, or None if it may."""
        if self.turn is None:
            return Refusal.ROUND_OVER
        if (ask.suit is None) == self.rules.exact:
            return Refusal.SUIT_NEEDED if self.rules.exact else Refusal.SUIT_NOT_ALLOWED
        view = self.view(self.turn)
        return view.target_refusal(ask.target) or view.rank_refusal(ask.rank)

    def play(self, ask: Ask) -> list[Event]:
        """Make an ask for the seat on turn, and return all that follows up to the next ask.

        Raises IllegalAskError, and changes nothing, if the rules forbid it.
        """
        if refusal := self.refusal(ask):
            raise IllegalAskError(refusal)
        return self.enact(ask)

    def enact(self, move: Move, reseating: Left | Joined | None = None) -> list[Event]:
        """Carry out a move that has been found legal. Others should call Match.play."""
        if isinstance(move, TakeBack):
            undone = [asked for asked in self.tabletop.asked() if asked.seat == move.seat][-1]
            vars(self).update(vars(self.before(undone)), moves=self.moves)
        start = len(self._log)
        match reseating or move:
            case Ask() as ask:
                self._ask(ask)
            case Skip(seat):
                self._announce(Skipped(seat))
                self._begin_go((seat + 1) % self.seats)
            case TakeBack(seat):
                self._announce(TookBack(seat))
                self._shuffle_pond()
            case Left(seat, _, player) as left:
                self._announce(left)
                if player is None:
                    self._vacate(seat, isinstance(move, Leave) and move.shuffled)
            case Joined(seat) as joined:
                self._announce(joined)
                if self.needs_hand(seat):
                    self._deal_in(seat)
        self.moves += (move,)
        return [event for event, _, _ in self._log[start:]]

    def needs_hand(self, seat: int) -> bool:
        return seat == self.seats or seat in self.away

    def _vacate(self, seat: int, shuffled: bool) -> None:
        hand = self._hands[seat]
        self._announce(HandReturned(seat, len(hand)))
        self._hold(seat, ())
        self.away |= {seat}
        if not shuffled:
            others = {at: cards.difference(hand) for at, cards in self._given_up.items()}
            self._given_up = others | {seat: frozenset(hand)}
        if hand:
            self._pond += hand
            self._shuffle_pond()
            self._sitting_out = frozenset()
        if self.turn == seat:
            self._begin_go(seat)

    def _deal_in(self, seat: int) -> None:
        if seat == self.seats:
            self._hands += ((),)
            self.books += ((),)
        self.away -= {seat}
        if seat in self._given_up:
            due = [card for card in reversed(self._pond) if card in self._given_up[seat]]
            self._given_up = {at: cards for at, cards in self._given_up.items() if at != seat}
        else:
            due = list(self._pond[: self.rules.hand_for(self.seats - len(self.away))])
        hand = due[: 0 if self.is_over else self.rules.spare(len(self._pond))]
        if hand or self.is_over:
            self._announce(DealtIn(seat, len(hand)))
        self._hold(seat, hand)
        self._pond = tuple(card for card in self._pond if card not in hand)
        self._pick_up([seat] if hand else [])

    def _shuffle_pond(self) -> None:
        # Saves replay this, and Python promises the same random() in every version, not shuffle().
        rng = random.Random(f"{self._seed}:pond:{len(self.moves)}")
        under = frozenset[Card]().union(*self._given_up.values())
        upwards = sorted(sorted(self._pond), key=lambda card: (card not in under, rng.random()))
        self._pond = tuple(reversed(upwards))

    def _pick_up(self, seats: list[int]) -> None:
        for seat in seats:
            self._announce(Dealt(seat, self._hands[seat]))
        for seat in seats:
            for rank in sorted({card.rank for card in self._hands[seat]}):
                self._lay_books(seat, rank)

    def _ask(self, ask: Ask) -> None:
        seat = self.turn
        assert seat is not None
        got_it = self._take_from_target(seat, ask) or self._go_fish(seat, ask)
        if got_it and not self.rules.one_ask_a_turn:
            following = seat
        elif self.rules.turn_to == "asked":
            following = ask.target
        else:
            following = (seat + 1) % self.seats

        if self.rules.end == "early" and (
            not self._pond or self.hand_sizes.count(0) > len(self.away)
        ):
            self._end()
        else:
            self._begin_go(following)

    def _take_from_target(self, seat: int, ask: Ask) -> bool:
        theirs = self._hands[ask.target]
        given = [card for card in theirs if card.rank == ask.rank and ask.suit in (None, card.suit)]
        self._announce(Asked(seat, ask, len(given)))
        if given:
            self._hold(ask.target, {*theirs}.difference(given))
            self._hold(seat, (*self._hands[seat], *given))
            self._lay_books(seat, ask.rank)
        return bool(given)

    def _go_fish(self, seat: int, ask: Ask) -> bool:
        if not self._pond:
            return False
        card = self._pond[0]
        caught = card.rank == ask.rank and ask.suit in (None, card.suit)
        shown = card if caught and self.rules.show_catch else None
        is_secret = self.rules.one_ask_a_turn and not shown
        self._announce(Fished(seat, caught and not is_secret, shown))
        self._draw(seat)
        return caught

    def _draw(self, seat: int) -> None:
        card = self._pond[0]
        self._announce(Drew(seat, card))
        self._pond = self._pond[1:]
        self._hold(seat, (*self._hands[seat], card))
        self._lay_books(seat, card.rank)

    def _lay_books(self, seat: int, rank: Rank) -> None:
        size = self.rules.book_size
        matching = [card for card in self._hands[seat] if card.rank == rank]
        while len(matching) >= size:
            book, matching = matching[:size], matching[size:]
            self._announce(Booked(seat, tuple(book)))
            self._hold(seat, {*self._hands[seat]}.difference(book))
            self.books = (*self.books[:seat], (*self.books[seat], rank), *self.books[seat + 1 :])

    def _hold(self, seat: int, cards: Iterable[Card]) -> None:
        self._hands = (*self._hands[:seat], tuple(sorted(cards)), *self._hands[seat + 1 :])

    def _begin_go(self, seat: int) -> None:
        if not (self._pond or any(self._hands)):
            self._end()
            return
        while not self._hands[seat]:
            if self._pond and seat not in self.away:
                self._announce(Refilled(seat))
                self._draw(seat)
                break
            if seat not in self._sitting_out | self.away:
                self._announce(SatOut(seat))
                self._sitting_out |= {seat}
            seat = (seat + 1) % self.seats
        self.turn = seat

    def _end(self) -> None:
        assert self.turn is not None
        self._announce(RoundEnded(self.turn, tuple(map(len, self.books))))
        self.turn = None

    def _announce(self, event: Event) -> None:
        """Call this before moving the event's cards."""
        self._log.append((event, len(self.moves), _layout_of(self)))
        if event.audience is None:
            self._public.append(event)
