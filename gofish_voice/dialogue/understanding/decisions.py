"""Whether an intent is enough to act on."""

from dataclasses import replace
from typing import Literal

from ..intents import ALWAYS_CONFIRMED, HARMLESS, REPLIES, AskFor, Intent, Several, Verb
from .context import Context, Expecting

Decision = Literal["act", "confirm", "ignore"]


def decide(intent: Intent | None, context: Context) -> Decision:
    """Whether the game would act at once, first ask something, or do nothing."""
    if isinstance(intent, Several):
        return decide(
            replace(intent.intents[0], sure=intent.sure and intent.intents[0].sure), context
        )
    if intent is None or (context.expecting == Expecting.WAKE and intent.verb != Verb.WAKE):
        return "ignore"
    if intent.verb in REPLIES and context.expecting == Expecting.ASK and not context.kids:
        return "ignore"
    is_partial = isinstance(intent, AskFor) and not is_whole(intent, context)
    if intent.verb in ALWAYS_CONFIRMED or is_partial:
        return "confirm"
    return "act" if intent.sure or intent.verb in HARMLESS else "confirm"


def is_whole(ask: AskFor, context: Context) -> bool:
    """Whether an ask has all its parts, or the very part that the game asked for."""
    rank, target, suit = (part is not None for part in (ask.rank, ask.target, ask.suit))
    awaited = {Expecting.RANK: rank, Expecting.TARGET: target, Expecting.SUIT: suit}
    return awaited.get(context.expecting, False) or (
        rank and target and (suit or not context.rules.exact)
    )
