"""Steers Parakeet's search towards a table's words. A boost is never part of a score."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..recognition import Array, Vocabulary, as_heard

# In nats. A name may be spelt far from its sound, and the more so the longer it is.
_FAVOURED = 3.0
_NAME_LETTER = 1.5
_UNUSUAL = -2.5

Pieces = NDArray[np.int64]
_NO_PIECES: Pieces = np.zeros(0, np.int64)


class Alphabet:
    """The pieces that a language can use."""

    def __init__(self, pieces: Sequence[str], letters: str) -> None:
        self.written = [piece.replace("\N{LOWER ONE EIGHTH BLOCK}", " ") for piece in pieces]
        self.heard = [as_heard(piece) for piece in self.written]
        allowed = {*letters, *"0123456789 '-,.?!\N{INVERTED QUESTION MARK}"}
        usable = [set(piece.lower()) <= allowed for piece in self.written]
        self.bars = np.where([*usable, True], 0, -1e4).astype(np.float32)
        self.by_sound = defaultdict(list)
        for number in np.flatnonzero(usable).tolist():
            self.by_sound[self.heard[number]].append(number)
        self.marks = np.array(self.by_sound[""])


class Words:
    """Some words, and every way to spell them in pieces."""

    def __init__(self, words: Collection[str], alphabet: Alphabet) -> None:
        self.whole = {as_heard(word): word for word in words}
        #: For each beginning, the shortest word that has it.
        self.begun: dict[str, str] = {}
        onward: dict[str, set[int]] = defaultdict(set)
        for word in sorted(self.whole, key=len, reverse=True):
            spaced = f" {word}"
            for start in range(len(spaced)):
                self.begun[word[:start]] = word
                for end in range(start + 1, len(spaced) + 1):
                    onward[spaced[:start]].update(alphabet.by_sound.get(spaced[start:end], ()))
        self._onward = {begun: np.array(sorted(each), np.int64) for begun, each in onward.items()}

    def after(self, heard: str) -> Pieces:
        """The pieces that carry a word on. `heard` is empty, or a space and what has been begun."""
        return self._onward.get(heard, _NO_PIECES)


_words = lru_cache(maxsize=16)(Words)


class Favouring:
    """Anything can be written, but the table's words go first."""

    def __init__(self, vocabulary: Vocabulary, alphabet: Alphabet) -> None:
        self._favoured = _words(vocabulary.favoured, alphabet)
        self._usual = _words(vocabulary.usual, alphabet)

    def choices(self, heard: str, scores: Array, least: float) -> list[tuple[Pieces, int]]:
        """Groups of pieces that may come next, and how many of each to try."""
        begun = heard[heard.rfind(" ") :]
        ours = (
            words.after(start) for words in (self._favoured, self._usual) for start in ("", begun)
        )
        return [(np.flatnonzero(scores[:-1] > least), 3), *((each, 2) for each in ours)]

    def boost(self, heard: str, ended: bool = False) -> float:
        *said, begun = f"{heard} ".split(" ") if ended else heard.split(" ")
        total = sum(map(self._of_word, set(said)))
        if begun in said or not begun:
            return total
        # An unfinished word is lent part of its boost, or it would be dropped on the way.
        if word := self._favoured.begun.get(begun):
            return total + self._of_word(word) * len(begun) / len(word)
        return total + _UNUSUAL * (begun not in self._usual.begun)

    def _of_word(self, word: str) -> float:
        if written := self._favoured.whole.get(word):
            return max(_FAVOURED, _NAME_LETTER * len(word) * written[0].isupper())
        return _UNUSUAL * bool(word and word not in self._usual.whole)


class Awaiting:
    """Nothing can be written but one of the awaited words."""

    def __init__(self, vocabulary: Vocabulary, alphabet: Alphabet) -> None:
        self._awaited, self._marks = _words(vocabulary.awaited, alphabet), alphabet.marks

    def choices(self, heard: str, scores: Array, least: float) -> list[tuple[Pieces, int]]:
        return [(self._awaited.after(heard), 10), (self._marks, 1)]

    def boost(self, heard: str, ended: bool = False) -> float:
        return -np.inf if ended and heard.strip() not in self._awaited.whole else 0
