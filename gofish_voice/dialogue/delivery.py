"""The last step before lines leave: the cover between secret hands, and what "repeat" repeats."""

from dataclasses import replace

from .lines import Line
from .state import Scan, State
from .step import Step

_REPLIES_KEPT = 20


def finish(step: Step) -> tuple[State, list[Line]]:
    """The state after a step, and its lines, less those that must wait for their seat."""
    lines, told = step.script.finish()
    state = replace(step.state, told=told)
    if not step.scanning:
        state = replace(state, scan=Scan())
    holder = state.holder if state.uses_cover else None
    if state.uses_cover:
        lines, due = [*state.held_lines, *lines], (None, holder)
        held = tuple(line for line in lines if line.audience not in due and line.event)
        state, lines = replace(state, held_lines=held), [ln for ln in lines if ln.audience in due]
    if not lines:
        return state, lines
    if step.repeatable:
        state = replace(state, replies=(*state.replies[1 - _REPLIES_KEPT :], tuple(lines)))
    if state.shown_to not in (None, holder):
        lines = [replace(lines[0], clears=True), *lines[1:]]
    return replace(state, shown_to=holder), lines


def repeat(step: Step) -> None:
    seating, to = step.state.seating, step.device
    audiences = (None, step.viewing, *(seating.humans if not seating.secret and to is None else ()))
    step.repeatable = False
    for reply in reversed(step.state.replies):
        if heard := [line for line in reply if line.audience in audiences]:
            for line in heard:
                audience = to if line.audience is None else line.audience
                step.script.add(replace(line, audience=audience, event=None))
            return
    step.prompt()
