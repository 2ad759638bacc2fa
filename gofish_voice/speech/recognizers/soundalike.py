"""How alike two texts sound, and which chain of pieces sounds most like a transcript.

Numbers should be spelled out first.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from rapidfuzz.distance import Indel, Levenshtein
from rapidfuzz.process import cdist

from ...language.phonetics import Respellings, sound_of, without_accents

_LONGEST_PIECE = 24  # letters
_MOST_LETTERS = 80

_sound = lru_cache(maxsize=8192)(sound_of)


def distance(one: str, other: str, rules: Respellings) -> float:
    """From 0 to 1: the mean of how far apart the letters are and how far the sounds."""
    return sum(map(Levenshtein.normalized_distance, _keys(one, rules), _keys(other, rules))) / 2


def closest_chains(
    text: str, stages: Sequence[Sequence[str]], rules: Respellings
) -> set[tuple[int, ...]]:
    """Which piece of each stage to take, so that in a row they sound most like the text.

    A strict measure leaves out what it cannot match, and a lenient one fills it with a guess.
    """
    return {
        _closest_chain(text, stages, rules, by) for by in (Indel.distance, Levenshtein.distance)
    }


def _closest_chain(
    text: str, stages: Sequence[Sequence[str]], rules: Respellings, measure: Callable[..., int]
) -> tuple[int, ...]:
    """Cuts fall between letters, as Whisper misplaces gaps: "how about" becomes "halibut"."""
    letters = _keys(text, rules)[0][:_MOST_LETTERS]
    size = len(letters) + 1
    cuts = [(i, j) for i in range(size) for j in range(i, min(i + _LONGEST_PIECE + 1, size))]
    spans = [letters[start:end] for start, end in cuts]
    span_sounds = [_sound(span, rules) for span in spans]
    starts, ends = np.array(cuts).T
    cost_to = np.where(np.arange(size) == 0, 0, np.inf)
    steps = []
    for pieces in stages:
        spelled = [_keys(piece, rules)[0] for piece in pieces]
        costs = cdist(spelled, spans, scorer=measure)
        costs += cdist([_sound(each, rules) for each in spelled], span_sounds, scorer=measure)
        totals, chosen = np.full((size, size), np.inf), np.zeros((size, size), int)
        totals[starts, ends] = cost_to[starts] + costs.min(axis=0)
        chosen[starts, ends] = costs.argmin(axis=0)
        cost_to = totals.min(axis=0)
        steps.append((totals.argmin(axis=0), chosen))
    chain, end = [], size - 1
    for best_start, chosen in reversed(steps):
        chain.append(int(chosen[best_start[end], end]))
        end = best_start[end]
    return tuple(reversed(chain))


@lru_cache(maxsize=2048)
def _keys(text: str, rules: Respellings) -> tuple[str, str]:
    words = re.findall(r"\w+", text.casefold().replace("'", ""))
    sounds = (word if word[0].isdigit() else sound_of(word, rules) for word in words)
    return without_accents("".join(words)), "".join(sounds)
