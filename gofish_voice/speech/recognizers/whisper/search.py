"""Finds the vocabulary's best wordings of an utterance, and whatever comes close to them.

The search starts from Whisper's own transcript and the phrases, listed or pieced together, that
sound most like it. Each round is then one pass of the decoder, shared between swapping a word in
the leaders and reading a little further into every other phrase that could still catch up. Clear
speech rules out its rivals by their first token, so only doubtful speech pays for more rounds.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from .rivals import Lexicon, words_of
from .scorer import Scorer
from .spelling import Speller, Tokens
from .wording import Wording

_SEEDS = 2
_LEADERS = 3
_LIKELY_PHRASES = 5  # Their slots are the ones tried in the transcript.
_MOST_STRANGERS = 3  # A transcript with more unknown words than this is not worth mending.
_OPEN_ROUNDS = 5
_CLOSING_ROUNDS = 2  # These only try the leaders' rivals, so that no lead goes untested.
_STEPS_A_ROUND = 36
_LOOKAHEAD = 4  # tokens

# All of these are in nats.
_USUAL_STEP = -0.7  # What a token that has not been run is expected to score.
_BEAM = 5.0  # A wording that cannot come this close to the best phrase is dropped.
_HOPELESS = 10.0  # So is one this far behind the transcript.
# Whisper readily stops short or adds a name, so a wording pays for differing in length.
_MISSING_WORD = 1.25
_EXTRA_WORD = 0.5
_UNCLEAR = -3.0  # The score of a transcript that Whisper is not sure of.
_IN_REACH = 10.0
# The less sure the transcript, the more a listed phrase's bonus grows, up to a half.
_TRUST_A_NAT = 0.1
_MOST_TRUST = 0.5


class Findings(NamedTuple):
    """Scores by text, with "" for all that was dropped; whether to listen again, and for what."""

    scores: dict[str, float]
    doubtful: bool
    leaders: list[Wording]


class _Lead(NamedTuple):
    """Tokens worth running, and what their wording is likely to score."""

    hope: float
    tokens: Tokens
    wording: Wording


class Search:
    """One utterance's search."""

    def __init__(self, scorer: Scorer, speller: Speller, lexicon: Lexicon, transcript: str) -> None:
        self._scorer, self._lexicon, self._transcript = scorer, lexicon, transcript
        self._length = len(words_of(transcript))
        self._tokenize = cache(speller.tokens)
        self._prior = cache(partial(_prior, lexicon, self._length))
        self._own = Wording((transcript,), (transcript,))
        self._listed: dict[Wording, float] = {}
        self._mended: dict[Wording, float] = {}
        self._dropped: set[Wording] = set()
        self._frontier = lexicon.phrases()

    def findings(self, earlier: Iterable[Wording] = ()) -> Findings:
        """`earlier` are the leaders of another hearing of the same speech."""
        alike = self._lexicon.by_sound(self._transcript)
        expected = alike[0].slot_names if alike else ()
        pieced = self._lexicon.pieced_together(self._transcript, expected)
        seeds = [*alike[:_SEEDS], *pieced, *earlier]
        self._scorer.run([self._tokens(wording) for wording in (self._own, *seeds)])
        self._mended[self._own] = self._most(self._own)
        self._listed.update((wording, self._most(wording)) for wording in seeds)
        likely = (*alike[:_LIKELY_PHRASES], *pieced)
        self._explore({slot for phrase in likely for slot in phrase.slot_names})

        own = self._mended[self._own]
        clarity = own - self._prior(self._own.text)
        trust = min(-clarity * _TRUST_A_NAT, _MOST_TRUST)
        listed = {w: s + trust * self._lexicon.bonus(w.text) for w, s in self._listed.items()}
        in_reach = any(score > own - _IN_REACH for score in listed.values())
        clearest = max([clarity, *(s - self._prior(w.text) for w, s in self._listed.items())])
        doubtful = self._length > 1 and clearest < _UNCLEAR and in_reach
        scores = _pooled(self._mended | listed) | {"": self._least()}
        return Findings(scores, doubtful, _leaders(self._listed))

    def _explore(self, slots: set[str]) -> None:
        strangers = self._lexicon.strangers(self._transcript)
        if self._length < 2 or strangers > _MOST_STRANGERS or self._lexicon.open_ended:
            slots = set()
        for number in range(_OPEN_ROUNDS + _CLOSING_ROUNDS):
            least = self._least()
            leads = self._advance(least) if number <= _OPEN_ROUNDS else []
            leads = leads if number < _OPEN_ROUNDS else []
            rivals = self._swaps(_leaders(self._listed), least)
            mended = max(self._mended, key=self._mended.__getitem__)
            mends = self._swaps(self._lexicon.openings(mended.spelled, sorted(slots)), least)
            if not (leads or rivals or mends):
                return
            self._run([*leads, *rivals, *mends])
            self._record(rivals, self._listed)
            self._record(mends, self._mended)

    def _least(self) -> float:
        behind_phrases = (score - _BEAM for score in self._listed.values())
        return max([self._mended[self._own] - _HOPELESS, *behind_phrases])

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
                hope = most + _USUAL_STEP * (len(self._tokenize(wording.text)) - known)
                if hope >= least:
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
                if wording in self._dropped or wording in self._listed or wording in self._mended:
                    continue
                tokens, most = self._tokens(wording), self._most(wording)
                if most < least:
                    self._dropped.add(wording)
                    continue
                shared = _shared_ending(before, tokens)
                # The token after a swapped word is not kept: it says whether that word has ended.
                kept = min(shared, len(self._scorer.unknown(tokens))) - 1
                hope = most + sum(steps[len(steps) - kept :])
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


def _prior(lexicon: Lexicon, words_heard: int, text: str) -> float:
    missing = words_heard - len(words_of(text))
    return lexicon.bonus(text) - max(_MISSING_WORD * missing, _EXTRA_WORD * -missing)


def _shared_ending(one: Tokens, other: Tokens) -> int:
    same = [a == b for a, b in zip(reversed(one), reversed(other), strict=False)]
    return [*same, False].index(False)


def _leaders(scores: dict[Wording, float]) -> list[Wording]:
    """The best filling of each of the best few phrases."""
    best: dict[str, Wording] = {}
    for wording in sorted(scores, key=scores.__getitem__, reverse=True):
        best.setdefault(wording.template, wording)
    return list(best.values())[:_LEADERS]


def _pooled(scores: dict[Wording, float]) -> dict[str, float]:
    """Add up the spellings of each text, counting each once however it was reached."""
    reached = defaultdict(list)
    for wording in scores:
        reached[wording.spelled.casefold().rstrip(".?!")].append(wording)
    texts = defaultdict(list)
    for same in reached.values():
        # Of "9s" as transcribed and "9s" as a spelling of "nines", the word reads better.
        named = max(same, key=lambda wording: (wording.parts != wording.written, scores[wording]))
        texts[named.text].append(max(scores[wording] for wording in same))
    return {text: float(np.logaddexp.reduce(each)) for text, each in texts.items()}
