"""Words that are nearly ours: slips of the finger, and names as a recognizer spells them."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import jellyfish
from rapidfuzz.distance import Indel

from ...language import Language
from ...language.phonetics import sound_of
from .grammar import Grammar

_SHORTEST, _LONGEST = 3, 30
# Likeness, from 0 to 1, is half by letters and half by sound.
_LIKE_A_NAME, _SURELY_A_NAME, _CLEAR_LEAD = 0.6, 0.7, 0.2
_SHORT_NAME = 4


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


def nearest_name(heard: str, names: Collection[str], language: Language) -> Repair | None:
    """It is sure only if it is very like one name, and much less like any other."""
    sound = sound_of(heard, language)

    def likeness(name: str) -> float:
        by_sound = Indel.normalized_similarity(sound, sound_of(name, language))
        return (by_sound + Indel.normalized_similarity(heard, name)) / 2

    (best, name), (second, _), *_ = [
        *sorted(zip(map(likeness, names), names, strict=True), reverse=True),
        (0, ""),
        (0, ""),
    ]
    # Many words are a little like a short name.
    least = _LIKE_A_NAME if len(name) > _SHORT_NAME else _SURELY_A_NAME
    if best < least or len(heard) < _SHORTEST:
        return None
    return Repair(name, best >= _SURELY_A_NAME and best - second >= _CLEAR_LEAD)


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
