"""From a recognizer's rival wordings to one verdict: act, confirm or ignore.

Wordings are pooled by what they mean at this table, so that only a doubt that would change the
move holds the game up. Two distances decide, both in nats: the best meaning's lead over the next
one, and how far it trails the best wording that means nothing here.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

import numpy as np

from ..._dialogue import Context, Decision, Intent, decide, understand
from ..._speech.recognition import Hypothesis

_SURE_LEAD = 2.0
# Recognizers favour everyday words, so a real ask often trails a meaningless wording a little.
_SURE_TRAIL = 4.0
_ASK_TRAIL_A_WORD = 1.5  # Beyond that, an ask is still worth a question: the longer, the more so.
# Half an ask, or one with stray words, is more often a mishearing of a whole one.
_FLAW = 4.0

_OPEN_ENDINGS = frozenset(
    "a an and any ask do does er for got have i my of or some the uh um wait want you your".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Heard:
    """What the game makes of an utterance.

    `text` is for the dialogue to read, and `sure` says whether it may be acted on unchecked.
    `unfinished` means that it sounds like the first part of something.
    """

    text: str
    sure: bool
    intent: Intent | None
    decision: Decision
    unfinished: bool = False


def judge(hypotheses: Sequence[Hypothesis], context: Context) -> Heard:
    """`hypotheses` come best first."""
    wordings: dict[Intent, list[tuple[Hypothesis, Intent]]] = defaultdict(list)
    no_words = other_talk = -inf
    for hypothesis in hypotheses:
        intent = understand(hypothesis.text, context, spoken=True)
        if not hypothesis.text:
            no_words = hypothesis.score
        elif intent is None or decide(intent, context) == "ignore":
            other_talk = max(other_talk, hypothesis.score)
        else:
            wordings[replace(intent, sure=True)].append((hypothesis, intent))
    if not wordings:
        return _ignored(hypotheses)

    totals = {
        meaning: float(np.logaddexp.reduce([hypothesis.score for hypothesis, _ in pooled]))
        for meaning, pooled in wordings.items()
    }
    best, intent = max(
        (wording for pooled in wordings.values() for wording in pooled),
        key=lambda each: each[0].score - _FLAW * _is_flawed(each[1], context),
    )
    total = totals.pop(replace(intent, sure=True))
    # The favour shown to whole asks picks the best guess, but never makes the game sure of it.
    lead = total - max([no_words, *totals.values()])
    trail = other_talk - total
    patience = _ASK_TRAIL_A_WORD * len(best.text.split()) if intent.name == "ask" else 0
    if no_words > total or trail > _SURE_TRAIL + patience:
        return _ignored(hypotheses)
    intent = replace(intent, sure=intent.sure and lead >= _SURE_LEAD and trail <= _SURE_TRAIL)
    decision = decide(intent, context)
    unfinished = _is_partial(intent, context) or _trails_off(hypotheses[0].text, intent)
    return Heard(best.text, intent.sure, intent, decision, unfinished)


def _ignored(hypotheses: Sequence[Hypothesis]) -> Heard:
    text = hypotheses[0].text if hypotheses else ""
    return Heard(text, False, None, "ignore", _trails_off(text, None))


def _is_partial(intent: Intent, context: Context) -> bool:
    return intent.name == "ask" and decide(replace(intent, sure=True), context) != "act"


def _is_flawed(intent: Intent, context: Context) -> bool:
    return not intent.sure or _is_partial(intent, context)


def _trails_off(text: str, intent: Intent | None) -> bool:
    """Whether the last word calls for another. A command is whole: "What do I have?" ends so."""
    words = text.casefold().replace(",", " ").rstrip(" .?!-…").split()
    return bool(words) and words[-1] in _OPEN_ENDINGS and (not intent or intent.name == "ask")
