"""A linear classifier on a recognizer's frames, as more evidence about a lone word.

It knows noise in any language, and in English the ranks and the children's animals. A deck with
any other word is judged without its opinion of words.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors import safe_open

from ....dialogue import Context
from ....speech.recognizers.recognition import Array, Recognition, loud_span

_PARTS = 3


class Opinion(NamedTuple):
    """Log-probabilities: of noise, and of each of the deck's words if it knows them all."""

    noise: float = -np.inf
    words: Mapping[str, float] = {}


@dataclass(frozen=True, eq=False)
class Classifier:
    """`weights` has a row for each of `words`, then one for other speech and one for noise."""

    language: str
    frames_by: str
    words: tuple[str, ...]
    weights: Array

    @classmethod
    def load(cls, path: Path) -> "Classifier":
        with safe_open(path, "numpy") as file:
            about, weights = file.metadata(), file.get_tensor("weights").astype(np.float32)
        words = tuple(json.loads(about["words"]))
        return cls(about["language"], about["frames_by"], words, weights)

    def opinion(self, recognition: Recognition, context: Context) -> Opinion:
        logits = (self.weights * summary(recognition)).sum(axis=1)
        *of_words, _, noise = (logits - np.logaddexp.reduce(logits)).tolist()
        scores = dict(zip(self.words, of_words, strict=True))
        deck = {card.word for card in context.deck.cards}
        knows_them = self.language == context.language.code and deck <= set(scores)
        return Opinion(noise, {word: scores[word] for word in deck if knows_them})


def summary(recognition: Recognition) -> Array:
    """The mean of each third of the word, the maximum of all of it, and a constant."""
    loud = np.arange(len(recognition.loudness))[loud_span(recognition.loudness)]
    frames = recognition.frames[loud * len(recognition.frames) // len(recognition.loudness)]
    thirds = np.array_split(np.repeat(frames, _PARTS, axis=0), _PARTS)
    means = [third.mean(axis=0) for third in thirds]
    return np.concatenate([*means, frames.max(axis=0), [1]], dtype=np.float32)
