"""A recognizer's fitted weights. benchmarks/recognition/fit.py writes their files."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .classifier import Classifier

FOLDER = Path(__file__).with_name("calibrations")

Weights = Mapping[str, float]


@dataclass(frozen=True)
class Calibration:
    """`weights` are those of the measures that `evidence` takes."""

    weights: Weights
    classifier: Classifier | None = None

    @classmethod
    def load(cls, recognizer: str, frames_by: str) -> "Calibration":
        """A classifier is of use only with the model whose frames it was fitted to."""
        weights = json.loads((FOLDER / f"{recognizer}.json").read_bytes())["weights"]
        path = FOLDER / f"{recognizer}.safetensors"
        found = Classifier.load(path) if path.exists() else None
        return cls(weights, found if found and found.frames_by == frames_by else None)


def probabilities(weights: Weights, rivals: Sequence[Mapping[str, float]]) -> list[float]:
    """One for each rival, from its measures. What is left of 1 is for none of them.

    A measure with no weight raises KeyError: it was renamed or added, and needs a new fit.
    """
    logits = [sum(weights[name] * x for name, x in each.items()) for each in rivals]
    return [float(each) for each in np.exp(logits - np.logaddexp.reduce([0.0, *logits]))]
