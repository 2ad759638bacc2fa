"""Typed words that are nearly ours. A slip of the finger is trusted; any other likeness is not."""

from collections.abc import Collection
from typing import NamedTuple

import jellyfish

_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (y, x + y / 2) for y, row in enumerate(_KEY_ROWS) for x, key in enumerate(row)}
_SHORTEST, _LONGEST = 3, 30


class Repair(NamedTuple):
    word: str
    sure: bool


def repair(typed: str, important: Collection[str], ordinary: Collection[str]) -> Repair | None:
    """The word that was meant: a name or card from `important`, or else one from `ordinary`."""
    if not _SHORTEST <= len(typed) <= _LONGEST:
        return None
    near = _one_edit_from(typed, important)
    if slips := [word for word in near if _is_slip(typed, word)]:
        # "nins" is near both "nine" and "nines", which agree; "tes" is near too much.
        return Repair(max(slips, key=len), len({word[:3] for word in near}) == 1)
    # An added "s" or "d" makes another word, not a typo: "Sam wants nines" is no ask.
    slips = [
        word
        for word in _one_edit_from(typed, ordinary)
        if _is_slip(typed, word) and typed not in (word + "s", word + "d")
    ]
    if slips:
        return Repair(max(slips, key=len), True)
    sound = jellyfish.metaphone(typed)
    alike = near or [word for word in important if sound[2:] and jellyfish.metaphone(word) == sound]
    return Repair(max(alike, key=len), False) if alike else None


def _one_edit_from(typed: str, words: Collection[str]) -> list[str]:
    return sorted(
        word
        for word in words
        if word[0] in typed[:2]
        and len(word) >= _SHORTEST
        and abs(len(word) - len(typed)) <= 1
        and jellyfish.damerau_levenshtein_distance(typed, word) == 1
    )


def _is_slip(typed: str, word: str) -> bool:
    """For words one edit apart: letters swapped, dropped or doubled, or a neighbouring key hit."""
    if sorted(typed) == sorted(word):
        return True
    if typed[0] != word[0]:
        return False
    if len(typed) < len(word):
        return True
    at = next((i for i, letter in enumerate(word) if letter != typed[i]), len(word))
    return _touch(typed[at], word[at]) if len(typed) == len(word) else typed[at] == typed[at - 1]


def _touch(one: str, other: str) -> bool:
    if one not in _KEYS or other not in _KEYS:
        return one == other
    return all(abs(a - b) <= 1 for a, b in zip(_KEYS[one], _KEYS[other], strict=True))
