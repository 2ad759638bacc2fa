"""Reads numbers by looking them up among the language's own spellings."""

from collections.abc import Sequence
from functools import cache

from ...language import Language
from .words import name_key

_MOST_DIGITS = 6
_MOST_WORDS = 6


def read_number(
    words: Sequence[str], language: Language, in_sentence: bool = False
) -> tuple[int, int] | None:
    """The number that `words` begin with, and how many words it takes."""
    if words and words[0].isascii() and words[0].isdigit():
        return (int(words[0]), 1) if len(words[0]) <= _MOST_DIGITS else None
    # One word is mostly a name being checked at the start, which should not wait for the rest.
    values = _spellings(language, 999 if in_sentence or words[1:] else 100)
    starts = (tuple(words[:used]) for used in range(_MOST_WORDS, 0, -1))
    return next(((values[start], len(start)) for start in starts if start in values), None)


@cache
def _spellings(language: Language, highest: int) -> dict[tuple[str, ...], int]:
    spelled = {language.number_words(number): number for number in range(highest + 1)}
    for usual, also in language.entry("grammar.writing.numbers"):
        spelled |= {words.replace(usual, also): number for words, number in spelled.items()}
    return {name_key(words, language): number for words, number in spelled.items()}
