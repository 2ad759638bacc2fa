"""The question that opens a first game: whether to download the recognizer that hears best."""

from ...saved import SavedGame
from ..equipment import DownloadAnswer
from ..step import Step
from ..waiting import DownloadOffer
from . import saved_games


def greet(step: Step, resume: SavedGame | bool) -> None:
    """A game that needs no set-up starts anyway, and a move may be made in place of an answer."""
    if not step.state.equipment.offers_download:
        saved_games.greet(step, resume)
    elif resume or step.state.plan.players:
        saved_games.greet(step, resume)
        if not step.state.asides:  # Otherwise it waits for the next game.
            step.ask_aside(DownloadOffer(step.narrator.line("download.question")))
    else:
        step.wait_for(DownloadOffer(step.narrator.line("download.question")))


def answer(step: Step, wait: DownloadOffer, wanted: bool) -> None:
    step.errands.append(DownloadAnswer(wanted))
    step.say("download.accepted" if wanted else "download.declined")
    if step.state.waiting is wait:
        saved_games.greet(step, False)
    else:
        step.prompt()
