"""Tells of moves. A line that tells of a secret event always keeps that event's audience.

`table` is the tabletop just after the events.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ...engine import (
    Ask,
    Asked,
    Booked,
    DealtIn,
    Drew,
    Event,
    Fished,
    HandReturned,
    Joined,
    Left,
    Refilled,
    RoundBegan,
    SatOut,
    Skipped,
    Tabletop,
    TookBack,
    known_hands,
)
from ..beats import Beat, Priority
from .narrator import Narrator
from .words import Cards, Count


def tell_deal(narrator: Narrator, table: Tabletop, events: Sequence[Event]) -> None:
    began = events[0]
    assert isinstance(began, RoundBegan)
    key = "deal.even" if len(set(began.hand_sizes) - {0}) == 1 else "deal.uneven"
    narrator.say(key, cards=Count(max(began.hand_sizes), "card"), sound="deal", event=began)
    for seat, books in enumerate(table.books):
        if books:
            ranks = list(dict.fromkeys(books))
            narrator.say_of(seat, "book.dealt_", books=narrator.books(len(books)), cards=ranks)
    tell(narrator, table, [event for event in events if not isinstance(event, Booked)])


def tell(
    narrator: Narrator, table: Tabletop, events: Sequence[Event], answered: bool = False
) -> None:
    """Tell one move and all that came of it. When `answered`, a person has just replied."""
    fishing_told = False
    for at, (event, following) in enumerate(pairwise([*events, None])):
        # A drawn card is told with its draw, so it is not what comes next.
        now = narrator.before(next((e for e in events[at + 1 :] if not isinstance(e, Drew)), None))
        match event, following:
            case Asked() as asked, _:
                if not answered:
                    _question(narrator.before(asked), table, asked)
                if answered and asked.given and narrator.kids and narrator.rules.pairs:
                    # Everyone has heard "Here you go", and the pair that follows names the card.
                    now.unless("brief").say("hit.thanks", sound="hit", event=asked)
                    _answer(now.unless("normal", "teaching"), asked, fishing=False)
                elif asked.given or not answered:
                    _answer(now, asked, isinstance(following, Fished))
                # "You don't, so Sam goes fishing" needs no "Sam draws a card" after it.
                fishing_told = not answered and asked.ask.target == narrator.seating.you
            case (Fished() | Refilled()) as draw, Drew() as drew:
                _drew(now, draw, drew, fishing_told and isinstance(draw, Fished))
            case Booked() as booked, _:
                _booked(now, booked)
            case SatOut(seat), _:
                now.say_of(seat, "out.")
            case Event() as other, _:
                _coming_or_going(narrator, other)
    _pond(narrator, table, events)


def sum_up(narrator: Narrator, table: Tabletop, events: Sequence[Event]) -> None:
    """Sum up computers' turns, keeping every book and all that befell a person's cards."""
    humans, asks = narrator.seating.humans, sum(isinstance(event, Asked) for event in events)
    if not asks:
        return
    narrator.say("run.asks", asks=Count(asks, "ask"))
    for event, following in pairwise([*events, None]):
        if isinstance(event, Asked) and event.given and event.ask.target in humans:
            _answer(narrator, event, fishing=False)
        elif isinstance(event, Refilled) and isinstance(following, Drew) and event.seat in humans:
            _drew(narrator, event, following)
        elif isinstance(event, Booked | SatOut):
            tell(narrator, table, [event])
    _tell_what_is_new(narrator, table, events)
    _pond(narrator, table, events)


def _tell_what_is_new(narrator: Narrator, table: Tabletop, events: Sequence[Event]) -> None:
    """Who has shown, by asking, a rank that they still hold."""
    shown = {(event.seat, event.ask.rank) for event in events if isinstance(event, Asked)}
    for seat, holds in known_hands(table).holds.items():
        if ranks := [rank for rank in sorted(holds) if (seat, rank) in shown]:
            narrator.say("run.holds", name=narrator.name(seat), cards=ranks)


def opening(
    narrator: Narrator, table: Tabletop, seat: int, ask: Ask, event: Asked | None = None
) -> Beat:
    """The line that says what a person asked for. It has one wording, so it can be foreseen."""
    key = "ask.you" if narrator.seating.is_alone(seat) else "ask.other"
    asker = member(narrator, table, seat, asked=event is not None)
    return narrator.line(key, event=event, asker=asker, ask=ask)


def member(narrator: Narrator, table: Tabletop, seat: int, asked: bool = False) -> str:
    """Whose go it is within a team, or was if they have just `asked`."""
    members = narrator.seating.players[seat].members
    asks = sum(event.seat == seat for event in table.asked())
    return members[(asks - asked) % len(members)]


def _question(narrator: Narrator, table: Tabletop, event: Asked) -> None:
    ask = event.ask
    if event.seat in narrator.seating.humans:
        narrator.script.add(opening(narrator, table, event.seat, ask, event))
    else:
        narrator.say("ask.computer", by=event.seat, about=ask)


def _answer(narrator: Narrator, event: Asked, fishing: bool) -> None:
    ask, seating = event.ask, narrator.seating
    details: dict[str, Any] = {
        "ask": ask,
        "asker": narrator.name(event.seat),
        "given": Cards.given(ask, event.given),
        "sound": "hit" if event.given else None,
        "event": event,
    }
    if ask.target not in seating.humans:
        key = "ask.gives" if event.given else "ask.go_fish" if fishing else "ask.no"
        narrator.say(key, by=ask.target, **details)
        narrator.say_of(event.seat, "hit." if event.given else "miss.", **details)
    elif event.given:
        key = "hit.you_give" if ask.target == seating.you else "hit.other_gives"
        narrator.say(key, priority=Priority.OWN_CARDS, **details)
    else:
        key = "miss.you_lack" if ask.target == seating.you else "miss.other_lacks"
        narrator.say(key if fishing else f"{key}_dry", **details)


def _drew(narrator: Narrator, draw: Fished | Refilled, drew: Drew, told: bool = False) -> None:
    seat, name, card = draw.seat, narrator.name(draw.seat), Cards.of([drew.card])
    if isinstance(draw, Fished) and draw.shown:
        key = "draw.lucky_" if narrator.rules.one_ask_a_turn else "draw.catch_"
        narrator.say_of(seat, key, card=card, sound="catch", event=draw)
        return
    kind = "draw.refill_" if isinstance(draw, Refilled) else "draw."
    caught = isinstance(draw, Fished) and draw.caught
    human = seat in narrator.seating.humans
    openly = human and not narrator.seating.secret
    own: dict[str, Any] = {"card": card, "event": drew, "priority": Priority.OWN_CARDS}
    if openly:
        narrator.say_of(seat, kind, drew.audience, sound="splash", **own)
    elif not caught and not told:
        narrator.say(f"{kind}hidden", name=name, sound="splash", event=draw)
    if caught:
        key = "draw.unshown_you" if openly else "draw.unshown_other"
        narrator.say(key, name=name, sound="catch", event=draw)
    if human and not openly:
        narrator.say("draw.secret", drew.audience, **own)


def _booked(narrator: Narrator, event: Booked) -> None:
    human = event.seat in narrator.seating.humans
    narrator.say_of(
        event.seat,
        "book.pair_" if narrator.rules.pairs else "book.",
        cards=event.rank,
        sound="book" if human else None,
        priority=Priority.OWN_CARDS if human else Priority.NEWS,
        event=event,
    )


def _coming_or_going(narrator: Narrator, event: Event) -> None:
    cards = Count(getattr(event, "count", 0), "card")
    match event:
        case Skipped(seat):
            narrator.say_of(seat, "attendance.skipped_", event=event)
        case TookBack():
            narrator.say("undo.done", event=event)
        case Left(seat, name, player):
            key = "left" if not player else "left_stand_in" if player.is_computer else "left_team"
            narrator.say(
                f"attendance.{key}", name=name, other=narrator.addressed(seat), event=event
            )
        case Joined(_, name, player, returning):
            mates = [member for member in player.members if member != name]
            key = "returned" if returning else "joined_team" if mates else "joined"
            narrator.say(f"attendance.{key}", name=name, other=mates, event=event)
        case HandReturned(count=count) if count:
            narrator.say("attendance.hand_returned", cards=cards, sound="splash", event=event)
        case DealtIn(seat, count):
            key = "attendance.dealt_in" if count else "attendance.next_round"
            narrator.say(key, name=narrator.name(seat), cards=cards, sound="deal", event=event)


def _pond(narrator: Narrator, table: Tabletop, events: Sequence[Event]) -> None:
    if not table.pond_size and not table.is_over and any(isinstance(e, Drew) for e in events):
        narrator.say("draw.pond_empty")
