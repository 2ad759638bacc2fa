"""One saying of a word as the recognizer's features, and how like a player's own takes it is.

Takes are matched by dynamic time warping, which never looks at spelling: any consistent sound can
stand for a word.
"""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import log
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ....speech.recognizers.recognition import FRAME_SECONDS, Recognition, Recognizer, loud_span
from ....storage.voice_prints import TAKES_NEEDED, Take
from .calibration import probabilities

Array = NDArray[np.float32]

_SHORTEST = round(0.08 / FRAME_SECONDS)
_LONGEST = round(2.5 / FRAME_SECONDS)
_LEAST_SWELL = 4  # times the power
_MARGIN = 2  # frames
_NEAREST = 2  # takes
_SAME = 0.02  # Copies of one recording are no closer than this.


class Prints:
    """Matches sounds with voice prints, by the frames of one recognizer."""

    def __init__(self, describer: Recognizer) -> None:
        self._describer = describer
        fitted = json.loads((Path(__file__).with_name("calibrations") / "prints.json").read_bytes())
        self._weights = fitted.get(describer.frames_by.partition("-")[0], fitted["whisper"])

    def take(self, samples: Array) -> Take | None:
        return take_of(self._describer.describe(samples), self._describer.frames_by)

    def matches(self, take: Take, takes: Mapping[str, Sequence[Take]]) -> dict[str, float]:
        """The probability that the take is each of the words."""
        alike = likenesses(take, takes)
        return dict(zip(alike, probabilities(self._weights, list(alike.values())), strict=True))


def take_of(recognition: Recognition, model: str) -> Take | None:
    """None if it is too short, too long or too steady for a word."""
    span = loud_span(recognition.loudness)
    if not _SHORTEST <= span.stop - span.start <= _LONGEST:
        return None
    if recognition.loudness.max() < _LEAST_SWELL * recognition.loudness.min():
        return None
    frames = recognition.frames[max(span.start - _MARGIN, 0) : span.stop + _MARGIN]
    small = np.rint(frames * 127 / (np.abs(frames).max(axis=1, keepdims=True) + 1e-9))
    return Take(model, frames.shape[1], small.astype(np.int8).tobytes())


def likenesses(take: Take, takes: Mapping[str, Sequence[Take]]) -> dict[str, dict[str, float]]:
    """Measures of the take against each word that has been said often enough."""
    maker = take.model, take.width
    comparable = {
        word: tuple(each for each in taught if (each.model, each.width) == maker)
        for word, taught in takes.items()
    }
    words = {word: taught for word, taught in comparable.items() if len(taught) >= TAKES_NEEDED}
    frames = _unit_frames(take)
    nearest = {word: _nearest(frames, taught) for word, taught in words.items()}
    measures = {}
    for word, taught in words.items():
        gap = nearest[word]
        others = [each for other, each in nearest.items() if other != word]
        measures[word] = {
            "constant": 1,
            "distance": gap,
            "spread of the takes": _spread(taught),
            # Backwards, it has the same voice and room, and is no longer the word.
            "distance backwards": _nearest(frames[::-1], taught),
            "lead over other words": float(np.mean(others)) - gap if others else 0,
            "only word": not others,
        }
    return measures


def _unit_frames(take: Take) -> Array:
    frames = np.frombuffer(take.features, np.int8).reshape(-1, take.width).astype(np.float32)
    frames /= np.linalg.norm(frames, axis=1, keepdims=True) + 1e-9
    return frames


@lru_cache(maxsize=64)
def _spread(takes: tuple[Take, ...]) -> float:
    """How far a take usually is from the others."""
    others = (takes[:at] + takes[at + 1 :] for at in range(len(takes)))
    gaps = list(map(_nearest, map(_unit_frames, takes), others))
    return float(np.median(gaps))


def _nearest(frames: Array, takes: Sequence[Take]) -> float:
    """The logarithm of the distance to the nearest few."""
    gaps = sorted(_warped(1 - frames @ _unit_frames(take).T) for take in takes)
    return log(sum(gaps[:_NEAREST]) / _NEAREST + _SAME)


def _warped(costs: Array) -> float:
    """The mean cost along the cheapest path from corner to corner."""
    costs = costs if len(costs) <= costs.shape[1] else costs.T
    running = np.cumsum(costs, axis=1)
    cheapest = running[0] + costs[0, 0]
    for row, along in zip(costs[1:], running[1:], strict=True):
        entered = cheapest + row
        entered[1:] = np.minimum(entered[1:], cheapest[:-1] + 2 * row[1:])
        cheapest = along + np.minimum.accumulate(entered - along)
    return float(cheapest[-1]) / sum(costs.shape)
