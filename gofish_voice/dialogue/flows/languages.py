"""A change of language in mid-game: the question that stands must be put in the new one."""

from dataclasses import replace

from ..step import Step
from ..waiting import Names, ResumeOffer, SameNames
from . import lobby, saved_games


def follow(step: Step) -> None:
    wait = step.state.waiting
    step.drop_aside()
    if isinstance(wait, Names):
        lobby.ask_who(step, offer_last=isinstance(wait, SameNames))
    elif isinstance(wait, ResumeOffer):
        saved_games.offer(step, wait.games)
    else:
        reword, pause = step.narrator.reword, step.state.pause
        wait = replace(wait, prompt=reword(wait.prompt))
        pause = pause and replace(pause, prompt=reword(pause.prompt))
        step.state = replace(step.state, waiting=wait, pause=pause)
        if step.device is None:  # A seat's own device shows the prompt anyway.
            step.prompt(pause)
