"""The start of a person's turn: the hand, the score and a tip, as far as each is news."""

from ...engine import Reason, Refilled, View, advise
from ..narration import hands, moves, reports
from ..narration.narrator import Narrator
from ..step import Step
from ..waiting import ChildTurn, Turn
from . import lesson

_TURNS_WITH_TEACHING_TIP = 3


def begin_turn(step: Step, seat: int) -> None:
    state, narrator, table, view = step.state, step.narrator, step.table, step.view(seat)
    kids = state.current.kids
    askers = [asked.seat for asked in table.asked()]
    just_resumed = state.books_told is None
    if just_resumed:
        hands.read_hand(narrator, view)
    elif table.history[-1] != Refilled(seat) and view.hand != state.hand_read:
        hands.read_hand(narrator.unless("brief") if seat in askers else narrator, view)
    if scripted := lesson.next_ask(step):
        lesson.prompt(step, scripted)
        return

    books = sum(map(len, table.books))
    books_changed = state.books_told not in (None, books)
    for_teaching = narrator.unless("brief", "normal")
    if books and not kids:
        reports.tell_standing(narrator.unless("brief") if books_changed else for_teaching, table)
    step.update(books_told=books, hand_read=())
    if seat in askers or not kids:  # A child's first turn has enough to take in.
        _teach_trick(step, narrator if kids else for_teaching, view)

    # A team's members take turns, so its next go is somebody else's.
    is_team = len(state.seating.players[seat].members) > 1
    again = askers[-1:] == [seat] and not just_resumed and not is_team
    key = f"turn.{'you' if state.seating.is_alone(seat) else 'other'}{'_again' if again else ''}"
    name = moves.member(narrator, table, seat)
    prompt = narrator.line(key, sound=None if again else "turn", name=name)
    step.wait_for((ChildTurn if kids else Turn)(prompt, seat))
    if (turns := _times_told(step, "ask", seat)) <= _TURNS_WITH_TEACHING_TIP:
        hands.give_example(narrator if turns == 1 else for_teaching, view, "turn.tip")


def _teach_trick(step: Step, narrator: Narrator, view: View) -> None:
    """Once in a game, at the first chance to use it."""
    advice, game = advise(view), step.state.game
    useful = advice.reason == Reason.ASKED_FOR and len(view.groups()) > 1
    if game and useful and _times_told(step, f"trick {game.key}", view.seat) == 1:
        target, cards = narrator.name(advice.ask.target), narrator.cards.plural(advice.ask.rank)
        narrator.say("turn.trick", view.seat, target=target, cards=cards, about=advice.ask)


def _times_told(step: Step, tip: str, seat: int) -> int:
    """Where hands are open at one machine, a tip to one person is heard by all."""
    alone = step.state.seating.secret or step.state.own_devices
    return step.script.count(tip, seat if alone else None)
