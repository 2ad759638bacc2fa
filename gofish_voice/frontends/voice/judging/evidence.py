"""What an utterance may mean, and the measures that speak for and against each meaning.

Wordings are pooled by what they mean at this table, so that only a doubt that would change the
move holds the game up. No measure names a word, so the weights carry over to any deck.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import exp, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....dialogue import AskFor, Command, Context, Expecting, Intent, Verb, decide, understand
from ....dialogue.intents import REPLIES
from ....engine import Rank
from ....language import capitalized
from ....language.sound_alikes import are_alike
from ....speech.recognizers.recognition import FRAME_SECONDS, Hypothesis, Recognition
from ....speech.recognizers.soundalike import distance
from ..vocabulary import AWAITING_A_CARD, AWAITING_A_REPLY, orthography
from .takes import loud_span

Scores = NDArray[np.float64]  # One for each hearing.

_HEARINGS = 3
_NEAR = 4.0  # nats. The first few may count for more.
_FAR = 15.0  # nats. Further than this is no worse.
_UNSCORED = 4.0  # How far below the recognizer's cut-off a card that it dropped is put.
_TIDIER = 4.0  # A wording with no stray words stands for its meaning unless this far behind.
_QUOTED = 2.0
_LONE_WORD_SECONDS = 0.9
_LEAST_LEAD = 1.25
_LEAST_LEAD_OF_A_TWIN = 4.0
_LEAST_LEAD_OVER_A_NAME = 3.0
_AWAITING_AN_ASK = (*AWAITING_A_CARD, Expecting.TARGET, Expecting.SUIT)
_SAME_REPLY = {Verb.GO_FISH: Verb.NO, Verb.HAND_OVER: Verb.YES}


class Meaning(NamedTuple):
    """`text` is its best wording."""

    text: str
    intent: Intent
    measures: Mapping[str, float] = {}


class Classified(NamedTuple):
    """What classifiers make of the frames: the log-odds that it is no speech at all, and the
    log-probability of each word of the deck, if one knows them all. `spoken` is the probability
    of speech, given how rare noise is.
    """

    not_speech: float = 0.0
    words: Mapping[str, float] = {}
    spoken: float = 1.0


class _Reading(NamedTuple):
    hypothesis: Hypothesis
    intent: Intent


def gist(intent: Intent) -> Intent:
    """Equal for intents that would do the same."""
    if isinstance(intent, AskFor):
        return AskFor(intent.rank, intent.suit, intent.target)
    if intent.verb in REPLIES:
        return Command(_SAME_REPLY.get(intent.verb, intent.verb))
    return replace(intent, sure=True)


def rank_of(intent: Intent | None) -> Rank | None:
    """The rank that is asked for, if it is an ask."""
    return intent.rank if isinstance(intent, AskFor) else None


def meant(text: str, context: Context) -> Intent | None:
    """What spoken words mean, if the game would do anything about it."""
    intent = understand(text, context, spoken=True)
    return None if decide(intent, context) == "ignore" else intent


def words_of(text: str) -> list[str]:
    """A long number may have been said digit by digit, so each is a word."""
    return re.findall(r"\d(?=\d\d)|(?<=\d)\d(?=\d)|[\w']+", text.casefold())


def meanings(recognition: Recognition, context: Context, known: Classified) -> list[Meaning]:
    if not recognition.hypotheses or _is_count(recognition.transcript, context):
        return []
    span = loud_span(recognition.loudness)
    seconds = max(span.stop - span.start, 1) * FRAME_SECONDS
    # A recognizer may make a whole sentence out of one garbled word.
    is_short = len(words_of(recognition.transcript)) <= 2 or seconds <= _LONE_WORD_SECONDS
    readings, talk, cut_off = _read(recognition, context, is_short)
    if not readings:
        return []
    pooled = {key: _total(each.hypothesis for each in same) for key, same in readings.items()}
    total = np.logaddexp.reduce(list(pooled.values()))
    ahead = total - _total(talk)
    behind = float(-ahead.clip(-_FAR, 0).mean())
    # A recognizer that is sure of what it heard is more to be believed about the rest.
    clarity = exp(min(recognition.hypotheses[0].score, 0))
    shared = {
        "unclear and long": (1 - clarity)
        * max(len(words_of(recognition.transcript)) - 2, 0) ** 0.5,
        "behind other talk": behind,
        "behind other talk, at first": min(behind, _NEAR),
        "behind clear talk": behind * clarity,
        "ahead of other talk": float(ahead.mean().clip(0, 4)),
        "ahead of the cut-off": float(np.clip(total[0] - cut_off.score, -6, 5)),
        "no speech": log(recognition.no_speech + 0.01) - log(1.01 - recognition.no_speech),
        "not speech by classifier": max(known.not_speech, -2),
    }
    found = []
    best = {key: max(same, key=_tidiness) for key, same in readings.items()}
    # The classifier knows no names, and would take "Sam" for the nearest word that it does know.
    names = [key for key in best if isinstance(key, AskFor) and key.rank is None]
    cards = {} if max(pooled, key=lambda key: pooled[key][0]) in names else known.words
    for key, (hypothesis, intent) in best.items():
        text = hypothesis.text
        if _is_quoted(text, float(pooled[key][0]), talk):
            continue
        trail = float((total - pooled[key]).clip(0, _FAR).mean())
        measures = {
            **shared,
            "behind other meanings": trail,
            "behind other meanings, at first": min(trail, _NEAR),
            "behind a clear meaning": trail * clarity,
            "score a word": float(np.clip(pooled[key][0] / max(len(words_of(text)), 1), -10, 1)),
            **_of_kind(intent, context),
            **_of_wording(text, recognition.transcript, seconds, context),
        }
        group = "word" if len(words_of(text)) == 1 else "phrase"
        if cards and group == "word" and (rank := rank_of(intent)):
            group = "known word"
            measures |= _of_known_word(context.deck.card(rank).word, cards)
        # Each measure has a weight of its own in each group, added to one that all share.
        named = {f"{g}: {name}": x for g in ("any", group) for name, x in measures.items()}
        # The weights are fitted to usual speech. In a near tie, the recognizer has a veto.
        if group == "known word":
            leads = [pooled[key][0] - pooled[name][0] - _LEAST_LEAD_OVER_A_NAME for name in names]
        else:
            rivals = (r for r in best if r != key and best[r].intent.sure)
            leads = [
                (pooled[key] - pooled[r]).mean() - _least_lead(key, r, context) for r in rivals
            ]
        # Where clearly more was said, the words left out may have been a correction.
        longer = (each for each in talk if len(words_of(each.text)) > len(words_of(text)) + 1)
        leads += [pooled[key][0] - each.score - _LEAST_LEAD for each in longer]
        sure = intent.sure and all(lead >= 0 for lead in leads)
        found.append(Meaning(text, replace(intent, sure=sure), named))
    return found


def _is_count(transcript: str, context: Context) -> bool:
    """A stutter is also written as a row of numbers, but of the same one."""
    written = orthography(context.language)
    heard = set(map(written.in_words, words_of(transcript)))
    return len(heard) > 2 and heard <= set(written.numbers)


def _tidiness(reading: _Reading) -> float:
    return reading.hypothesis.score + _TIDIER * reading.intent.sure


def _is_quoted(text: str, score: float, talk: Iterable[Hypothesis]) -> bool:
    """ "Don't ask Sam for kings" is no mishearing of an ask, though it holds one."""
    words = set(words_of(text))
    likelier = (set(words_of(each.text)) for each in talk if each.score > score + _QUOTED)
    return len(words) > 1 and any(words < each for each in likelier)


def _least_lead(one: Intent, other: Intent, context: Context) -> float:
    """Recognizers lean to the commoner of two words that sound alike."""
    first, second = (rank and context.deck.card(rank) for rank in map(rank_of, (one, other)))
    twins = first and second and first != second and are_alike(first, second, context.language)
    return _LEAST_LEAD_OF_A_TWIN if twins else _LEAST_LEAD


def _read(
    recognition: Recognition, context: Context, is_short: bool
) -> tuple[dict[Intent, list[_Reading]], list[Hypothesis], Hypothesis]:
    """The wordings of each meaning, those with none, and the one for "none of these"."""
    readings, talk = defaultdict(list), []
    cut_off = Hypothesis("", recognition.hypotheses[0].score - _FAR / 2)
    for hypothesis in recognition.hypotheses:
        if not hypothesis.text:
            cut_off = hypothesis
        elif intent := meant(hypothesis.text, context):
            readings[gist(intent)].append(_Reading(hypothesis, intent))
        else:
            talk.append(hypothesis)
    if context.expecting in AWAITING_A_CARD and is_short:
        low = [score - _UNSCORED for score in (cut_off.score, *cut_off.again)]
        for card in context.deck.cards:
            if (intent := meant(card.word, context)) and gist(intent) not in readings:
                unscored = Hypothesis(capitalized(card.word), low[0], tuple(low[1:]))
                readings[gist(intent)].append(_Reading(unscored, intent))
    return readings, talk, cut_off


def _total(hypotheses: Iterable[Hypothesis]) -> Scores:
    """What was heard only once counts as heard alike every time."""
    rows = [np.resize([each.score, *each.again], _HEARINGS) for each in hypotheses]
    total: Scores = np.logaddexp.reduce(np.reshape(rows, (-1, _HEARINGS)))
    return total


def _of_kind(intent: Intent, context: Context) -> dict[str, float]:
    is_ask = isinstance(intent, AskFor)
    if context.expecting in _AWAITING_AN_ASK:
        awaited = is_ask and (context.expecting != Expecting.ASK or rank_of(intent) is not None)
    else:
        awaited = intent.verb in REPLIES if context.expecting in AWAITING_A_REPLY else not is_ask
    return {
        "constant": 1,
        "awaited": awaited,
        "part of an ask": is_partial(intent, context),
        "names": intent.verb == Verb.LINEUP,
        "stray words": not intent.sure,
    }


def is_partial(intent: Intent, context: Context) -> bool:
    return isinstance(intent, AskFor) and decide(replace(intent, sure=True), context) != "act"


def _of_wording(text: str, transcript: str, seconds: float, context: Context) -> dict[str, float]:
    written = orthography(context.language)
    said = list(map(written.in_words, words_of(text)))
    heard = list(map(written.in_words, words_of(transcript)))
    usual_seconds = 0.35 + 0.05 * len("".join(said))
    length = log(seconds / usual_seconds)
    left_out = len(heard) - len(said)
    return {
        "is the transcript": said == heard,
        "unlike the transcript": distance(" ".join(said), " ".join(heard), written.sounds),
        "words left out": min(max(left_out, 0), 4),
        "words added": min(max(-left_out, 0), 4),
        "words": log(max(len(said), 1)),
        "inside other talk": set(said) < set(heard),
        "counting": len(heard) > 1 and set(heard) <= set(written.numbers),
        "sound too long": max(length, 0),
        "sound too short": max(-length, 0),
    }


def _of_known_word(word: str, known: Mapping[str, float]) -> dict[str, float]:
    any_card = float(np.logaddexp.reduce(list(known.values())))
    return {
        "share by classifier": max(known[word] - any_card, -8),
        "a card by classifier": max(any_card, -6),
    }
