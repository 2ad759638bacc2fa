"""Ends a reply: holds back secrets until their seat has the screen, and keeps it to repeat."""

from dataclasses import replace

from . import scanning
from .beats import Beat
from .state import State
from .step import Step

_REPLIES_KEPT = 20


def finish(step: Step) -> tuple[State, list[Beat]]:
    """The state after a step, and its beats, less those that must wait for their seat."""
    beats, told = step.script.beats, step.script.told
    state = replace(step.state, told=told, scans=scanning.start_again(step, beats))
    holder = state.holder if state.uses_cover else None
    if state.uses_cover:
        beats, due = [*state.held_beats, *beats], (None, holder)
        held = (beat for beat in beats if beat.audience not in due and beat.event)
        state = replace(state, held_beats=tuple(map(_for_later, held)))
        beats = [beat for beat in beats if beat.audience in due]
    if not beats:
        return state, beats
    if step.repeatable:
        reply = tuple(map(_for_later, beats))
        state = replace(state, replies=(*state.replies[1 - _REPLIES_KEPT :], reply))
    if state.shown_to not in (None, holder):
        beats = [replace(beats[0], clears=True), *beats[1:]]
    return replace(state, shown_to=holder), beats


def _for_later(beat: Beat) -> Beat:
    """A beat that is told late, or again, shows the table as it then stands."""
    return replace(beat, table=None, before=None)


def repeat(step: Step) -> None:
    seating, to = step.state.seating, step.device
    audiences = (None, step.viewing, *(seating.humans if not seating.secret and to is None else ()))
    step.repeatable = False
    heard = step.state.last_reply(*audiences)
    for beat in heard:
        audience = to if beat.audience is None else beat.audience
        step.script.add(replace(beat, audience=audience, event=None))
    if not heard:
        step.prompt()
