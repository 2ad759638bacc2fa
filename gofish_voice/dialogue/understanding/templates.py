"""Sentence templates, expanded into a tree of words: quick to build and quick to match."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_PARTS = re.compile(r"[()\[\]|]|[^\s()\[\]|]+")
_END = ""


def expand(template: str) -> list[tuple[str, ...]]:
    """Every word sequence that a template stands for."""
    return _expand_group(iter(_PARTS.findall(template)))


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
            self.words.update(part for part in _PARTS.findall(template) if part.isalpha())
            for words in expand(template):
                node = self._tree
                for word in words:
                    node = node.setdefault(word, {})
                node.setdefault(_END, []).append(meaning)

    def find(self, symbols: Sequence[Sequence[str]]) -> list[Found[T]]:
        """All matches, overlapping ones too, longest first."""
        found = []
        for start in range(len(symbols)):
            nodes = [self._tree]
            for end in range(start, len(symbols)):
                nodes = [node[s] for node in nodes for s in symbols[end] if s in node]
                if not nodes:
                    break
                found += [Found(start, end + 1, m) for node in nodes for m in node.get(_END, ())]
        return sorted(found, key=lambda match: match.start - match.end)

    def covered(self, symbols: Sequence[Sequence[str]]) -> set[int]:
        return {position for match in self.find(symbols) for position in match.span}


def phrases(templates: Iterable[str]) -> Matcher[None]:
    return Matcher((template, None) for template in templates)
