"""Events to lines. A line that tells of a secret event always keeps that event's audience."""

from collections.abc import Sequence
from typing import Any

from ...engine import Ask, Asked, Booked, Drew, Event, Fished, Refilled, RoundBegan, SatOut
from ..floor import Floor
from ..language import spell_number
from ..lines import Line, Priority
from ..wording import counted, listed

# Counting along is fun once in mid-game and again at the end, and a chore at every book.
_COUNTED_ALOUD = 3


class Narrator:
    def __init__(self, floor: Floor) -> None:
        self._floor = floor

    def deal(self) -> None:
        floor, events = self._floor, self._floor.game.events
        began = events[0]
        assert isinstance(began, RoundBegan)
        even = len(set(began.hand_sizes)) == 1
        cards = counted(began.hand_sizes[0], "card")
        floor.say("deal.even" if even else "deal.uneven", cards=cards, sound="deal", event=began)
        for seat, books in enumerate(floor.game.books):
            if books:
                floor.say(
                    f"book.dealt_{floor.person(seat)}",
                    name=floor.name(seat),
                    books=floor.cards.books(len(books)),
                    cards=listed(map(floor.cards.plural, dict.fromkeys(books))),
                )
        self.move([event for event in events if not isinstance(event, Booked)])

    def move(self, events: Sequence[Event], answered: bool = False) -> None:
        """Tell one ask and all that came of it. When `answered`, a person has just replied."""
        floor = self._floor
        for event, following in zip(events, [*events[1:], None], strict=True):
            if isinstance(event, Asked):
                self._asked(event, isinstance(following, Fished), answered)
            elif isinstance(event, Fished | Refilled):
                assert isinstance(following, Drew)
                self._drew(event, following)
            elif isinstance(event, Booked):
                self._booked(event)
            elif isinstance(event, SatOut):
                floor.say(f"out.{floor.person(event.seat)}", name=floor.name(event.seat))
        self._pond(events)

    def summary(self, events: Sequence[Event]) -> None:
        """Sum up computers' turns, keeping every book and all that befell a person's cards."""
        floor = self._floor
        asks = [event for event in events if isinstance(event, Asked)]
        if not asks:
            return
        floor.say("run.asks", asks=counted(len(asks), "ask"))
        for event, following in zip(events, [*events[1:], None], strict=True):
            if isinstance(event, Asked) and event.given and event.ask.target in floor.humans:
                self._answer(event, fishing=False)
            elif isinstance(event, Refilled) and event.seat in floor.humans:
                assert isinstance(following, Drew)
                self._drew(event, following)
            elif isinstance(event, Booked | SatOut):
                self.move([event])
        self._pond(events)

    def opening(self, seat: int, ask: Ask, event: Asked | None = None) -> Line:
        """The line that says what a person asked for. It has one wording, so it can be foreseen."""
        floor = self._floor
        alone = seat == floor.you and len(floor.players[seat].members) == 1
        return floor.line(
            "ask.you" if alone else "ask.other",
            event=event,
            asker=self.member(seat, asked=event is not None),
            target=floor.name(ask.target),
            cards=floor.cards.wanted(ask),
        )

    def member(self, seat: int, asked: bool = False) -> str:
        """Whose go it is within a team, or was if they have just `asked`."""
        members = self._floor.players[seat].members
        if len(members) == 1:
            return members[0]
        history = self._floor.game.view(seat).history
        asks = sum(isinstance(event, Asked) and event.seat == seat for event in history)
        return members[(asks - asked) % len(members)]

    def _asked(self, event: Asked, fishing: bool, answered: bool) -> None:
        floor, ask = self._floor, event.ask
        if event.seat in floor.humans:
            floor.tell(self.opening(event.seat, ask, event))
        elif not answered:
            target, wanted = floor.addressed(ask.target), floor.cards.any_of(ask)
            floor.say("ask.computer", by=event.seat, target=target, any=wanted)
        if event.given or not answered:
            self._answer(event, fishing)

    def _answer(self, event: Asked, fishing: bool) -> None:
        floor, ask = self._floor, event.ask
        details: dict[str, Any] = {
            "asker": floor.name(event.seat),
            "target": floor.name(ask.target),
            "cards": floor.cards.wanted(ask),
            "ranks": floor.cards.plural(ask.rank),
            "given": floor.cards.given(ask, event.given),
            "sound": "hit" if event.given else None,
            "event": event,
        }
        if ask.target not in floor.humans:
            key = "ask.gives" if event.given else "ask.go_fish" if fishing else "ask.no"
            floor.say(key, by=ask.target, **details)
            floor.say(f"{'hit' if event.given else 'miss'}.{floor.person(event.seat)}", **details)
        elif event.given:
            key = "hit.you_give" if ask.target == floor.you else "hit.other_gives"
            floor.say(key, priority=Priority.OWN_CARDS, **details)
        else:
            key = "miss.you_lack" if ask.target == floor.you else "miss.other_lacks"
            floor.say(key if fishing else f"{key}_dry", **details)

    def _drew(self, draw: Fished | Refilled, drew: Drew) -> None:
        floor, seat = self._floor, draw.seat
        name, person = floor.name(seat), floor.person(seat)
        if isinstance(draw, Fished) and draw.shown:
            card = floor.cards.group([draw.shown])
            floor.say(f"draw.catch_{person}", name=name, card=card, sound="catch", event=draw)
            return
        kind = "refill_" if isinstance(draw, Refilled) else ""
        caught = isinstance(draw, Fished) and draw.caught
        openly = seat in floor.humans and not floor.secret
        own = {"card": floor.cards.group([drew.card]), "event": drew, "name": name}
        if openly:
            key = f"draw.{kind}{person}"
            floor.say(key, seat, sound="splash", priority=Priority.OWN_CARDS, **own)
        elif not caught and not self._fishing_was_told(draw):
            floor.say(f"draw.{kind}hidden", name=name, sound="splash", event=draw)
        if caught:
            key = "draw.unshown_you" if openly else "draw.unshown_other"
            floor.say(key, name=name, sound="catch", event=draw)
        if seat in floor.humans and not openly:
            floor.say("draw.secret", seat, priority=Priority.OWN_CARDS, **own)

    def _fishing_was_told(self, draw: Fished | Refilled) -> bool:
        """ "You don't, so Sam goes fishing" needs no "Sam draws a card" after it."""
        told = self._floor.lines[-1].event if self._floor.lines else None
        return (
            isinstance(draw, Fished)
            and isinstance(told, Asked)
            and told.ask.target == self._floor.you
        )

    def _booked(self, event: Booked) -> None:
        floor, seat = self._floor, event.seat
        human = seat in floor.humans
        floor.say(
            f"book.{'pair_' if floor.rules.pairs else ''}{floor.person(seat)}",
            name=floor.name(seat),
            cards=floor.cards.plural(event.rank),
            sound="book" if human else None,
            priority=Priority.OWN_CARDS if human else Priority.NEWS,
            event=event,
        )
        if len(floor.game.books[seat]) == _COUNTED_ALOUD and not floor.game.is_over:
            self.count_aloud(seat)

    def count_aloud(self, seat: int) -> None:
        floor = self._floor
        count = len(floor.game.books[seat])
        if floor.kids and seat in floor.humans and count > 1:
            floor.say(
                f"book.count_{floor.person(seat)}",
                name=floor.name(seat),
                books=floor.cards.books(),
                numbers=", ".join(spell_number(number + 1) for number in range(count)),
                priority=Priority.ASIDE,
            )

    def _pond(self, events: Sequence[Event]) -> None:
        game = self._floor.game
        if not game.pond_size and not game.is_over and any(isinstance(e, Drew) for e in events):
            self._floor.say("draw.pond_empty")
