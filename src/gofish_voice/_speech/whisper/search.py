"""Finds the vocabulary's best wordings of an utterance, and whatever comes close to them.

The search starts from Whisper's own transcript and the phrases that sound most like it. Each
round is then one pass of the decoder, shared between swapping a word in the leaders and reading
a little further into every other phrase that could still catch up. Clear speech rules out its
rivals by their first token, so only doubtful speech pays for more rounds.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from ..recognition import Hypothesis
from .rivals import Lexicon, Wording, words_of
from .scorer import Scorer
from .spelling import Speller, Tokens

_NEAREST_PHRASES = 2
_OPEN_ROUNDS = 5
_CLOSING_ROUNDS = 2  # These only try the leaders' rivals, so that no lead goes untested.
_STEPS_A_ROUND = 36
_LOOKAHEAD = 4  # tokens
_USUAL_STEP = -0.7  # What a token that has not been run is expected to score.
_BEAM = 4.0  # A wording that cannot come within this many nats of the best phrase is dropped.
_HOPELESS = 10.0  # So is one this far behind the transcript.
# Whisper readily stops short, so a wording pays for each word that it has too few or too many.
_LENGTH_COST = 1.5
_MOST_STRANGERS = 3  # A transcript with more unknown words than this is not worth mending.


class _Lead(NamedTuple):
    """Tokens worth running, and what their wording is likely to score."""

    hope: float
    tokens: Tokens
    wording: Wording


class Search:
    """One utterance's search. Scores include the vocabulary's bonus."""

    def __init__(self, scorer: Scorer, speller: Speller, lexicon: Lexicon, transcript: str) -> None:
        self._scorer, self._lexicon = scorer, lexicon
        self._tokenize = cache(speller.tokens)
        self._prior = cache(partial(_prior, lexicon, words_of(transcript)))
        self._transcript = transcript
        self._listed: dict[Wording, float] = {}
        self._mended: dict[Wording, float] = {}
        self._frontier = lexicon.phrases()

    def hypotheses(self) -> list[Hypothesis]:
        transcript = self._transcript
        own = Wording((transcript,), (transcript,))
        alike = self._lexicon.by_sound(transcript)
        seeds = alike[:_NEAREST_PHRASES]
        self._scorer.run([self._tokens(wording) for wording in (own, *seeds)])
        self._mended[own] = self._most(own)
        self._listed.update((wording, self._most(wording)) for wording in seeds)
        slots = sorted({slot for phrase in alike[:5] for _, slot in phrase.slots})
        mendable = (
            len(words_of(transcript)) > 1
            and self._lexicon.strangers(transcript) <= _MOST_STRANGERS
            and not self._lexicon.open_ended
        )
        for number in range(_OPEN_ROUNDS + _CLOSING_ROUNDS):
            least = self._least(own)
            leads = self._advance(least)
            leads = leads if number < _OPEN_ROUNDS else []
            rivals = self._swaps(_best(self._listed), least)
            openings = [
                opening
                for wording in (_best(self._mended) if mendable else [])
                for opening in self._lexicon.openings(wording.spelled, slots)
            ]
            mends = self._swaps(openings, least)
            if not (leads or rivals or mends):
                break
            self._run([*leads, *rivals, *mends])
            self._record(rivals, self._listed)
            self._record(mends, self._mended)
        self._advance(self._least(own))
        return _pooled(self._mended | self._listed)

    def _least(self, own: Wording) -> float:
        return max([self._mended[own] - _HOPELESS, *(s - _BEAM for s in self._listed.values())])

    def _advance(self, least: float) -> list[_Lead]:
        """Carry each phrase as far as what has been run allows, and say what it needs next."""
        leads, waiting = [], self._frontier
        while waiting:
            wording = waiting.pop()
            tokens, most = self._tokens(wording), self._most(wording)
            if most < least:
                continue
            if unknown := self._scorer.unknown(tokens):
                known = len(tokens) - len(unknown)
                ahead = len(self._tokenize(wording.text)) - known
                if (hope := most + _USUAL_STEP * ahead) >= least:
                    leads.append(_Lead(hope, tokens[: known + _LOOKAHEAD], wording))
            elif wording.is_whole:
                self._listed[wording] = most
            else:
                waiting += wording.swaps(self._lexicon.slots)
        self._frontier = [lead.wording for lead in leads]
        return leads

    def _swaps(self, parents: Iterable[Wording], least: float) -> list[_Lead]:
        """The parents' rivals, supposing that the words that they keep will score the same."""
        leads = []
        for parent in parents:
            before = self._tokens(parent)
            steps = self._scorer.steps(before, ends=True)
            for wording in parent.swaps(self._lexicon.slots):
                if wording in self._listed or wording in self._mended:
                    continue
                tokens = self._tokens(wording)
                # The token after a swapped word is not kept: it says whether that word has ended.
                kept = len(commonprefix([before[::-1], tokens[::-1]])) - 1
                kept = min(kept, len(self._scorer.unknown(tokens)) - 1)
                hope = self._most(wording) + sum(steps[len(steps) - kept :])
                if hope >= least:
                    leads.append(_Lead(hope, tokens, wording))
        return leads

    def _run(self, leads: list[_Lead]) -> None:
        steps: set[Tokens] = set()
        for lead in sorted(leads, key=lambda lead: -lead.hope):
            steps.update(self._scorer.unknown(lead.tokens))
            if len(steps) >= _STEPS_A_ROUND:
                break
        self._scorer.run(sorted(steps))

    def _record(self, leads: list[_Lead], scores: dict[Wording, float]) -> None:
        for lead in leads:
            if not self._scorer.unknown(lead.tokens):
                scores[lead.wording] = self._most(lead.wording)

    def _tokens(self, wording: Wording) -> Tokens:
        return self._tokenize(wording.spelled)

    def _most(self, wording: Wording) -> float:
        """The score of a wording that has been run, or the most that another could reach."""
        steps = self._scorer.steps(self._tokens(wording), ends=wording.is_whole)
        return sum(steps) + self._prior(wording.text)


def _prior(lexicon: Lexicon, heard: list[str], text: str) -> float:
    length = len(words_of(text))
    misfit = max(len(set(heard)) - 1 - length, length - len(heard) - 2, 0)
    return lexicon.bonus(text) - _LENGTH_COST * misfit


def _best(scores: dict[Wording, float]) -> list[Wording]:
    return [max(scores, key=scores.__getitem__)] if scores else []


def _pooled(scores: dict[Wording, float]) -> list[Hypothesis]:
    """Add up the spellings of each text, counting each once however it was reached."""
    spelled: dict[str, tuple[float, str]] = {}
    for wording, score in scores.items():
        key = wording.spelled.casefold().rstrip(".?!")
        if key not in spelled or wording.parts != wording.written:
            spelled[key] = (score, wording.text)
    texts = defaultdict(list)
    for score, text in spelled.values():
        texts[text].append(score)
    return [Hypothesis(text, float(np.logaddexp.reduce(each))) for text, each in texts.items()]
