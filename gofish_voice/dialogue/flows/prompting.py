"""The start of a person's turn: the hand, the score and a tip, as far as each is news."""

from dataclasses import replace

from ...engine import Asked, Reason, Refilled, View, advise
from ..narration import hands, moves, reports
from ..step import Step
from ..waiting import ChildTurn, Turn
from . import lesson

_ASKS_BETWEEN_TRICKS = 8


def begin_turn(step: Step, seat: int) -> None:
    state, narrator, table, view = step.state, step.narrator, step.table, step.view(seat)
    detail, kids = state.style.detail, state.current.kids
    askers = [event.seat for event in table.history if isinstance(event, Asked)]
    just_resumed = state.books_told is None
    knows_hand = table.history[-1] == Refilled(seat) or (detail == "brief" and seat in askers)
    if just_resumed or not knows_hand:
        hands.read_hand(narrator, view)
    if state.lesson:
        lesson.prompt(step)
        return

    books = sum(map(len, table.books))
    books_changed = state.books_told not in (None, books) and not kids
    if (books_changed and detail == "normal") or (books and detail == "teaching"):
        reports.tell_standing(narrator, table)
    step.state = replace(state, books_told=books)
    if kids or detail == "teaching":
        _teach_trick(step, view, len(askers))

    again = askers[-1:] == [seat] and not just_resumed
    key = f"turn.{'you' if state.seating.is_alone(seat) else 'other'}{'_again' if again else ''}"
    name = moves.member(narrator, table, seat)
    prompt = narrator.line(key, sound=None if again else "turn", name=name)
    step.wait_for((ChildTurn if kids else Turn)(prompt, seat))
    if step.script.count("ask", seat) <= (3 if detail == "teaching" else 1):
        hands.give_example(narrator, view, "turn.tip")


def _teach_trick(step: Step, view: View, asks: int) -> None:
    told, narrator = step.state.tricks_told, step.narrator
    if asks - told.get(view.seat, -_ASKS_BETWEEN_TRICKS) < _ASKS_BETWEEN_TRICKS:
        return
    advice = advise(view)
    if advice.reason == Reason.ASKED_FOR and len(view.groups()) > 1:
        step.state = replace(step.state, tricks_told={**told, view.seat: asks})
        target, cards = narrator.name(advice.ask.target), narrator.cards.plural(advice.ask.rank)
        step.say("turn.trick", view.seat, target=target, cards=cards, about=advice.ask)
