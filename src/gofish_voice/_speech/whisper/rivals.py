"""The wordings worth scoring: phrases that sound like the transcript, and their near misses."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import jellyfish

from ..recognition import SLOT, Vocabulary
from .spelling import spellings

_WORD = re.compile(r"\w+(?:'(?!s\b)\w+|-\w+)*")
_PAIR_ALIKE = 0.5  # The furthest that two of a transcript's words may be from one that joins them.


@dataclass(frozen=True, slots=True)
class Wording:
    """A sentence as `parts`, of which those listed in `slots` may be swapped for rivals.

    `written` is `parts` as Whisper might spell them.
    """

    parts: tuple[str, ...]
    written: tuple[str, ...]
    slots: tuple[tuple[int, str], ...] = ()

    @property
    def text(self) -> str:
        return _sentence(self.parts)

    @property
    def spelled(self) -> str:
        return _sentence(self.written)

    def swaps(self, slots: Mapping[str, Sequence[str]]) -> Iterator["Wording"]:
        """Every wording that differs from this one in a single slot."""
        for at, slot in self.slots:
            for word in slots[slot]:
                parts = (*self.parts[:at], word, *self.parts[at + 1 :])
                for spelling in spellings(word):
                    written = (*self.written[:at], spelling, *self.written[at + 1 :])
                    yield Wording(parts, written, self.slots)


class Lexicon:
    """A vocabulary's words, and the wordings that it suggests for a transcript."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.phrases, self.slots = vocabulary.phrases, vocabulary.slots
        self.open_ended = vocabulary.open_ended
        self.fillers = {
            spelling: word
            for words in self.slots.values()
            for word in words
            for spelling in spellings(word)
        }
        self._carriers = set(words_of(SLOT.sub("", " ".join(self.phrases))))
        self._slot_words = set(words_of(" ".join(self.fillers)))

    def count(self, text: str) -> tuple[int, int, int]:
        """How many of the text's words fill slots, belong to phrases, and are strangers."""
        words = words_of(text)
        filling = sum(word in self._slot_words for word in words)
        known = sum(word in self._slot_words or word in self._carriers for word in words)
        return filling, known - filling, len(words) - known

    def by_sound(self, transcript: str) -> list[Wording]:
        """Each phrase, filled with the words most like the transcript's; most alike first."""
        spans = [transcript[start:end] for start, end in _spans(transcript)] or [""]
        nearest = {
            slot: min(words, key=lambda word: min(_word_distance(span, word) for span in spans))
            for slot, words in self.slots.items()
        }
        wordings = []
        for phrase in self.phrases:
            pieces = SLOT.split(phrase)
            parts = tuple(nearest[piece] if at % 2 else piece for at, piece in enumerate(pieces))
            wordings.append(Wording(parts, parts, tuple(enumerate(pieces))[1::2]))
        return sorted(wordings, key=lambda wording: _distance(transcript, wording.text))

    def openings(self, text: str, slots: Collection[str]) -> list[Wording]:
        """The text with one place opened to `slots`, for wordings that no phrase lists.

        A place is a word that no phrase accounts for, or words that sound like a slot's.
        """
        found = []
        for start, end in _spans(text):
            heard = text[start:end]
            _, carriers, strangers = self.count(heard)
            alone = _WORD.fullmatch(heard)
            if alone and not carriers:
                fitting = list(slots)
            elif alone or strangers:
                fitting = [slot for slot in slots if self._sounds_like(heard, slot)]
            else:
                continue
            parts = (text[:start], heard, text[end:])
            found.append(Wording(parts, parts, tuple((1, slot) for slot in fitting)))
        return found

    def _sounds_like(self, heard: str, slot: str) -> bool:
        return any(_word_distance(heard, word) <= _PAIR_ALIKE for word in self.slots[slot])


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold().replace("'s", " "))


def _sentence(parts: tuple[str, ...]) -> str:
    text = "".join(parts)
    return text[:1].upper() + text[1:] + ("." if text[-1:].isalnum() else "")


def _spans(text: str) -> list[tuple[int, int]]:
    """Each word, with and without an 's, and each pair, since Whisper splits words new to it."""
    words = [match.span() for match in _WORD.finditer(text)]
    pairs = [(first[0], second[1]) for first, second in pairwise(words)]
    return [(start, end) for start, end in words + pairs if text[start - 1 : start] != "'"]


@lru_cache(maxsize=8192)
def _word_distance(heard: str, word: str) -> float:
    return min(_distance(heard, spelling) for spelling in spellings(word)[:2])


def _distance(one: str, other: str) -> float:
    """From 0 to 1: the mean of how far apart the letters are and how far the consonant sounds."""
    pairs = zip(_keys(one), _keys(other), strict=True)
    return sum(jellyfish.levenshtein_distance(a, b) / max(len(a), len(b), 1) for a, b in pairs) / 2


@lru_cache(maxsize=2048)
def _keys(text: str) -> tuple[str, str]:
    words = re.findall(r"\w+", text.casefold().replace("'", ""))
    return "".join(words), "".join(w if w[0].isdigit() else jellyfish.metaphone(w) for w in words)
