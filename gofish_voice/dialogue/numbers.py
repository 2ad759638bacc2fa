"""Numbers as words, and back."""

from collections.abc import Sequence
from functools import cache, lru_cache

from .language import load

_MOST_DIGITS = 6


@cache
def _values() -> dict[str, int]:
    data = load("grammar")["numbers"]
    units = {word: value for value, word in enumerate(data["units"].split())}
    return units | {word: 20 + 10 * place for place, word in enumerate(data["tens"].split())}


def read_number(words: Sequence[str]) -> tuple[int, int] | None:
    """The number that `words` begin with, and how many words it takes."""
    if not words:
        return None
    if words[0].isascii() and words[0].isdigit():
        return (int(words[0]), 1) if len(words[0]) <= _MOST_DIGITS else None
    data, values = load("grammar")["numbers"], _values()
    if words[0] == data["hundred"]:
        value, used = 100, 1
    elif words[0] not in values:
        return None
    elif len(words) > 1 and words[1] == data["hundred"]:
        value, used = values[words[0]] * 100, 2
    else:
        value = values[words[0]]
        unit = values.get(words[1], 0) if len(words) > 1 and value >= 20 else 0
        return (value + unit, 2) if 0 < unit < 10 else (value, 1)
    joined = len(words) > used and words[used] == data["joiner"]
    rest = read_number(words[used + joined :])
    return (value + rest[0], used + joined + rest[1]) if rest and rest[0] < 100 else (value, used)


@lru_cache(maxsize=256)
def spell_number(number: int) -> str:
    """Words below a hundred, where they read best, and digits from there up."""
    names = {value: word for word, value in _values().items()}
    if number in names:
        return names[number]
    if 20 < number < 100:
        return f"{names[number - number % 10]}-{names[number % 10]}"
    return str(number)
