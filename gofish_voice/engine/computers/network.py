"""Master's learned scorer: one hidden layer, small enough for plain Python."""

import json
from collections.abc import Sequence
from functools import cache
from operator import mul
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights.json")  # written by benchmarks/master_tuning/tune.py


class Network:
    def __init__(self, rows: Sequence[Sequence[float]]) -> None:
        """A row is one hidden unit: its output weight, its bias, and a weight per feature."""
        self._units = [(output, bias, tuple(weights)) for output, bias, *weights in rows]

    def score(self, features: Sequence[float]) -> float:
        score = 0.0
        for output, bias, weights in self._units:
            if (level := sum(map(mul, weights, features), bias)) > 0:
                score += output * level
        return score


@cache
def load_network(name: str) -> Network:
    return Network(json.loads(WEIGHTS.read_bytes())[name])
