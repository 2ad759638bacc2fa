"""How likely Whisper finds each of many texts, for one stretch of audio.

Running a text also yields the odds of every other token at each of its steps. So a rival's first
differing token costs nothing to look up, and most rivals are ruled out without being run.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from math import log

import numpy as np

from .decoder import Array, Tree, product
from .spelling import Speller, Tokens

_LEAST = 1e-30


class Scorer:
    """Scores are log-probabilities, whatever the letter case and the choice of punctuation.

    With `repeats`, a text that starts over counts as having ended.
    """

    def __init__(self, speller: Speller, repeats: bool) -> None:
        self._repeats = repeats
        self._speller = speller
        #: After each text that has been run: from a token to its probability.
        self._after: dict[Tokens, Callable[[int], float]] = {}

    def unknown(self, text: Tokens) -> list[Tokens]:
        """The steps that running this text would add."""
        return [text[:end] for end in range(len(text) + 1) if text[:end] not in self._after]

    def steps(self, text: Tokens, ends: bool) -> list[float]:
        """Each token's score, as far as that is known. With `ends`, the speech must end there."""
        chances = []
        for end, token in enumerate(text):
            if not (chance := self._after.get(text[:end])):
                break
            chances.append(chance(token))
        if ends and text and len(chances) == len(text):
            chances[-1] *= self._ending(text)
            if text[-1] in self._speller.pauses:
                chances[-1] += self._ending(text[:-1])
        return [log(min(chance, 1) + _LEAST) for chance in chances]

    def _ending(self, text: Tokens) -> float:
        if text not in self._after:
            return 1.0
        return sum(map(self._after[text], (self._speller.end, *text[: self._repeats])))


class TranscriptScorer(Scorer):
    """Knows only the steps that writing the transcript took, and so costs nothing."""

    def __init__(
        self, speller: Speller, heard: Tokens, logits: Sequence[Array], repeats: bool
    ) -> None:
        super().__init__(speller, repeats)
        for end, step in enumerate(logits):
            odds = np.exp(step - step.max())
            self._after[heard[:end]] = cache(partial(_pooled, speller, odds / odds.sum()))


class TreeScorer(Scorer):
    """Runs any text. Probabilities are shared among the common tokens and those `heard`."""

    def __init__(
        self, tree: Tree, speller: Speller, prompt: Tokens, heard: Tokens, repeats: bool = False
    ) -> None:
        super().__init__(speller, repeats)
        decoder = tree.decoder
        self._tree = tree
        self._prompt = prompt
        rare = sorted(token for token in {speller.end, *heard} if token >= len(decoder.common))
        self._outputs = (decoder.common, decoder.embed(rare))
        self._vectors = cache(lambda token: decoder.embed(speller.alike(token)))

    def run(self, texts: Sequence[Tokens]) -> None:
        """Put the texts through the decoder, in one pass."""
        states = self._tree.grow(self._prompt + text for text in texts)
        start = len(self._prompt)
        new = {path[start:]: state for path, state in states.items() if len(path) >= start}
        if new:
            stacked = np.stack(list(new.values()))
            logits = np.concatenate(
                [product(stacked, vectors) for vectors in self._outputs], axis=1
            )
            highest = logits.max(axis=1)
            totals = highest + np.log(np.exp(logits - highest[:, None]).sum(axis=1))
            for text, state, total in zip(new, stacked, totals, strict=True):
                self._after[text] = cache(partial(_projected, self._vectors, state, total))


def _pooled(speller: Speller, probabilities: Array, token: int) -> float:
    return float(probabilities[list(speller.alike(token))].sum())


def _projected(vectors: Callable[[int], Array], state: Array, total: float, token: int) -> float:
    return float(np.exp(vectors(token) @ state - total).sum())
