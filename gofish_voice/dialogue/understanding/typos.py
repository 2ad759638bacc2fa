"""Words that are nearly ours: slips of the finger."""

import math
from collections.abc import Collection

import jellyfish

from .grammar import Grammar
from .numbers import read_number
from .vocabulary import Vocabulary
from .words import Token

_SHORTEST, _LONGEST = 3, 30
_TOUCHING = 1.5  # In keys.


def repair(typed: str, table: Vocabulary, known: Grammar) -> Token:
    """The name, card or word of the grammar that was meant, or else the word as it is."""
    if typed in table.words or typed in known["not_typos"] or read_number([typed], known.language):
        return Token(typed)
    if not _SHORTEST <= len(typed) <= _LONGEST:
        return Token(known.typing["short_forms"].get(typed, typed))
    near = _one_edit_from(typed, table.usual)
    if slips := [word for word in near if _is_slip(typed, word, known)]:
        # "nins" is near both "nine" and "nines", which agree; "tes" is near too much.
        return Token(max(slips, key=len), sure=len({table.usual[word] for word in near}) == 1)
    # An added ending makes another word, not a typo: "Sam wants nines" is no ask.
    slips = [
        word
        for word in _one_edit_from(typed, known["mendable"])
        if _is_slip(typed, word, known)
        and typed.removeprefix(word) not in known["endings"]
        and (len(typed) > _SHORTEST or len(word) <= len(typed))
    ]
    if slips:
        return Token(max(slips, key=len))
    sound = jellyfish.metaphone(typed) if known.typing["metaphone"] else ""
    alike = near or [
        word
        for word in table.usual
        if sound[2:] and word[0] == typed[0] and abs(len(word) - len(typed)) <= 1
        if jellyfish.metaphone(word) == sound
    ]
    is_likely = alike and len(typed) > _SHORTEST
    return Token(max(alike, key=len), sure=False) if is_likely else Token(typed)


def _one_edit_from(typed: str, words: Collection[str]) -> list[str]:
    return sorted(
        word
        for word in words
        if word[0] in typed[:2]
        and len(word) >= _SHORTEST
        and abs(len(word) - len(typed)) <= 1
        and jellyfish.damerau_levenshtein_distance(typed, word) == 1
    )


def _is_slip(typed: str, word: str, known: Grammar) -> bool:
    """For words one edit apart: letters swapped, dropped or doubled, or a neighbouring key hit."""
    if sorted(typed) == sorted(word):
        return True
    if typed[0] != word[0]:
        return False
    if len(typed) < len(word):
        return True
    at = next((i for i, letter in enumerate(word) if letter != typed[i]), len(word))
    if len(typed) > len(word):
        return typed[at] == typed[at - 1]
    # Each row of keys starts half a key further right.
    keys = {
        key: (x + y / 2, y)
        for y, row in enumerate(known.typing["keyboard"])
        for x, key in enumerate(row)
        if key in (typed[at], word[at])
    }
    return len(keys) == 2 and math.dist(*keys.values()) < _TOUCHING
