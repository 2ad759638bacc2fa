"""How likely Whisper finds each of many texts, for one stretch of audio.

Running a text also yields the odds of every other token at each of its steps. So a rival's first
differing token costs nothing to look up, and most rivals are ruled out without being run.
"""

from collections.abc import Sequence
from functools import cache
from math import log

import numpy as np

from .decoder import Array, Tree, product
from .spelling import Speller, Tokens

_LEAST = 1e-30


class Scorer:
    """Scores are log-probabilities, whatever the letter case and the choice of punctuation."""

    def __init__(
        self, tree: Tree, speller: Speller, prompt: Tokens, heard: Tokens, repeats: bool = False
    ) -> None:
        """Probabilities are shared out among the common tokens and those that Whisper `heard`.

        With `repeats`, a text that starts over counts as having ended.
        """
        decoder = tree.decoder
        self._repeats = repeats
        self._speller = speller
        self._tree = tree
        self._prompt = prompt
        rare = sorted(token for token in {speller.end, *heard} if token >= len(decoder.common))
        self._outputs = (decoder.common, decoder.embed(rare))
        self._vectors = cache(lambda token: decoder.embed(speller.alike(token)))
        self._after: dict[Tokens, tuple[Array, float]] = {}
        self._chances: dict[Tokens, float] = {}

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
            self._after.update(zip(new, zip(stacked, totals, strict=True), strict=True))

    def unknown(self, text: Tokens) -> list[Tokens]:
        """The steps that running this text would add."""
        return [text[:end] for end in range(len(text) + 1) if text[:end] not in self._after]

    def steps(self, text: Tokens, ends: bool) -> list[float]:
        """Each token's score, as far as that is known. With `ends`, the speech must end there."""
        chances = []
        for end in range(1, len(text) + 1):
            if text[: end - 1] not in self._after:
                break
            chances.append(self._chance(text[:end]))
        if ends and text and len(chances) == len(text):
            chances[-1] *= self._ending(text)
            if text[-1] in self._speller.pauses:
                chances[-1] += self._ending(text[:-1])
        return [log(chance + _LEAST) for chance in chances]

    def _ending(self, text: Tokens) -> float:
        if text not in self._after:
            return 1.0
        endings = (self._speller.end, *text[: self._repeats])
        return sum(self._chance((*text, token)) for token in endings)

    def _chance(self, text: Tokens) -> float:
        """The probability of the last token, given those before it."""
        if text not in self._chances:
            state, total = self._after[text[:-1]]
            self._chances[text] = min(
                float(np.exp(self._vectors(text[-1]) @ state - total).sum()), 1
            )
        return self._chances[text]
