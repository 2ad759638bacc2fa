"""Pauses: asked for, or given to a child who gets nowhere."""

from ..narration import hands
from ..step import Step
from ..waiting import Answer, Cover, Pause, Turn
from . import play

_MISSES_BEFORE_REST = 6


def pause(step: Step, key: str = "pause.paused") -> None:
    """The screen may be left unwatched, so a secret hand is covered as at a hand-over."""
    state, narrator = step.state, step.narrator
    if step.device is not None:
        step.say("pause.by", name=narrator.name(step.device))
    if state.uses_cover:
        step.update(holder=None, books_told=None)
        if isinstance(state.waiting, Turn | Answer):
            play.cover(step, state.waiting.seat, state.open_ask, aloud=False)
    if isinstance(wait := step.state.waiting, Cover):
        prompt = narrator.line(f"{key}_covered", name=narrator.addressed(wait.holder))
    else:
        prompt = narrator.line(key)
    step.update(pause=step.numbered(Pause(prompt)))
    step.prompt_everyone()


def rest(step: Step) -> None:
    pause(step, "pause.resting")


def count_miss(step: Step) -> bool:
    """Whether to go on trying. A child is given a rest, not a seventh retry."""
    step.update(misses=step.state.misses + 1)
    state = step.state
    # With secret hands, a public rest would reveal that the child asked for cards they lack.
    stuck = state.misses >= _MISSES_BEFORE_REST and state.current.kids and not state.seating.secret
    if stuck:
        rest(step)
    return not stuck


def set_asleep(step: Step, asleep: bool) -> None:
    step.update(asleep=asleep)
    step.say("pause.asleep" if asleep else "pause.awake")
    if not asleep:
        step.prompt()


def carry_on(step: Step) -> None:
    wait = step.state.waiting
    step.update(pause=None, misses=0)
    if isinstance(wait, Cover):
        play.uncover(step, wait)
        return
    if isinstance(wait, Turn) and step.seat is not None:
        hands.read_hand(step.narrator, step.view(step.seat))
    step.prompt_everyone()
