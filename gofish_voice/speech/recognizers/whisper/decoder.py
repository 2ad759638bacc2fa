"""Whisper's decoder in NumPy, run over a tree of texts at once.

CTranslate2 can score a given text, but it projects the audio afresh and runs every token for each
one, at about 35 ms a text. Rivals such as "any fives?" and "any nines?" differ in a word, so here
they share one tree: each token attends to its ancestors only, and a rival costs only the tokens
that are its own.
"""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count, takewhile

import numpy as np
from numpy.typing import NDArray

from .spelling import Tokens
from .weights import Weights

Array = NDArray[np.float32]

_HEAD_WIDTH = 64
# Tokens are numbered by frequency. The rest hold little probability and most of the work.
_COMMON_TOKENS = 12_000
_PARTS = ("self_attention", "attention", "ffn")

_helper = ThreadPoolExecutor(1, "whisper")


def product(x: Array, rows: Array) -> Array:
    """`x @ rows.T` on two cores.

    BLAS's own threads wait for each other by spinning, which on a busy machine made an utterance
    take seconds. These sleep instead.
    """
    half = len(rows) // 2
    other = _helper.submit(np.matmul, rows[half:], x.T)
    return np.concatenate([rows[:half] @ x.T, other.result()]).T


class _Linear:
    def __init__(self, weights: Weights, name: str) -> None:
        self._weight = weights.floats(f"{name}/weight")
        self._bias = weights.floats(f"{name}/bias")

    def __call__(self, x: Array) -> Array:
        y = product(x, self._weight)
        y += self._bias
        return y


class _Norm:
    def __init__(self, weights: Weights, name: str) -> None:
        self._gain = weights.floats(f"{name}/layer_norm/gamma")
        self._bias = weights.floats(f"{name}/layer_norm/beta")

    def __call__(self, x: Array) -> Array:
        x = x.copy()
        x -= x.mean(axis=1, keepdims=True)
        x /= np.sqrt((x * x).mean(axis=1, keepdims=True) + 1e-5)
        x *= self._gain
        x += self._bias
        return x


class _Block:
    """A third of a layer: a norm and its linear maps, in CTranslate2's order."""

    def __init__(self, weights: Weights, name: str) -> None:
        self.norm = _Norm(weights, name)
        self.linear = [_Linear(weights, part) for part in _numbered(weights, f"{name}/linear")]


class Decoder:
    """The weights, which every utterance shares."""

    def __init__(self, weights: Weights) -> None:
        self.layers = [
            tuple(_Block(weights, f"{name}/{part}") for part in _PARTS)
            for name in _numbered(weights, "decoder/layer", "ffn/linear_0/weight")
        ]
        self.norm = _Norm(weights, "decoder")
        self.positions = weights.floats("decoder/position_encodings/encodings")
        self._embeddings = weights.stored("decoder/embeddings/weight")
        self._scale = weights.scale("decoder/embeddings/weight")
        self.common = self.embed(range(_COMMON_TOKENS))

    def embed(self, tokens: Sequence[int]) -> Array:
        """The tokens' vectors. Whisper uses the same ones for its input and its output."""
        rows = np.asarray(tokens, np.intp)
        vectors: Array = self._embeddings[rows].astype(np.float32)
        vectors /= self._scale[rows]
        return vectors


class Tree:
    """The decoder's state after each of many token sequences, for one stretch of audio."""

    def __init__(self, decoder: Decoder, audio: Array) -> None:
        self.decoder = decoder
        self._audio = [_heads(cross.linear[1](audio), 2) for _, cross, _ in decoder.layers]
        self._past = [keys_values[:, :, :0] for keys_values in self._audio]
        self._lineage: dict[Tokens, list[int]] = {(): []}

    def grow(self, sequences: Iterable[Tokens]) -> dict[Tokens, Array]:
        """Run every prefix that is new, in one pass, and return the state after each."""
        known = len(self._lineage) - 1
        new: list[Tokens] = []
        for sequence in sequences:
            for prefix in (sequence[:end] for end in range(1, len(sequence) + 1)):
                if prefix not in self._lineage:
                    self._lineage[prefix] = [*self._lineage[prefix[:-1]], known + len(new)]
                    new.append(prefix)
        if not new:
            return {}
        mask = np.full((len(new), known + len(new)), -np.inf, np.float32)
        for row, prefix in zip(mask, new, strict=True):
            row[self._lineage[prefix]] = 0
        x = self.decoder.embed([prefix[-1] for prefix in new])
        x += self.decoder.positions[[len(prefix) - 1 for prefix in new]]
        for depth, (own, cross, feed) in enumerate(self.decoder.layers):
            projected = _heads(own.linear[0](own.norm(x)), 3)
            self._past[depth] = np.concatenate([self._past[depth], projected[1:]], axis=2)
            x += own.linear[1](_attend(projected[0], self._past[depth], mask))
            queries = _heads(cross.linear[0](cross.norm(x)), 1)[0]
            x += cross.linear[2](_attend(queries, self._audio[depth]))
            x += feed.linear[1](_gelu(feed.linear[0](feed.norm(x))))
        return dict(zip(new, self.decoder.norm(x), strict=True))


def _numbered(weights: Weights, stem: str, probe: str = "weight") -> list[str]:
    names = (f"{stem}_{number}" for number in count())
    return list(takewhile(lambda name: f"{name}/{probe}" in weights, names))


def _heads(x: Array, parts: int) -> Array:
    """From (token, features) to (part, head, token, width)."""
    return x.reshape(len(x), parts, -1, _HEAD_WIDTH).transpose(1, 2, 0, 3)


def _attend(queries: Array, keys_values: Array, mask: Array | None = None) -> Array:
    keys, values = keys_values
    weights = (queries * _HEAD_WIDTH**-0.5) @ keys.transpose(0, 2, 1)
    if mask is not None:
        weights += mask
    weights -= weights.max(axis=2, keepdims=True)
    np.exp(weights, out=weights)
    mixed: Array = (weights @ values) / weights.sum(axis=2, keepdims=True)
    return mixed.transpose(1, 0, 2).reshape(queries.shape[1], -1)


def _gelu(x: Array) -> Array:
    """The usual tanh approximation, since NumPy has no error function."""
    y: Array = 0.5 * x * (1 + np.tanh(x * (0.7978846 + 0.03567741 * x * x)))
    return y
