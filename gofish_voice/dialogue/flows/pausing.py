"""Pauses: asked for, or given to a child who gets nowhere."""

from dataclasses import replace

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
        step.state = replace(state, holder=None, books_told=None)
    if state.uses_cover and isinstance(wait := state.waiting, Turn | Answer):
        cover = narrator.line("turn.cover", name=narrator.addressed(wait.seat), sound="turn")
        step.wait_for(Cover(cover, wait.seat, state.open_ask), aloud=False)
    if isinstance(wait := step.state.waiting, Cover):
        prompt = narrator.line(f"{key}_covered", name=narrator.addressed(wait.holder))
    else:
        prompt = narrator.line(key)
    step.state = replace(step.state, pause=step.numbered(Pause(prompt)))
    step.prompt_everyone()


def rest(step: Step) -> None:
    pause(step, "pause.resting")


def count_miss(step: Step) -> bool:
    """Whether to go on trying. A child is given a rest, not a seventh retry."""
    state = step.state = replace(step.state, misses=step.state.misses + 1)
    # With secret hands, a public rest would reveal that the child asked for cards they lack.
    stuck = state.misses >= _MISSES_BEFORE_REST and state.current.kids and not state.seating.secret
    if stuck:
        rest(step)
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
    step.state = replace(step.state, pause=None, misses=0)
    if isinstance(wait, Cover):
        play.uncover(step, wait)
        return
    if isinstance(wait, Turn) and step.seat is not None:
        hands.read_hand(step.narrator, step.view(step.seat))
    step.prompt_everyone()
