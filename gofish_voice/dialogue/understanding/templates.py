"""Sentence templates, grown into a tree of words: quick to build and quick to match."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from .words import Token, fold

T = TypeVar("T")

_PARTS = re.compile(r"[()\[\]|]|[^\s()\[\]|]+")

# Each step is a symbol, or a choice between more steps.
_Steps = tuple["str | list[_Steps]", ...]


def _choices(parts: Iterator[str]) -> list[_Steps]:
    choices: list[_Steps] = [()]
    for part in parts:
        if part in ")]":
            break
        if part == "|":
            choices.append(())
        elif part in "([":
            choices[-1] += (_choices(parts) + [()] * (part == "["),)
        else:
            choices[-1] += (part,)
    return choices


class _Node(Generic[T]):
    """What may follow some words. Branches grow on first use, as most are never walked."""

    def __init__(self, tails: list[tuple[_Steps, T]]) -> None:
        self._tails = tails

    @cached_property
    def meanings(self) -> list[T]:
        return [meaning for steps, meaning in _flattened(self._tails) if not steps]

    @cached_property
    def branches(self) -> dict[str, "_Node[T]"]:
        tails: dict[str, list[tuple[_Steps, T]]] = {}
        for steps, meaning in _flattened(self._tails):
            if steps:
                tails.setdefault(str(steps[0]), []).append((steps[1:], meaning))
        return {symbol: _Node(rest) for symbol, rest in tails.items()}


def _flattened(tails: Iterable[tuple[_Steps, T]]) -> Iterator[tuple[_Steps, T]]:
    """The same tails, with every choice at the front made."""
    for steps, meaning in tails:
        if steps and isinstance(steps[0], list):
            yield from _flattened((choice + steps[1:], meaning) for choice in steps[0])
        else:
            yield steps, meaning


class Found(NamedTuple, Generic[T]):
    start: int
    end: int
    meaning: T
    tokens: list[Token]

    @property
    def span(self) -> range:
        return range(self.start, self.end)

    @property
    def is_broken(self) -> bool:
        """Whether it runs over punctuation."""
        return any(token.after_stop for token in self.tokens[1:])


def longest(found: Iterable[Found[T]]) -> list[Found[T]]:
    """The longest matches that do not overlap. Of two as long, the first given wins."""
    chosen: list[Found[T]] = []
    for match in sorted(found, key=lambda each: -len(each.tokens)):
        if all(match.end <= other.start or other.end <= match.start for other in chosen):
            chosen.append(match)
    return chosen


class Matcher(Generic[T]):
    """Finds templates in a sentence. A token matches any one of its symbols."""

    def __init__(self, templates: Iterable[tuple[str, T]]) -> None:
        parts = [(_PARTS.findall(fold(template)), meaning) for template, meaning in templates]
        self.words = {part for each, _ in parts for part in each if part.isalpha()}
        self._root = _Node([((_choices(iter(each)),), meaning) for each, meaning in parts])

    def find(self, tokens: list[Token]) -> list[Found[T]]:
        """All matches, overlapping ones too, longest first."""
        found = []
        begun: list[tuple[int, _Node[T]]] = []
        firsts = self._root.branches.keys()
        for at, token in enumerate(tokens):
            if not begun and firsts.isdisjoint(token.symbols):
                continue
            stepping_over = begun if token.is_soft else []
            begun = [
                (start, node.branches[symbol])
                for start, node in (*begun, (at, self._root))
                for symbol in token.symbols
                if symbol in node.branches
            ]
            for start, node in begun:
                for meaning in node.meanings:
                    found.append(Found(start, at + 1, meaning, tokens[start : at + 1]))
            begun += stepping_over
        return sorted(found, key=lambda match: match.start - match.end)

    def covered(self, tokens: list[Token]) -> set[int]:
        return {position for match in self.find(tokens) for position in match.span}

    def whole(self, tokens: list[Token]) -> bool:
        """Whether matches and soft words are all that there is."""
        covered = self.covered(tokens)
        return bool(covered) and all(at in covered or t.is_soft for at, t in enumerate(tokens))

    def starts(self, tokens: list[Token]) -> set[int]:
        return {match.start for match in self.find(tokens)}


def symbols_in(templates: Iterable[str]) -> frozenset[str]:
    return frozenset(_PARTS.findall(fold(" ".join(templates))))
