"""Decides when a player has finished speaking, from what they have said so far.

Decoding starts at the first short pause, so most of the wait below passes while it runs. A move
waits out one breath, because "fives, no wait, eights" begins with a whole and sure ask.
"""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...dialogue import HARMLESS, AskFor, Command, Context, Expecting, Intent, understand
from ...speech.audio.waveform import Samples
from ...speech.listening.segmenter import Utterance
from .hearing import Heard, Hearing, Stream

_log = logging.getLogger(__name__)

BREATH_SECONDS = 0.45
_HARMLESS_SECONDS = 0.2
_HESITATION_SECONDS = 0.8
_THINKING_SECONDS = 2.0
_LONGEST_RUN = 7


class _Decoding(NamedTuple):
    context: Context
    stream: Stream
    fed: Samples


def patience(heard: Heard, context: Context) -> float:
    """How many seconds of quiet make `heard` final."""
    if heard.unfinished:
        return _THINKING_SECONDS
    if heard.intent is None or heard.decision == "ignore":
        return BREATH_SECONDS
    if heard.intent.verb in HARMLESS:
        return _HARMLESS_SECONDS
    listing = context.expecting in (Expecting.NAMES, Expecting.OPPONENTS)
    return _HESITATION_SECONDS if listing or context.kids or not heard.sure else BREATH_SECONDS


class Judge:
    """Hand an instance, and its `follow`, to `Listener.understood`."""

    def __init__(
        self,
        hearing: Hearing,
        context: Callable[[], Context],
        on_echo: Callable[[], None] = lambda: None,
    ) -> None:
        self._hearing = hearing
        self._context = context
        self._on_echo = on_echo
        self._decoding: _Decoding | None = None
        self._last_ask: tuple[int, Heard] | None = None

    def __call__(self, utterance: Utterance) -> tuple[Heard, float]:
        decoding = self._caught_up(utterance.samples)
        heard = decoding.stream.heard()
        if utterance.own_words:
            heard = self._unless_echo(heard, utterance.own_words, decoding.context)
        if utterance.cut_short and heard.decision == "act":
            heard = _doubted(heard)
        wait = patience(heard, decoding.context)
        heard = self._unless_drowned(heard, utterance.number)
        _log.info("Utterance %d, final after %.2f s of quiet: %s", utterance.number, wait, heard)
        return heard, wait

    def follow(self, samples: Samples) -> None:
        self._caught_up(samples)

    def _caught_up(self, samples: Samples) -> _Decoding:
        """Feed the recognizer only what is new, if `samples` carry on from what it has."""
        context, decoding = self._context(), self._decoding
        if not (
            decoding
            and decoding.context == context
            and np.array_equal(decoding.fed, samples[: len(decoding.fed)])
        ):
            decoding = _Decoding(context, self._hearing.start(context), samples[:0])
        decoding.stream.feed(samples[len(decoding.fed) :])
        self._decoding = decoding._replace(fed=samples)
        return self._decoding

    def _unless_echo(self, heard: Heard, own_words: str, context: Context) -> Heard:
        """Sound that may be the game's own must be sure, and say something that it did not."""
        if heard.intent is None or not heard.sure:
            return _ignored(heard)
        if not _could_come_from(heard.intent, own_words, context):
            return heard
        self._on_echo()
        return _doubted(heard) if isinstance(heard.intent, AskFor) else _ignored(heard)

    def _unless_drowned(self, heard: Heard, number: int) -> Heard:
        """An ask that ran straight into other talk is offered back, not lost and not played."""
        if heard.decision == "act" and isinstance(heard.intent, AskFor):
            self._last_ask = number, heard
        elif heard.decision == "ignore" and self._last_ask and self._last_ask[0] == number:
            return _doubted(self._last_ask[1])
        return heard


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
    return replace(heard, sure=False, decision="confirm")
