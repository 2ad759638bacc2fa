"""Lets a person give their own answer to an ask. The rules still move the cards."""

from ..narration.words import Cards
from ..step import Step
from ..waiting import Answer
from . import play


def reply(step: Step, wait: Answer, has_it: bool | None = None) -> None:
    """A wrong answer is put right. With no answer, the game looks at the hand for them."""
    held = bool(_held(step, wait))
    if has_it != held:
        how = "look" if has_it is None else "actually"
        _say(step, wait, f"answering.{how}_{'have' if held else 'lack'}")
    play.make_move(step, wait.ask, answered=True)


def retry(step: Step, wait: Answer) -> None:
    if step.state.misses > 1:
        reply(step, wait)
    else:
        _say(step, wait, "answering.retry", wait.seat)


def nudge(step: Step, wait: Answer) -> None:
    hint = "answering.nudge_have" if _held(step, wait) else "answering.nudge_lack"
    _say(step, wait, hint if step.state.silences == 1 else "answering.retry", wait.seat)


def _held(step: Step, wait: Answer) -> int:
    ask, hand = wait.ask, step.view(wait.seat).hand
    return sum(card.rank == ask.rank and ask.suit in (None, card.suit) for card in hand)


def _say(step: Step, wait: Answer, key: str, audience: int | None = None) -> None:
    held = Cards.given(wait.ask, _held(step, wait))
    step.say(key, audience, held=held, asker=step.narrator.name(wait.asker), cards=wait.ask)
