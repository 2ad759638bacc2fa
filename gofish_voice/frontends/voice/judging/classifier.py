"""A linear classifier on a recognizer's frames.

One tells speech from other sound. Another knows the ranks and the children's animals, as extra
evidence only: a deck with any other word is judged without it.
"""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import safe_open

from ....speech.recognizers.recognition import Recognition
from .takes import Array, loud_span

_PARTS = 3


@dataclass(frozen=True, eq=False)
class Classifier:
    """`weights` has a row for each of `words`, and a last one for any other sound.

    With no `language`, its one row is for speech of any kind.
    """

    language: str
    frames_by: str
    words: tuple[str, ...]
    weights: Array

    @classmethod
    def load(cls, path: Path) -> "Classifier":
        with safe_open(path, "numpy") as file:
            about, weights = file.metadata(), file.get_tensor("weights").astype(np.float32)
        return cls(
            about["language"], about["frames_by"], tuple(json.loads(about["words"])), weights
        )

    def __call__(self, recognition: Recognition) -> dict[str, float]:
        """Each word's log-probability."""
        logits = (self.weights * summary(recognition)).sum(axis=1)
        return dict(zip(self.words, (logits - np.logaddexp.reduce(logits)).tolist(), strict=False))


def summary(recognition: Recognition) -> Array:
    """The mean of each third of the word, the maximum of all of it, and a constant."""
    frames = recognition.frames[loud_span(recognition.loudness)]
    thirds = np.array_split(np.repeat(frames, _PARTS, axis=0), _PARTS)
    means = [third.mean(axis=0) for third in thirds]
    return np.concatenate([*means, frames.max(axis=0), [1]], dtype=np.float32)
