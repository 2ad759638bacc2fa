"""Lets a person give their own answer to an ask. The rules still move the cards."""

from ..step import Step
from ..waiting import Answer
from . import play


def have_it(step: Step, wait: Answer) -> None:
    if not _held(step, wait):
        _say(step, wait, "answering.actually_lack")
    play.make_move(step, wait.ask, answered=True)


def go_fish(step: Step, wait: Answer) -> None:
    if _held(step, wait):
        _say(step, wait, "answering.actually_have")
    play.make_move(step, wait.ask, answered=True)


def look_together(step: Step, wait: Answer) -> None:
    _say(step, wait, "answering.look_have" if _held(step, wait) else "answering.look_lack")
    play.make_move(step, wait.ask, answered=True)


def retry(step: Step, wait: Answer, misses: int) -> None:
    if misses > 1:
        look_together(step, wait)
    else:
        _say(step, wait, "answering.retry", wait.seat)


def nudge(step: Step, wait: Answer, silences: int) -> None:
    hint = "answering.nudge_have" if _held(step, wait) else "answering.nudge_lack"
    _say(step, wait, hint if silences == 1 else "answering.retry", wait.seat)


def _held(step: Step, wait: Answer) -> int:
    ask, hand = wait.ask, step.view(wait.seat).hand
    return sum(card.rank == ask.rank and ask.suit in (None, card.suit) for card in hand)


def _say(step: Step, wait: Answer, key: str, audience: int | None = None) -> None:
    narrator = step.narrator
    held, cards = narrator.cards.given(wait.ask, _held(step, wait)), narrator.cards.wanted(wait.ask)
    narrator.say(key, audience, held=held, asker=narrator.name(wait.asker), cards=cards)
