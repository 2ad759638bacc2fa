"""Finds the vocabulary's best wordings of an utterance, and whatever comes close to them.

The search starts from Whisper's own transcript and the phrases, listed or pieced together, that
sound most like it. Each round is then one pass of the decoder, shared between swapping a word in
the leaders and reading a little further into every other phrase that could still catch up. Clear
speech rules out its rivals by their first token, so only doubtful speech pays for more rounds.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from ..recognition import Outrun
from .candidate import Candidate
from .rivals import Lexicon, words_of
from .scorer import Scorer, TreeScorer
from .spelling import Speller, Tokens

_SEEDS = 2
_LEADERS = 3
_LIKELY_PHRASES = 5  # Their slots are the ones tried in the transcript.
_MOST_STRANGERS = 3  # A transcript with more unknown words than this is not worth mending.
_OPEN_ROUNDS = 5
_CLOSING_ROUNDS = 2  # These only try the leaders' rivals, so that no lead goes untested.
_STEPS_A_ROUND = 36
_LOOKAHEAD = 4  # tokens
_HEARD_AGAIN = 20  # spellings

# All of these are in nats.
_USUAL_STEP = -0.7  # What a token that has not been run is expected to score.
_BEAM = 5.0  # A candidate that cannot come this close to the best phrase is dropped.
_HOPELESS = 10.0  # So is one this far behind the transcript.
_LONE_WORD_REACH = 4.0  # A word on its own is kept for longer: it often trails an everyday one.
_CLEAR = -2.0  # A transcript that scores this much, and leads its rivals by as much, is plain.
_CLEAR_WORD = -0.5
_CLEAR_STEP = -0.8
# Whisper readily stops short or adds a name, so a wording pays for differing in length.
_MISSING_WORD = 1.25
_EXTRA_WORD = 0.5
_UNCLEAR = -3.0  # The score of a transcript that Whisper is not sure of.
_IN_REACH = 10.0
# The less sure the transcript, the more a listed phrase's bonus grows, up to a half.
_TRUST_A_NAT = 0.1
_MOST_TRUST = 0.5

_S = TypeVar("_S", bound=Scorer)


class Findings(NamedTuple):
    """Scores by text, with "" for all that was dropped; whether to listen again, and for what."""

    scores: dict[str, float]
    doubtful: bool
    leaders: list[Candidate]
    shortlist: list[Candidate]


class _Lead(NamedTuple):
    """Tokens worth running, and what their wording is likely to score."""

    hope: float
    tokens: Tokens
    candidate: Candidate


class _Rivalry(Generic[_S]):
    """A transcript, and how its rivals fare against it."""

    def __init__(self, scorer: _S, speller: Speller, lexicon: Lexicon, transcript: str) -> None:
        self._scorer, self._lexicon, self._transcript = scorer, lexicon, transcript
        self._length = len(words_of(transcript))
        joined = lexicon.orthography.joined
        self._tokenize = tokenize = cache(lambda text: speller.tokens(joined(text)))
        self._tokens = cache(lambda candidate: tokenize(candidate.spelled))
        self._prior = cache(partial(_prior, lexicon, self._length))
        self._own = Candidate((transcript,), (transcript,))
        self._listed: dict[Candidate, float] = {}
        self._mended: dict[Candidate, float] = {}
        self._dropped: set[Candidate] = set()

    def _swaps(self, parents: Iterable[Candidate], least: float) -> list[_Lead]:
        """The parents' rivals, supposing that the words that they keep will score the same."""
        leads = []
        for parent in parents:
            before = self._tokens(parent)
            steps = self._scorer.steps(before, ends=True)
            for candidate in parent.swaps(self._lexicon.fillers):
                if (
                    candidate in self._dropped
                    or candidate in self._listed
                    or candidate in self._mended
                ):
                    continue
                tokens, most = self._tokens(candidate), self._most(candidate)
                if most < least:
                    self._dropped.add(candidate)
                    continue
                shared = _shared_ending(before, tokens)
                # The token after a swapped word is not kept: it says whether that word has ended.
                kept = min(shared, len(self._scorer.unknown(tokens))) - 1
                hope = most + sum(steps[len(steps) - kept :])
                if hope >= least:
                    leads.append(_Lead(hope, tokens, candidate))
        return leads

    def _most(self, candidate: Candidate) -> float:
        """The score of a wording that has been run, or the most that another could reach."""
        steps = self._scorer.steps(self._tokens(candidate), ends=candidate.is_whole)
        return sum(steps) + self._prior(candidate.text)


class Glance(_Rivalry[Scorer]):
    """The short way, for a phrase that Whisper wrote down clearly. It runs nothing more."""

    def scores(self) -> dict[str, float] | None:
        """None if there is any doubt."""
        own, text, lone = self._most(self._own), self._transcript, self._length == 1
        if not text or own - self._prior(text) < (_CLEAR_WORD if lone else _CLEAR):
            return None
        if self._scorer.unknown(self._tokens(self._own)) or not self._lexicon.is_listed(text):
            return None
        # A doubtful step may be where a name was skipped.
        if min(self._scorer.steps(self._tokens(self._own), ends=True)) < _CLEAR_STEP:
            return None
        least = own - _BEAM - _LONE_WORD_REACH * lone
        rivals = self._swaps(self._lexicon.openings(text, self._lexicon.slots), least)
        scores = _pooled({self._own: own} | {lead.candidate: lead.hope for lead in rivals})
        best = max(scores, key=scores.__getitem__)
        # "5" is scored as the start of "5s", and so cannot be ruled out. It means the same.
        stems = self._lexicon.orthography.without_plurals
        close = (each for each, score in scores.items() if score > scores[best] + _CLEAR)
        return None if len(set(map(stems, close))) > 1 else scores | {"": own - _BEAM}


class Search(_Rivalry[TreeScorer]):
    """One utterance's search."""

    def rescored(self, candidates: list[Candidate]) -> dict[str, float]:
        """Only these, which another hearing of the same speech found."""
        self._scorer.run([self._tokens(candidate) for candidate in candidates])
        return _pooled({candidate: self._most(candidate) for candidate in candidates})

    def findings(self, outrun: Outrun, earlier: Iterable[Candidate] = ()) -> Findings:
        """`earlier` are the leaders of another hearing of the same speech."""
        self._frontier = list(self._lexicon.phrases)
        alike = self._lexicon.by_sound(self._transcript)
        expected = alike[0].slot_names if alike else ()
        pieced = self._lexicon.pieced_together(self._transcript, expected)
        seeds = [*alike[:_SEEDS], *pieced, *earlier]
        self._scorer.run([self._tokens(candidate) for candidate in (self._own, *seeds)])
        self._mended[self._own] = self._most(self._own)
        self._listed.update((candidate, self._most(candidate)) for candidate in seeds)
        likely = (*alike[:_LIKELY_PHRASES], *pieced)
        self._explore({slot for phrase in likely for slot in phrase.slot_names}, outrun)

        own = self._mended[self._own]
        clarity = own - self._prior(self._own.text)
        trust = min(-clarity * _TRUST_A_NAT, _MOST_TRUST)
        listed = {w: s + trust * self._lexicon.bonus(w.text) for w, s in self._listed.items()}
        in_reach = any(score > own - _IN_REACH for score in listed.values())
        clearest = max([clarity, *(s - self._prior(w.text) for w, s in self._listed.items())])
        doubtful = self._length > 1 and clearest < _UNCLEAR and in_reach
        scores = _pooled(self._mended | listed) | {"": self._least()}
        shortlist = sorted(listed, key=listed.__getitem__, reverse=True)[:_HEARD_AGAIN]
        return Findings(scores, doubtful, _leaders(self._listed), [self._own, *shortlist])

    def _explore(self, slots: set[str], outrun: Outrun) -> None:
        strangers = self._lexicon.strangers(self._transcript)
        if self._length < 2 or strangers > _MOST_STRANGERS or self._lexicon.vocabulary.open_ended:
            slots = set()
        for number in range(_OPEN_ROUNDS + _CLOSING_ROUNDS):
            if outrun():
                return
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
            candidate = waiting.pop()
            tokens, most = self._tokens(candidate), self._most(candidate)
            needed = least - _LONE_WORD_REACH * (candidate.is_one_slot and self._length <= 2)
            if most < needed:
                continue
            if unknown := self._scorer.unknown(tokens):
                known = len(tokens) - len(unknown)
                hope = most + _USUAL_STEP * (len(self._tokenize(candidate.text)) - known)
                if hope >= needed:
                    leads.append(_Lead(hope, tokens[: known + _LOOKAHEAD], candidate))
            elif candidate.is_whole:
                self._listed[candidate] = most
            else:
                waiting += candidate.swaps(self._lexicon.fillers)
        self._frontier = [lead.candidate for lead in leads]
        return leads

    def _run(self, leads: list[_Lead]) -> None:
        steps: set[Tokens] = set()
        for lead in sorted(leads, key=lambda lead: -lead.hope):
            steps.update(self._scorer.unknown(lead.tokens))
            if len(steps) >= _STEPS_A_ROUND:
                break
        self._scorer.run(sorted(steps))

    def _record(self, leads: list[_Lead], scores: dict[Candidate, float]) -> None:
        for lead in leads:
            if not self._scorer.unknown(lead.tokens):
                scores[lead.candidate] = self._most(lead.candidate)


def _prior(lexicon: Lexicon, words_heard: int, text: str) -> float:
    missing = words_heard - len(words_of(text))
    return lexicon.bonus(text) - max(_MISSING_WORD * missing, _EXTRA_WORD * -missing)


def _shared_ending(one: Tokens, other: Tokens) -> int:
    same = [a == b for a, b in zip(reversed(one), reversed(other), strict=False)]
    return [*same, False].index(False)


def _leaders(scores: dict[Candidate, float]) -> list[Candidate]:
    """The best filling of each of the best few phrases."""
    best: dict[str, Candidate] = {}
    for candidate in sorted(scores, key=scores.__getitem__, reverse=True):
        best.setdefault(candidate.template, candidate)
    return list(best.values())[:_LEADERS]


def _pooled(scores: dict[Candidate, float]) -> dict[str, float]:
    """Add up the spellings of each text, counting each once however it was reached."""
    reached = defaultdict(list)
    for candidate in scores:
        reached[candidate.spelled.casefold().rstrip(".?!")].append(candidate)
    texts = defaultdict(list)
    for same in reached.values():
        # Of "9s" as transcribed and "9s" as a spelling of "nines", the word reads better.
        named = max(
            same, key=lambda candidate: (candidate.parts != candidate.written, scores[candidate])
        )
        texts[named.text].append(max(scores[candidate] for candidate in same))
    return {text: float(np.logaddexp.reduce(each)) for text, each in texts.items()}
