"""What an utterance may mean, and the measures that speak for and against each meaning.

Transcripts are pooled by what they mean at this table, so that only a doubt that would change the
move holds the game up. No measure names a card, so the weights carry over to any deck or language.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import exp, log
from typing import NamedTuple

import numpy as np
from jellyfish import metaphone
from rapidfuzz.distance import Indel

from ....dialogue import AskFor, Command, Context, Expecting, Intent, Verb, decide, in_dictionary
from ....dialogue.intents import HARMLESS, REPLIES, Lineup, Several
from ....engine import Rank
from ....language import Language
from ....speech.recognizers.recognition import (
    FRAME_SECONDS,
    Hypothesis,
    Recognition,
    as_heard,
    is_lone,
    loud_span,
)
from ..vocabulary import AWAITING_A_CARD, AWAITING_A_REPLY, common_names, names_at, vocabulary
from .classifier import Opinion
from .wordings import meant

_NEAR = 3.0  # nats. The first few may count for more.
_FAR = 20.0  # nats. Further than this is no worse.
_TIDIER = 4.0  # nats. A wording counts for so much less for stray words, and for each rare name.
_AWAITING_AN_ASK = (*AWAITING_A_CARD, Expecting.TARGET, Expecting.SUIT)
_RIVALS = ("other meanings", "another card", "the same card", "a name alone")
# What recognizers write, in any language, for a short sound that they cannot make out.
_STOCK_WORDS = {"yeah", "okay", "oh", "mm", "hmm", "uh", "huh"}
_SAME_REPLY = {Verb.GO_FISH: Verb.NO, Verb.HAND_OVER: Verb.YES}


class Meaning(NamedTuple):
    """`text` is its best wording."""

    text: str
    intent: Intent
    measures: Mapping[str, float]


class _Reading(NamedTuple):
    text: str
    score: float
    intent: Intent


def gist(intent: Intent) -> Intent:
    """Equal for intents between which the game need not choose."""
    if isinstance(intent, AskFor):
        return AskFor(intent.rank, intent.suit, intent.target)
    if isinstance(intent, Lineup):  # A name is only said aloud, so its spelling does not matter.
        sounds = tuple(metaphone(name) or name for name in intent.people)
        return Lineup(sounds, intent.computers, changes=intent.changes)
    if isinstance(intent, Several):
        return Several(tuple(map(gist, intent.intents)))
    if intent.verb in REPLIES:
        return Command(_SAME_REPLY.get(intent.verb, intent.verb))
    return replace(intent, sure=True)


def rank_of(intent: Intent | None) -> Rank | None:
    """The rank that is asked for, if it is an ask."""
    return intent.rank if isinstance(intent, AskFor) else None


def is_partial(intent: Intent, context: Context) -> bool:
    return isinstance(intent, AskFor) and decide(replace(intent, sure=True), context) != "act"


def meanings(recognition: Recognition, context: Context, opinion: Opinion) -> list[Meaning]:
    readings, talk = defaultdict(list), []
    for hypothesis in _with_awaited(recognition, context, opinion):
        if intent := meant(hypothesis.text, context):
            readings[gist(intent)].append(_Reading(*hypothesis, intent))
        else:
            talk.append(hypothesis)
    totals = {key: _total(each.score for each in same) for key, same in readings.items()}
    talk_scores = {
        "other talk": [each.score for each in talk],
        "talk in real words": [
            each.score for each in talk if _is_real(each.text, context.language)
        ],
    }
    found = []
    for key, same in readings.items():
        text, _, intent = max(same, key=lambda each: each.score + _tidiness(each.intent, context))
        against = {name: list[float]() for name in _RIVALS} | talk_scores
        for other in totals.keys() - {key}:
            against[_relation(other, key)].append(totals[other])
        measures = {
            **_of_scores(totals[key], against, recognition.hypotheses[0].score),
            **_of_kind(text, intent, context),
            **_of_wording(text, recognition, context),
            "speech by classifier": log(1.01 - exp(opinion.noise)),
        }
        is_stock = _STOCK_WORDS.issuperset(as_heard(text).split())
        measures |= {"stock word": is_stock, "unclear stock word": is_stock * -measures["score"]}
        group = "word" if len(text.split()) == 1 else "phrase"
        if opinion.words and is_lone(text) and (rank := rank_of(intent)):
            group = "known word"
            measures |= _of_known_word(context.deck.card(rank).word, opinion.words)
        # Each measure has a weight of its own in each group, added to one that all share.
        named = {f"{g}: {name}": x for g in ("any", group) for name, x in measures.items()}
        found.append(Meaning(text, intent, named))
    return found


def _tidiness(intent: Intent, context: Context) -> float:
    return _TIDIER * (intent.sure - _rare_names(intent, context))


def _rare_names(intent: Intent, context: Context) -> int:
    """How many new names it gives that are likely to be misheard ones: "Nanor" for Nana."""
    if not isinstance(intent, Lineup):
        return 0
    new = {*intent.people} - {*intent.unnamed, *names_at(context)}
    return sum(not common_names(context.grammar).issuperset(as_heard(n).split()) for n in new)


def _with_awaited(recognition: Recognition, context: Context, opinion: Opinion) -> list[Hypothesis]:
    """An awaited word that the recognizer dropped comes last, for the classifier to speak for."""
    found = list(recognition.hypotheses)
    if not opinion.words or not is_lone(recognition.transcript):
        return found
    last, written = min(found[-1].score, -_FAR), {as_heard(each.text) for each in found}
    awaited = vocabulary(context).awaited
    return found + [Hypothesis(word, last) for word in awaited if as_heard(word) not in written]


def _is_real(text: str, language: Language) -> bool:
    """ "Mine" was probably said, but "Seks" is a recognizer's try at an accent."""
    words = re.findall(r"\w\w+|\d", text.lower())
    real = [word for word in words if word.isdecimal() or in_dictionary(word, language)]
    return 2 * len(real) > len(words)


def _total(scores: Iterable[float]) -> float:
    return float(np.logaddexp.reduce([-np.inf, *scores]))


def _relation(other: Intent, intent: Intent) -> str:
    """Which of `_RIVALS` another meaning is to this one."""
    if not (isinstance(other, AskFor) and isinstance(intent, AskFor)):
        return "other meanings"
    if other.rank is None:
        return "a name alone"
    if other.rank != intent.rank:
        return "another card"
    # As when a garbled name leaves only the card.
    return "the same card" if None in (other.target, intent.target) else "other meanings"


def _of_scores(
    score: float, against: Mapping[str, Sequence[float]], best: float
) -> dict[str, float]:
    # A recognizer that is sure of what it heard is more to be believed about the rest.
    clarity = exp(min(best, 0))
    measures = {"score": max(score, -_FAR), "clarity": clarity, "share": exp(min(score, 0))}
    for name, rivals in against.items():
        lead = score - _total(rivals)
        behind = min(max(-lead, 0), _FAR)
        measures |= {
            f"close to {name}": min(max(2 * _NEAR - lead, 0), 2 * _NEAR),
            f"behind {name}": behind,
            f"behind {name}, at first": min(behind, _NEAR),
            f"behind {name}, clearly": behind * clarity,
        }
    return measures


def _of_kind(text: str, intent: Intent, context: Context) -> dict[str, float]:
    is_ask, rare_names = isinstance(intent, AskFor), _rare_names(intent, context)
    if context.expecting in _AWAITING_AN_ASK:
        awaited = is_ask and (context.expecting != Expecting.ASK or rank_of(intent) is not None)
    elif context.expecting in AWAITING_A_REPLY:
        # One odd word is likelier a misheard yes or no than a new name.
        is_of_table = intent.verb == Verb.LINEUP and (" " in text or not rare_names)
        awaited = intent.verb in REPLIES or is_of_table
    else:
        awaited = not is_ask
    return {
        "constant": 1,
        "awaited": awaited,
        "reply": intent.verb in REPLIES,
        "ask": is_ask,
        "ask in a sentence": isinstance(intent, AskFor) and intent.in_sentence,
        "harmless": intent.verb in HARMLESS,
        "remark": intent.verb in (Verb.REMARK, Verb.CANNOT, Verb.DONT_KNOW),
        "part of an ask": is_partial(intent, context),
        "names": intent.verb == Verb.LINEUP,
        "stray names": intent.verb == Verb.LINEUP and not awaited,
        "rare names": rare_names,
        "stray words": not intent.sure,
    }


def _of_wording(text: str, recognition: Recognition, context: Context) -> dict[str, float]:
    # Parakeet can write nothing at all for a clear sentence, and that is no rival wording.
    said, heard = (as_heard(each).split() for each in (text, recognition.transcript or text))
    span = loud_span(recognition.loudness)
    seconds = max(span.stop - span.start, 1) * FRAME_SECONDS
    length = log(seconds / (0.35 + 0.05 * len("".join(said))))
    favoured = set(map(as_heard, vocabulary(context).favoured))
    return {
        "words": log(max(len(said), 1)),
        "words left out": min(max(len(heard) - len(said), 0), 4),
        "words added": min(max(len(said) - len(heard), 0), 4),
        "unlike the transcript": Indel.normalized_distance("".join(said), "".join(heard)),
        "favoured words": min(len(favoured.intersection(said)), 3),
        "strange words": min(len({*said} - favoured - vocabulary(context).usual), 3),
        "inside other talk": set(said) < set(heard),
        "sound too long": max(length, 0),
        "sound too short": max(-length, 0),
    }


def _of_known_word(word: str, known: Mapping[str, float]) -> dict[str, float]:
    any_card = float(np.logaddexp.reduce(list(known.values())))
    return {
        "share by classifier": max(known[word] - any_card, -8),
        "a card by classifier": max(any_card, -6),
    }
