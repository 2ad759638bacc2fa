"""Sentence templates, expanded into a tree of words: quick to build and quick to match."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from .words import fold

T = TypeVar("T")

_PARTS = re.compile(r"[()\[\]|]|[^\s()\[\]|]+")
_END = ""
# A word with this symbol may be stepped over inside a match: "talk [a bit] faster".
SOFT = "<soft>"


def expand(template: str) -> list[tuple[str, ...]]:
    """Every word sequence that a template stands for."""
    return _expand_group(iter(_PARTS.findall(fold(template))))


def _expand_group(parts: Iterator[str]) -> list[tuple[str, ...]]:
    finished: list[tuple[str, ...]] = []
    current: list[tuple[str, ...]] = [()]
    for part in parts:
        if part in ")]":
            break
        if part == "|":
            finished, current = finished + current, [()]
            continue
        endings: list[tuple[str, ...]] = _expand_group(parts) if part in "([" else [(part,)]
        if part == "[":
            endings.append(())
        current = [start + ending for start in current for ending in endings]
    return finished + current


@dataclass(frozen=True, slots=True)
class Found(Generic[T]):
    start: int
    end: int
    meaning: T

    @property
    def span(self) -> range:
        return range(self.start, self.end)


class Matcher(Generic[T]):
    """Finds templates in a sentence, given for each position the symbols that it can be."""

    def __init__(self, templates: Iterable[tuple[str, T]]) -> None:
        self._tree: dict[str, Any] = {}
        self.words: set[str] = set()
        for template, meaning in templates:
            self.words.update(filter(str.isalpha, _PARTS.findall(fold(template))))
            for words in expand(template):
                node = self._tree
                for word in words:
                    node = node.setdefault(word, {})
                node.setdefault(_END, []).append(meaning)

    def find(self, symbols: Sequence[Sequence[str]]) -> list[Found[T]]:
        """All matches, overlapping ones too, longest first."""
        found = []
        begun: list[tuple[int, dict[str, Any]]] = []
        for at, choices in enumerate(symbols):
            stepping_over = begun if SOFT in choices else []
            begun = [
                (start, node[symbol])
                for start, node in (*begun, (at, self._tree))
                for symbol in choices
                if symbol in node
            ]
            for start, node in begun:
                found += [Found(start, at + 1, meaning) for meaning in node.get(_END, ())]
            begun += stepping_over
        return sorted(found, key=lambda match: match.start - match.end)

    def covered(self, symbols: Sequence[Sequence[str]]) -> set[int]:
        return {position for match in self.find(symbols) for position in match.span}

    def whole(self, symbols: Sequence[Sequence[str]]) -> bool:
        """Whether matches and soft words are all that there is."""
        covered = self.covered(symbols)
        return bool(covered) and all(at in covered or SOFT in s for at, s in enumerate(symbols))

    def starts(self, symbols: Sequence[Sequence[str]]) -> set[int]:
        return {match.start for match in self.find(symbols)}


def symbols_in(templates: Iterable[str]) -> frozenset[str]:
    return frozenset(_PARTS.findall(fold(" ".join(templates))))


def phrases(templates: Iterable[str]) -> Matcher[None]:
    return Matcher((template, None) for template in templates)
