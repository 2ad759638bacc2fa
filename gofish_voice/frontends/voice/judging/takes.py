"""Voice prints: makes a take of a lone word, and finds which taught word it is most like.

A take is one saying of a word, as a recognizer's frames. Takes are matched by dynamic time warping,
which never looks at spelling, so any consistent sound can stand for a word.

A room changes the frames, and adds echo and noise at the ends. So frames are first projected onto
the directions that rooms change least, and a taught take may match any stretch of the new one. The
amounts of speech in the two are compared as well, or a sentence would match each word in it.
benchmarks/recognition/prints.py fits the projection and the weights.
"""

import json
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import log
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from ....speech.recognizers.recognition import (
    FRAME_SECONDS,
    Array,
    Recognition,
    Recognizer,
    loud_span,
)
from ....storage.voice_prints import TAKES_NEEDED, Take
from .calibration import FOLDER, probabilities

FITTED = FOLDER / "prints"

_SHORTEST = round(0.08 / FRAME_SECONDS)
_LONGEST = round(2.5 / FRAME_SECONDS)
_LEAST_SWELL = 4  # times the power
_MARGIN = 2  # frames
_NEAREST = 2  # takes
_SAME = 0.02  # Copies of one recording are no closer than this.
_USUAL_VARIATION = 0.25  # in the logarithm of a word's length
_COST_OF_STAYING, _COST_OF_SKIPPING = 0.1, 0.05


class Shape(NamedTuple):
    """A take made ready to compare: frames of length 1, and how many of them are speech."""

    frames: Array
    speech: int


class Prints:
    """Matches sounds with voice prints, by the frames of one recognizer."""

    def __init__(self, describer: Recognizer) -> None:
        self._describer, maker = describer, describer.frames_by
        weights = json.loads(FITTED.with_suffix(".json").read_bytes())["weights"]
        self._weights = weights.get(maker, weights["others"])
        self._projection = load_file(FITTED.with_suffix(".safetensors")).get(maker)

    def take(self, samples: Array) -> Take | None:
        return take_of(self._describer.describe(samples), self._describer.frames_by)

    def matches(self, take: Take, takes: Mapping[str, Sequence[Take]]) -> dict[str, float]:
        """The probability that the take is each word, among those with enough takes."""
        voice = {}
        for word, taught in takes.items():
            usable = [t for t in taught if (t.model, t.width) == (take.model, take.width)]
            if len(usable) >= TAKES_NEEDED:
                voice[word] = [shape_of(each, self._projection) for each in usable]
        found = measures(shape_of(take, self._projection), list(voice.values()))
        return dict(zip(voice, probabilities(self._weights, found), strict=True))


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


def shape_of(take: Take, projection: Array | None) -> Shape:
    """The projection's last row is an offset, and its last column is positive for speech."""
    frames = _unit(np.frombuffer(take.features, np.int8).reshape(-1, take.width).astype(np.float32))
    if projection is None:
        return Shape(frames, len(frames))
    projected = frames @ projection[:-1] + projection[-1]
    return Shape(_unit(projected[:, :-1]), int((projected[:, -1] > 0).sum()) + _MARGIN)


def measures(heard: Shape, words: Sequence[Sequence[Shape]]) -> list[dict[str, float]]:
    """For each word, from its takes. A room puts every word further off, so a lead counts too."""
    distances, found = [_distance(heard, taught) for taught in words], []
    for at, taught in enumerate(words):
        others = distances[:at] + distances[at + 1 :]
        longer = log(heard.speech / np.median([each.speech for each in taught]))
        found.append(
            {
                "constant": 1,
                "distance": distances[at],
                "distance between the takes": _distance(taught[-1], taught[:-1]),
                "other words": log(len(words)),
                "only word": not others,
                "lead": float(np.median(others)) - distances[at] if others else 0,
                "lead over the nearest": min(others, default=distances[at]) - distances[at],
                "sound too long": max(longer - _USUAL_VARIATION, 0),
            }
        )
    return found


def path_costs(taught: Array, heard: Array) -> Array:
    """For each taught frame and heard frame, the cost of the cheapest path that ends there.

    A path starts at any heard frame, and moves on by none, one or two for each taught frame.
    """
    costs = np.pad(1 - taught @ heard.T, ((0, 0), (2, 0)), constant_values=np.inf)
    for before, row in pairwise(costs):
        unevenly = np.minimum(before[2:] + _COST_OF_STAYING, before[:-2] + _COST_OF_SKIPPING)
        row[2:] += np.minimum(before[1:-1], unevenly)
    return costs[:, 2:]


def _distance(heard: Shape, taught: Sequence[Shape]) -> float:
    """The logarithm of the mean cost for a frame, over the nearest few takes."""
    costs = (path_costs(each.frames, heard.frames)[-1].min() / len(each.frames) for each in taught)
    return log(sum(sorted(costs)[:_NEAREST]) / _NEAREST + _SAME)


def _unit(frames: Array) -> Array:
    return np.asarray(frames / (np.linalg.norm(frames, axis=1, keepdims=True) + 1e-9))
