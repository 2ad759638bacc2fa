"""Pauses: asked for, or given to a child who gets nowhere."""

from dataclasses import replace

from ..narration import hands
from ..step import Step
from ..waiting import Pause, Turn

_MISSES_BEFORE_REST = 6


def pause(step: Step, key: str = "pause.paused") -> None:
    step.state = replace(step.state, asides={}, proposal=None, pause=Pause(step.narrator.line(key)))
    step.prompt(step.state.pause)


def count_miss(step: Step) -> bool:
    """Whether to go on trying. A child is given a rest, not a seventh retry."""
    state = step.state = replace(step.state, misses=step.state.misses + 1)
    # Misses include asks for cards not held, and a rest is public: so never with secret hands.
    stuck = state.misses >= _MISSES_BEFORE_REST and state.current.kids and not state.seating.secret
    if stuck:
        pause(step, "pause.resting")
    return not stuck


def runs_out_of_tries(step: Step, misses: int) -> bool:
    """Whether it is time for a question that "yes" can answer."""
    return misses >= (2 if step.state.current.kids else 3)


def set_asleep(step: Step, asleep: bool) -> None:
    step.state = replace(step.state, asleep=asleep)
    step.say("pause.asleep" if asleep else "pause.awake")
    if not asleep:
        step.prompt()


def carry_on(step: Step) -> None:
    wait = step.state.waiting
    if isinstance(wait, Turn) and step.seat is not None:
        hands.read_hand(step.narrator, step.view(step.seat))
    step.prompt()
