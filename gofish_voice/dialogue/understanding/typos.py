"""Words that are nearly ours: slips of the finger."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import jellyfish

from .grammar import Grammar

_SHORTEST, _LONGEST = 3, 30


class Repair(NamedTuple):
    word: str
    sure: bool


def repair(typed: str, important: Mapping[str, object], known: Grammar) -> Repair | None:
    """What was meant: a word of the grammar's, or of `important` (with what it names)."""
    if typed in known.short_forms:
        return Repair(known.short_forms[typed], True)
    if not _SHORTEST <= len(typed) <= _LONGEST:
        return None
    near = _one_edit_from(typed, important)
    if slips := [word for word in near if _is_slip(typed, word, known)]:
        # "nins" is near both "nine" and "nines", which agree; "tes" is near too much.
        return Repair(max(slips, key=len), len({important[word] for word in near}) == 1)
    # An added ending makes another word, not a typo: "Sam wants nines" is no ask.
    slips = [
        word
        for word in _one_edit_from(typed, known.mendable)
        if _is_slip(typed, word, known)
        and typed.removeprefix(word) not in known.endings
        and (len(typed) > _SHORTEST or len(word) <= len(typed))
    ]
    if slips:
        return Repair(max(slips, key=len), True)
    sound = jellyfish.metaphone(typed) if known.metaphone else ""
    alike = near or [
        word
        for word in important
        if sound[2:] and word[0] == typed[0] and abs(len(word) - len(typed)) <= 1
        if jellyfish.metaphone(word) == sound
    ]
    return Repair(max(alike, key=len), False) if alike and len(typed) > _SHORTEST else None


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
    return (
        _touch(typed[at], word[at], known)
        if len(typed) == len(word)
        else typed[at] == typed[at - 1]
    )


def _touch(one: str, other: str, known: Grammar) -> bool:
    if one not in known.keys or other not in known.keys:
        return one == other
    return all(abs(a - b) <= 1 for a, b in zip(known.keys[one], known.keys[other], strict=True))
