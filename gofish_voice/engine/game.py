"""One round. It can be replayed from its rules, its deck order, its seed and its moves."""

import random
from bisect import insort
from collections.abc import Iterator, Sequence
from copy import copy
from typing import NamedTuple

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

Action = Ask | Skip | TakeBack | Left | Joined


class StandingMove(NamedTuple):
    """A move that has not been taken back. `number` is its index in `Game.moves`."""

    number: int
    seat: int
    action: Action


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
        self.rules = rules
        self.deck = tuple(deck)
        self._seed = seed
        self._opening = seats, -1 if dealer is None else dealer, away
        # All that was done, to replay it. This only grows: a take-back is one more move.
        self.moves: tuple[Move, ...] = ()
        self._deal(*self._opening)

    def _deal(self, seats: int, dealer: int, away: frozenset[int]) -> None:
        rules = self.rules
        dealt = rules.cards_dealt(seats - len(away))
        if tuple(sorted(self.deck)) != new_deck(rules.ranks):
            raise SetupError("engine.cards.incomplete", size=rules.deck_size)
        self.seats = seats
        self.away = away
        self._pond = list(reversed(self.deck[dealt:]))
        self._books: list[tuple[Rank, ...]] = [()] * seats
        self._books_left = rules.deck_size // rules.book_size
        self._sitting_out: set[int] = set()
        # The hands of seats that were left in this round. They lie at the bottom of the pond.
        self._given_up: dict[int, frozenset[Card]] = {}
        self.standing_moves: tuple[StandingMove, ...] = ()
        self._events: list[Event] = []
        self._public: list[Event] = []
        self.turn: int | None = None  # The seat that must ask now, or None once the round is over.

        clockwise = ((dealer + 1 + step) % seats for step in range(seats))
        order = [seat for seat in clockwise if seat not in away]
        self.first_seat = order[0]
        self._hands: list[list[Card]] = [[] for _ in range(seats)]
        for place, seat in enumerate(order):
            self._hands[seat] = sorted(self.deck[place : dealt : len(order)])
        self._announce(RoundBegan(order[-1], self.hand_sizes))
        self._pick_up(sorted(order))
        self._begin_go(self.first_seat)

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
    def books(self) -> tuple[tuple[Rank, ...], ...]:
        """Each seat's books, in the order that they were made."""
        return tuple(self._books)

    @property
    def asks(self) -> tuple[Ask, ...]:
        """The asks that stand: one that was taken back is gone."""
        return tuple(move.action for move in self.standing_moves if isinstance(move.action, Ask))

    @property
    def events(self) -> tuple[Event, ...]:
        """Everything so far, secrets included: check each event's audience before showing it."""
        return tuple(self._events)

    @property
    def tabletop(self) -> Tabletop:
        history = tuple(self._public)
        return Tabletop(
            self.rules, self.turn, self.hand_sizes, self.books, self.pond_size, history, self.away
        )

    def copy(self) -> "Game":
        """Copies each private container. Only the hands are containers inside a container."""
        twin = copy(self)
        vars(twin).update({name: copy(part) for name, part in vars(self).items() if name[0] == "_"})
        twin._hands = [hand.copy() for hand in self._hands]
        return twin

    def view(self, seat: int) -> View:
        table = self.rules, self.turn, self.hand_sizes, self.books, len(self._pond)
        return View(*table, tuple(self._public), self.away, seat, tuple(self._hands[seat]))

    def views_at_asks(self, seat: int) -> Iterator[tuple[View, list[Event]]]:
        """For each of the seat's asks that stand: what it saw before it, and what followed."""
        again = self.copy()
        again._deal(*self._opening)
        for move in self.standing_moves:
            if move.seat == seat and isinstance(move.action, Ask):
                view = again.view(seat)
                again._apply(move)
                yield view, again._public[len(view.history) :]
            else:
                again._apply(move)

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
        assert self.turn is not None
        return self.enact(ask, self.turn, ask)

    def enact(self, move: Move, seat: int, action: Action) -> list[Event]:
        """Carry out a move that has been found legal. Others should call Match.play."""
        if isinstance(action, TakeBack):
            self._go_back(seat)
        before = len(self._events)
        self.moves += (move,)
        self._apply(StandingMove(len(self.moves) - 1, seat, action))
        return self._events[before:]

    def _go_back(self, seat: int) -> None:
        moves = list(self.standing_moves)
        while (undone := moves.pop()).seat != seat or not isinstance(undone.action, Ask):
            pass
        self._deal(*self._opening)
        for move in moves:
            self._apply(move)

    def _apply(self, move: StandingMove) -> None:
        self.standing_moves += (move,)
        number, seat, action = move
        match action:
            case Ask():
                self._ask(seat, action)
            case Skip():
                self._announce(Skipped(seat))
                self._begin_go((seat + 1) % self.seats)
            case TakeBack():
                self._announce(TookBack(seat))
                self._shuffle_pond(number)
            case Left():
                self._announce(action)
                if action.player is None:
                    self._vacate(seat, number)
            case Joined():
                self._announce(action)
                if self.needs_hand(seat):
                    self._deal_in(seat)

    def needs_hand(self, seat: int) -> bool:
        return seat == self.seats or seat in self.away

    def _vacate(self, seat: int, move_number: int) -> None:
        hand, self._hands[seat] = self._hands[seat], []
        self.away |= {seat}
        self._announce(HandReturned(seat, len(hand)))
        move = self.moves[move_number]
        if not (isinstance(move, Leave) and move.shuffled):
            others = {at: cards.difference(hand) for at, cards in self._given_up.items()}
            self._given_up = others | {seat: frozenset(hand)}
        if hand:
            self._pond += hand
            self._shuffle_pond(move_number)
            self._sitting_out.clear()
        if self.turn == seat:
            self._begin_go(seat)

    def _deal_in(self, seat: int) -> None:
        if seat == self.seats:
            self.seats += 1
            self._hands.append([])
            self._books.append(())
        self.away -= {seat}
        if seat in self._given_up:
            own = self._given_up.pop(seat)
            due = [card for card in self._pond if card in own]
        else:
            due = self._pond[::-1][: self.rules.hand_for(self.seats - len(self.away))]
        hand = due[: 0 if self.is_over else self.rules.spare(len(self._pond))]
        self._hands[seat] = sorted(hand)
        self._pond = [card for card in self._pond if card not in hand]
        if hand or self.is_over:
            self._announce(DealtIn(seat, len(hand)))
        self._pick_up([seat] if hand else [])

    def _shuffle_pond(self, move_number: int) -> None:
        # Saves replay this, and Python promises the same random() in every version, not shuffle().
        rng = random.Random(f"{self._seed}:pond:{move_number}")
        under = frozenset[Card]().union(*self._given_up.values())
        self._pond = sorted(sorted(self._pond), key=lambda card: (card not in under, rng.random()))

    def _pick_up(self, seats: list[int]) -> None:
        self._events += [Dealt(seat, tuple(self._hands[seat])) for seat in seats]
        for seat in seats:
            for rank in sorted({card.rank for card in self._hands[seat]}):
                self._lay_books(seat, rank)

    def _ask(self, seat: int, ask: Ask) -> None:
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
            self._end(seat)
        else:
            self._begin_go(following)

    def _take_from_target(self, seat: int, ask: Ask) -> bool:
        theirs = self._hands[ask.target]
        given = [card for card in theirs if card.rank == ask.rank and ask.suit in (None, card.suit)]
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
        shown = card if caught and self.rules.show_catch else None
        is_secret = self.rules.one_ask_a_turn and not shown
        self._announce(Fished(seat, caught and not is_secret, shown))
        self._draw(seat)
        return caught

    def _draw(self, seat: int) -> None:
        card = self._pond.pop()
        insort(self._hands[seat], card)
        self._events.append(Drew(seat, card))
        self._lay_books(seat, card.rank)

    def _lay_books(self, seat: int, rank: Rank) -> None:
        hand, size = self._hands[seat], self.rules.book_size
        matching = [card for card in hand if card.rank == rank]
        while len(matching) >= size:
            book, matching = matching[:size], matching[size:]
            for card in book:
                hand.remove(card)
            self._books[seat] += (rank,)
            self._books_left -= 1
            self._announce(Booked(seat, tuple(book)))

    def _begin_go(self, seat: int) -> None:
        if not self._books_left:
            self._end(seat if self.turn is None else self.turn)
            return
        while not self._hands[seat]:
            if self._pond and seat not in self.away:
                self._announce(Refilled(seat))
                self._draw(seat)
                break
            if seat not in self._sitting_out | self.away:
                self._sitting_out.add(seat)
                self._announce(SatOut(seat))
            seat = (seat + 1) % self.seats
        self.turn = seat

    def _end(self, seat: int) -> None:
        self.turn = None
        self._announce(RoundEnded(seat, tuple(map(len, self._books))))

    def _announce(self, event: Event) -> None:
        self._events.append(event)
        self._public.append(event)
