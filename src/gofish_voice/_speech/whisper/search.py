"""Finds the vocabulary's best wordings of an utterance, and whatever comes close to them.

The search starts from Whisper's own transcript and the phrases that sound most like it, and then
swaps one word at a time in the leaders. Each round is one pass of the decoder. Clear speech rules
out its rivals by their first token, so only doubtful speech pays for more rounds.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from os.path import commonprefix

import numpy as np

from ..recognition import Hypothesis
from .rivals import Lexicon, Wording
from .scorer import Scorer
from .spelling import Speller, Tokens

_NEAREST_PHRASES = 5
_ROUNDS = 3
_STEPS_A_ROUND = 70
_BEAM = 5.0  # A rival that cannot come within this many nats of the best phrase is not run.
_HOPELESS = 14.0  # Nor is one this far behind the transcript.
_MOST_STRANGERS = 3  # A transcript with more unknown words than this is not worth mending.
_SHORT = 2  # words

# Whisper expects everyday English, where "any knives" is far likelier than "any nines". These
# nats a word make up for that. A word on its own has no context to mislead Whisper.
_CARRIER_BONUS = 1.0
_SLOT_BONUS = 3.0


class Search:
    """One utterance's search. Scores include the vocabulary's bonus."""

    def __init__(self, scorer: Scorer, speller: Speller, lexicon: Lexicon) -> None:
        self._scorer, self._speller, self._lexicon = scorer, speller, lexicon
        self._scores: dict[Wording, float] = {}
        self._tokens = cache(self._tokenize)
        self._bonus = cache(self._count_bonus)

    def hypotheses(self, transcript: str) -> list[Hypothesis]:
        own = Wording((transcript,), (transcript,))
        phrases = self._lexicon.by_sound(transcript)
        listed, mended = phrases[:_NEAREST_PHRASES], [own]
        self._run([own, *listed])
        slots = sorted({slot for phrase in listed for _, slot in phrase.slots})
        # One misheard word says little about which word it was, so every one-word phrase is tried.
        short = len(transcript.split()) <= _SHORT
        words = [phrase for phrase in phrases if short and " " not in phrase.text]
        strangers = self._lexicon.count(transcript)[2]
        mendable = strangers <= _MOST_STRANGERS and not self._lexicon.open_ended
        for _ in range(_ROUNDS):
            listed.sort(key=self._scores.__getitem__, reverse=True)
            best_mended = max(mended, key=self._scores.__getitem__)
            rivals = self._hopes([*listed[:2], *words])
            openings = self._lexicon.openings(best_mended.spelled, slots) if mendable else []
            mends = self._hopes(openings)
            least = max([self._scores[own] - _HOPELESS, *(self._scores[w] - _BEAM for w in listed)])
            chosen = self._affordable(rivals | mends, least)
            if not chosen:
                break
            self._run(chosen)
            listed += [wording for wording in chosen if wording in rivals]
            mended += [wording for wording in chosen if wording in mends]
        return self._pooled()

    def _hopes(self, parents: Iterable[Wording]) -> dict[Wording, float]:
        """What the parents' rivals may score, supposing that the words they keep score the same."""
        hopes = {}
        for parent in parents:
            before = self._tokens(parent)
            steps = self._scorer.steps(before)
            for wording in (parent, *parent.swaps(self._lexicon.slots)):
                if wording not in self._scores:
                    tokens = self._tokens(wording)
                    known = self._scorer.steps(tokens)
                    # The token after a swapped word says whether that word has ended.
                    kept = len(commonprefix([before[::-1], tokens[::-1]])) - 1
                    rest = steps[len(before) - min(kept, len(tokens) - len(known)) :]
                    hopes[wording] = sum(known) + sum(rest) + self._bonus(wording.text)
        return hopes

    def _affordable(self, hopes: dict[Wording, float], least: float) -> list[Wording]:
        chosen: list[Wording] = []
        steps: set[Tokens] = set()
        for wording in sorted(hopes, key=hopes.__getitem__, reverse=True):
            steps |= self._scorer.unknown(self._tokens(wording))
            if len(steps) > _STEPS_A_ROUND or hopes[wording] < least:
                break
            chosen.append(wording)
        return chosen

    def _run(self, wordings: list[Wording]) -> None:
        self._scorer.run([self._tokens(wording) for wording in wordings])
        for wording in wordings:
            steps = self._scorer.steps(self._tokens(wording))
            self._scores[wording] = sum(steps) + self._bonus(wording.text)

    def _tokenize(self, wording: Wording) -> Tokens:
        return self._speller.tokens(wording.spelled)

    def _count_bonus(self, text: str) -> float:
        filling, carriers, strangers = self._lexicon.count(text)
        if filling + carriers + strangers == 1:
            return _CARRIER_BONUS * (not strangers)
        return _SLOT_BONUS * filling + _CARRIER_BONUS * carriers

    def _pooled(self) -> list[Hypothesis]:
        """Add up the spellings of each text, counting each once however it was reached."""
        spelled: dict[str, tuple[float, str]] = {}
        for wording, score in self._scores.items():
            key = wording.spelled.casefold().rstrip(".?!")
            if key not in spelled or wording.parts != wording.written:
                spelled[key] = (score, wording.text)
        scores = defaultdict(list)
        for score, text in spelled.values():
            scores[text].append(score)
        pooled = (Hypothesis(text, float(np.logaddexp.reduce(s))) for text, s in scores.items())
        return sorted(pooled, key=lambda hypothesis: -hypothesis.score)
