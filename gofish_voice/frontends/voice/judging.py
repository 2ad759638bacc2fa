"""From a recognizer's rival wordings to one verdict: act, confirm or ignore.

Wordings are pooled by what they mean at this table, so that only a doubt that would change the
move holds the game up. Two distances decide, both in nats: the best meaning's lead over the next
one, and how far it trails the best wording that means nothing here.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

import numpy as np

from ...dialogue import (
    AskFor,
    Context,
    Decision,
    Expecting,
    Intent,
    decide,
    read_number,
    understand,
)
from ...speech.recognizers.recognition import Hypothesis

_SURE_LEAD = 2.0
# Recognizers favour everyday words, so a real ask often trails a meaningless wording a little.
_SURE_TRAIL = 4.0
_TRAIL_A_WORD = 1.5  # Beyond that, an ask is still worth a question: the longer, the more so.
_UNASKED_FOR = 2.0  # The cost of not being the kind of answer that the game is waiting for.
# When picking the best guess: half an ask, or one with stray words, is often a misheard whole one.
_PARTIAL = 2.0
_STRAY_WORDS = 4.0

_WAITING_FOR_ASK = (Expecting.ASK, Expecting.RANK, Expecting.TARGET, Expecting.SUIT)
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


class _Reading(NamedTuple):
    text: str
    intent: Intent
    score: float


def judge(hypotheses: Sequence[Hypothesis], context: Context) -> Heard:
    """`hypotheses` come best first."""
    readings, no_words, other_talk = _read(hypotheses, context)
    if not readings:
        return _ignored(hypotheses)
    text, intent, _ = max(readings, key=lambda each: each.score - _flaws(each.intent, context))
    totals: dict[Intent, float] = defaultdict(lambda: -inf)
    for reading in readings:
        if _is_garbled(reading.intent, intent):
            other_talk.append(Hypothesis(reading.text, reading.score))
        else:
            meaning = replace(reading.intent, sure=True)
            totals[meaning] = float(np.logaddexp(totals[meaning], reading.score))
    total = totals.pop(replace(intent, sure=True))
    # Flaws pick the best guess, but do not count against a rival that means something else.
    rivals = [no_words, *totals.values()]
    # Where clearly more was said, the words left out may have been a correction.
    rivals += [talk.score for talk in other_talk if len(_words(talk.text)) > len(_words(text)) + 1]
    # Recognizers have no bias against numbers, so counting aloud gets no benefit of the doubt.
    rivals += [talk.score for talk in other_talk if _is_counting(talk.text, context)]
    lead = total - max(rivals)
    trail = max((talk.score for talk in other_talk), default=-inf) - total
    faint = total - no_words < (0 if _is_awaited(intent, context) else _SURE_LEAD / 2)
    # "Don't ask Sam for kings" is no mishearing of an ask, though it holds one.
    quoted = any(talk.score - total > _SURE_LEAD and _holds(talk.text, text) for talk in other_talk)
    if faint or quoted or trail > _longest_trail(text, intent):
        return _ignored(hypotheses)
    intent = replace(intent, sure=intent.sure and lead >= _SURE_LEAD and trail <= _SURE_TRAIL)
    unfinished = _is_partial(intent, context) or _trails_off(hypotheses[0].text, intent)
    return Heard(text, intent.sure, intent, decide(intent, context), unfinished)


def _read(
    hypotheses: Sequence[Hypothesis], context: Context
) -> tuple[list[_Reading], float, list[Hypothesis]]:
    """Those that mean something, the score for "none of these", and other talk."""
    readings, no_words, other_talk = [], -inf, []
    for hypothesis in hypotheses:
        intent = understand(hypothesis.text, context, spoken=True)
        if not hypothesis.text:
            no_words = hypothesis.score
        elif intent is None or decide(intent, context) == "ignore":
            other_talk.append(hypothesis)
        else:
            cost = 0 if _is_awaited(intent, context) else _UNASKED_FOR
            readings.append(_Reading(hypothesis.text, intent, hypothesis.score - cost))
    return readings, no_words, other_talk


def _is_awaited(intent: Intent, context: Context) -> bool:
    if context.expecting not in _WAITING_FOR_ASK:
        return not isinstance(intent, AskFor)
    return isinstance(intent, AskFor) and (
        intent.rank is not None or context.expecting != Expecting.ASK
    )


def _is_garbled(rival: Intent, best: Intent) -> bool:
    """Whether `rival` is `best` with a part misheard: "Sophie, any kings?" at Sofia's table."""
    if not (isinstance(rival, AskFor) and isinstance(best, AskFor) and best.rank is not None):
        return False
    pairs = ((rival.rank, best.rank), (rival.suit, best.suit), (rival.target, best.target))
    differing = [part for part, wanted in pairs if part != wanted]
    return set(differing) == {None} and (not rival.sure or rival.rank is None)


def _longest_trail(text: str, intent: Intent) -> float:
    """How far a reading may trail other talk, and still get a reply."""
    if not intent.sure:
        return 0
    return _SURE_TRAIL + _TRAIL_A_WORD * (len(text.split()) if isinstance(intent, AskFor) else 0.5)


def _is_counting(text: str, context: Context) -> bool:
    words = _words(text)
    return len(words) > 2 and all(read_number([word], context.language) for word in words)


def _holds(talk: str, text: str) -> bool:
    return set(_words(text)) <= set(_words(talk))


def _words(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.casefold())


def _ignored(hypotheses: Sequence[Hypothesis]) -> Heard:
    text = hypotheses[0].text if hypotheses else ""
    return Heard(text, False, None, "ignore", _trails_off(text, None))


def _is_partial(intent: Intent, context: Context) -> bool:
    return isinstance(intent, AskFor) and decide(replace(intent, sure=True), context) != "act"


def _flaws(intent: Intent, context: Context) -> float:
    return _STRAY_WORDS * (not intent.sure) + _PARTIAL * _is_partial(intent, context)


def _trails_off(text: str, intent: Intent | None) -> bool:
    """Whether the last word calls for another. "What do I have?" ends so, but is a command."""
    words = _words(text)
    return bool(words) and words[-1] in _OPEN_ENDINGS and (not intent or isinstance(intent, AskFor))
