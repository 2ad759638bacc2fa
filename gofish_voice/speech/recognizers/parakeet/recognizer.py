"""The best recognizer: one pass of Parakeet's encoder, and a search through what it gives."""

from functools import cache, partial
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..recognition import (
    RATE,
    Array,
    Hypothesis,
    Recognition,
    Vocabulary,
    is_lone,
    loudness_of,
    pooled,
)
from ..tidying import tidy
from .network import FRAME, Network
from .search import Search
from .steering import Alphabet, Awaiting, Favouring

_WIDTH = 9.0  # nats
_AWAITED_WIDTH = 18.0
_MARGINS = FRAME, 2 * FRAME  # A word at the very start or end of the sound is often lost.
_SILENCE = 1e-4
_SPEECH_LEVEL, _BACKGROUND_LEVEL = 0.5, 0.1  # as shares of the whole sound's


class ParakeetRecognizer:
    frames_by = "parakeet-tdt-0.6b-v3"

    def __init__(self, folder: Path, threads: int) -> None:
        self._network = Network(folder, threads)
        self._alphabet = cache(partial(Alphabet, self._network.pieces))

    def recognize(self, samples: Array, vocabulary: Vocabulary) -> Recognition:
        if not (sound := tidy(samples)):
            return Recognition()
        samples = _with_margins(sound.samples)
        sounds, frames = self._network.encode(samples, vocabulary.language)
        alphabet = self._alphabet(vocabulary.letters)
        search = partial(Search, self._network, alphabet)
        paths = search(Favouring(vocabulary, alphabet), _WIDTH).run(sounds)
        ended = paths[0].ended * FRAME
        after_words = (len(samples) - _MARGINS[1] - ended) / RATE + sound.cut if ended else None
        if vocabulary.awaited and is_lone(paths[0].draft.written):
            paths += search(Awaiting(vocabulary, alphabet), _AWAITED_WIDTH).run(sounds)
        # Both searches may find one word, and each has already added up its spellings.
        found = pooled((Hypothesis(each.draft.written.strip(), each.score) for each in paths), max)
        return Recognition(found, frames, loudness_of(samples), after_words)

    def describe(self, samples: Array) -> Recognition:
        if not (sound := tidy(samples)):
            return Recognition()
        samples = _with_margins(sound.samples)
        return Recognition((), self._network.encode(samples)[1], loudness_of(samples))


def _with_margins(samples: Array) -> Array:
    """Of its own background. Silence would skew the levels that the model normalizes by."""
    samples = np.trim_zeros(samples, "f")
    stretches = sliding_window_view(samples, min(FRAME, len(samples)))[:: FRAME // 8]
    quietest = stretches[stretches.std(axis=1).argmin()]
    opening, least = (each.std() / samples.std() for each in (samples[: 2 * FRAME], quietest))
    if opening > _SPEECH_LEVEL and least > _BACKGROUND_LEVEL:
        quietest = 0 * quietest  # It was cut close, and even its quietest part is speech.
    before, after = (np.resize(np.append(quietest, quietest[::-1]), size) for size in _MARGINS)
    joined = np.concatenate([before, samples, after])
    # The model never heard perfect silence.
    hiss = np.random.default_rng(0).normal(0, _SILENCE, len(joined))
    return np.asarray(joined + hiss, np.float32)
