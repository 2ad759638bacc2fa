"""Master's learned scorer: one hidden layer, small enough for plain Python."""

from collections.abc import Sequence
from operator import mul


class Network:
    def __init__(self, table: str) -> None:
        """`table` is in the form that the weights module describes."""
        rows = (map(float, paragraph.split()) for paragraph in table.split("\n\n"))
        self._units = [(output, bias, tuple(weights)) for output, bias, *weights in rows]

    def score(self, features: Sequence[float]) -> float:
        score = 0.0
        for output, bias, weights in self._units:
            if (level := sum(map(mul, weights, features), bias)) > 0:
                score += output * level
        return score
