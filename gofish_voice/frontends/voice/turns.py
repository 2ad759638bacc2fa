"""Decides when a player has finished speaking, from what they have said so far.

Decoding starts at the first short pause, so most of the wait below passes while it runs. A move
waits out one breath, because "fives, no wait, eights" begins with a whole and sure ask. Where it
can be taken back it is played at once instead, and speech that resumes within that breath is
judged together with it, just as if the game had waited.
"""

import logging
from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import NamedTuple

import numpy as np

from ...dialogue import HARMLESS, AskFor, Command, Context, Expecting, Intent, Verb, understand
from ...speech.listening.segmenter import Utterance
from .hearing import Heard, Interpreter
from .judging import Clues
from .shared_interpreter import SharedInterpreter

_log = logging.getLogger(__name__)

BREATH_SECONDS = 0.45
_HEAD_START_SECONDS = 0.35
_LONE_HEAD_START_SECONDS = 0.15  # A lone word may well open a sentence, or a count.
_CLEAR_ENOUGH_TO_HURRY = 0.97  # The start of other talk is seldom taken for so clear an ask.
_HARMLESS_SECONDS = 0.2
_HESITATION_SECONDS = 0.8
_THINKING_SECONDS = 2.0
_LONGEST_RUN = 7
_SHORTEST_TALK_SECONDS = 0.3
_GAP_IN_TALK_SECONDS = 1.2  # A lone word so soon after other talk may be the end of it.
# A recognizer writes a word before its sound has ended, and a short pause comes with each offer.
_USUAL_AFTER_WORDS_SECONDS = 0.35
_ONSET_SECONDS = 0.1  # So little of a new word may go unwritten.


class Pace(NamedTuple):
    #: How many times the usual pauses are allowed.
    patience: float = 1.0
    #: An ask could be taken back freely, and a correction would be heard over the answer.
    may_hurry: bool = False


class Turn(NamedTuple):
    heard: Heard
    #: It stands in place of the ask that was played a moment ago.
    corrects: bool = False


class _Verdict(NamedTuple):
    utterance: Utterance
    context: Context
    heard: Heard
    #: For so many seconds after it, speech is more of the same utterance.
    open_for: float = 0.0


def patience(heard: Heard, context: Context) -> float:
    """How many seconds of quiet make `heard` final."""
    if heard.unfinished:
        return _THINKING_SECONDS
    if heard.intent is None or heard.decision == "ignore":
        return BREATH_SECONDS
    if heard.intent.verb in HARMLESS:
        return _HARMLESS_SECONDS
    if heard.intent.verb == Verb.UNDO:  # The ask that was meant often follows.
        return _HESITATION_SECONDS
    listing = context.expecting in (Expecting.NAMES, Expecting.OPPONENTS)
    return _HESITATION_SECONDS if listing or context.kids or _is_scrap(heard) else BREATH_SECONDS


class Judge:
    """Hand an instance to `Listener.poll`, and what that gives to `settle`."""

    def __init__(
        self,
        hearing: Interpreter | SharedInterpreter,
        context: Callable[[], Context],
        on_echo: Callable[[], None] = lambda: None,
        pace: Callable[[], Pace] = Pace,
        clues: Callable[[], Clues] = Clues,
        on_settled: Callable[[Heard], None] = lambda _: None,
    ) -> None:
        self._hearing = hearing
        self._context = context
        self._on_echo = on_echo
        self._pace = pace
        self._clues = clues
        self._on_settled = on_settled
        self.forget()

    def forget(self) -> None:
        """What follows comes from another microphone."""
        self._latest: _Verdict | None = None
        self._first_alike: _Verdict | None = None
        self._talk_ended = self._words_ended = -inf
        self._hurried: _Verdict | None = None
        self._last_ask: tuple[Utterance, Heard] | None = None

    def __call__(self, utterance: Utterance) -> tuple[Heard, float]:
        samples, context = utterance.samples, self._context()
        if before := self._before(utterance):
            samples, context = np.concatenate([before.utterance.samples, samples]), before.context
        heard = self._hearing.hear(samples, context, self._clues())
        if utterance.own_words and before:
            heard = heard if _names_another_move(heard, before.heard) else before.heard
        elif utterance.own_words:
            heard = self._unless_echo(heard, utterance.own_words, context)
        if self._runs_on(heard, utterance):
            heard = _doubted(heard) if heard.sure else _ignored(heard)
        elif heard.decision == "act" and utterance.cut_short:
            heard = _doubted(heard)
        pace = self._pace()
        wait = open_for = patience(heard, context) * pace.patience
        is_clear = _is_move(heard) and heard.chances[0].probability > _CLEAR_ENOUGH_TO_HURRY
        if pace.may_hurry and is_clear and not (heard.unfinished or before):
            wait -= _LONE_HEAD_START_SECONDS if _is_lone(heard) else _HEAD_START_SECONDS
        heard = self._unless_drowned(heard, utterance)
        self._latest = _Verdict(utterance, context, heard, open_for if wait < open_for else 0)
        wait -= self._wordless_seconds(self._latest)
        _log.info("Utterance %d, if %.2f s of quiet follow: %s", utterance.number, wait, heard)
        return heard, wait

    def settle(self, heard: Heard) -> Turn | None:
        """What the table should be told, now that the latest verdict is final."""
        assert self._latest
        self._on_settled(heard)
        utterance = self._latest.utterance
        # Halting talk comes a word at a time, so a lone word that follows other words is talk too.
        goes_on = utterance.began - self._words_ended < _GAP_IN_TALK_SECONDS
        if heard.decision == "ignore" and len(heard.text.split()) + goes_on > 1:
            self._words_ended = self._talk_ended = utterance.ended
        elif heard.decision != "ignore":
            self._words_ended = utterance.ended
        before = self._before(utterance)
        self._hurried = self._latest if self._latest.open_for else None
        if heard.decision == "ignore" or (before and heard.intent == before.heard.intent):
            return None
        return Turn(heard, corrects=before is not None)

    @property
    def correctable_until(self) -> float:
        """If the last turn was an ask that was played early, when its breath is over."""
        early = self._hurried
        return early.utterance.ended + early.open_for if early else -inf

    def _runs_on(self, heard: Heard, utterance: Utterance) -> bool:
        """Whether it may be the end of other talk, or a yes that came before its question."""
        if heard.intent and heard.intent.verb == Verb.YES:
            return utterance.began - self._words_ended < _GAP_IN_TALK_SECONDS
        is_soon = utterance.began - self._talk_ended < _GAP_IN_TALK_SECONDS
        return is_soon and (_is_scrap(heard) or (_is_lone(heard) and _is_move(heard)))

    def _wordless_seconds(self, latest: _Verdict) -> float:
        """Echo and noise after the last word, which count as quiet."""
        first = self._first_alike
        if not first or _wording(first) != _wording(latest):
            first = self._first_alike = latest
        return max(
            (latest.heard.after_words or 0) - _USUAL_AFTER_WORDS_SECONDS,
            latest.utterance.ended - first.utterance.ended - _ONSET_SECONDS,
            0,
        )

    def _before(self, utterance: Utterance) -> _Verdict | None:
        """The ask that was played early, if this is more of it."""
        return self._hurried if utterance.began < self.correctable_until else None

    def _unless_echo(self, heard: Heard, own_words: str, context: Context) -> Heard:
        """Sound that may be the game's own must be sure, and say something that it did not."""
        # "Stop" is always said over the game's voice, and does no harm if it was misheard.
        if heard.intent is None or not (heard.sure or heard.intent.verb == Verb.STOP):
            return _ignored(heard)
        if not _could_come_from(heard.intent, own_words, context):
            return heard
        self._on_echo()
        return _doubted(heard) if isinstance(heard.intent, AskFor) else _ignored(heard)

    def _unless_drowned(self, heard: Heard, utterance: Utterance) -> Heard:
        """An ask that ran straight into other talk is offered back, not lost and not played."""
        if _is_move(heard):
            self._last_ask = utterance, heard
        elif heard.decision == "ignore" and self._last_ask:
            said, ask = self._last_ask
            stood_apart = said.ended in utterance.pauses or not _is_lone(ask)
            talk = utterance.voiced_seconds > _SHORTEST_TALK_SECONDS
            if (said.number == utterance.number and stood_apart) or (
                talk and self._before(utterance)
            ):
                return _doubted(ask)
        return heard


def _wording(verdict: _Verdict) -> tuple[object, ...]:
    return verdict.utterance.number, verdict.heard.text, verdict.heard.decision


def _names_another_move(heard: Heard, ask: Heard) -> bool:
    """Whether sound that may be an echo of the answer to `ask` must be a player's."""
    if heard.intent is None or heard.intent.verb not in (Verb.ASK, Verb.UNDO):
        return False
    return replace(heard.intent, sure=True) != ask.intent


def _is_scrap(heard: Heard) -> bool:
    """A doubtful word or command, which may be a piece of something longer."""
    is_sentence = isinstance(heard.intent, AskFor) and heard.intent.in_sentence
    return heard.decision != "ignore" and not (heard.sure or is_sentence)


def _is_lone(heard: Heard) -> bool:
    return len(heard.text.split()) == 1


def _is_move(heard: Heard) -> bool:
    return heard.decision == "act" and isinstance(heard.intent, AskFor)


def _could_come_from(intent: Intent, own_words: str, context: Context) -> bool:
    """Whether any short run of the game's words means much the same as `intent`."""
    words = own_words.split()
    runs = (words[at : at + size] for size in range(1, _LONGEST_RUN) for at in range(len(words)))
    meanings = (understand(" ".join(run), context, spoken=True) for run in runs)
    return any(own and _gist(own) == _gist(intent) for own in meanings)


def _gist(intent: Intent) -> tuple[object, ...]:
    return intent.verb, intent.rank if isinstance(intent, AskFor | Command) else None


def _ignored(heard: Heard) -> Heard:
    return replace(heard, intent=None, decision="ignore", unfinished=False)


def _doubted(heard: Heard) -> Heard:
    intent = heard.intent and replace(heard.intent, sure=False)
    return replace(heard, intent=intent, decision="confirm")
