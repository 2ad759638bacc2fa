"""Cuts a sentence about the set-up into names, phrases, rules and words that are not understood."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from ..intents import HARMLESS, Verb
from .commands import changes_in
from .grammar import Grammar
from .templates import Found
from .tokens import symbols_of
from .vocabulary import Token


class Phrase(NamedTuple):
    kind: str
    tokens: list[Token]
    changes: Mapping[str, Any] = MappingProxyType({})

    @property
    def names(self) -> list[str]:
        return [token.person for token in self.tokens if token.person]

    @property
    def numbers(self) -> list[int]:
        numbers = (2 if "<two>" in token.kinds else token.number for token in self.tokens)
        return [number for number in numbers if number is not None]

    @property
    def after_stop(self) -> bool:
        return bool(self.tokens) and self.tokens[0].after_stop

    def has(self, kind: str) -> bool:
        return any(kind in token.kinds for token in self.tokens)

    def level(self, known: Grammar) -> str | None:
        return next(filter(None, (known.levels.get(token.word) for token in self.tokens)), None)


def phrases_of(tokens: list[Token], known: Grammar) -> list[Phrase]:
    """The longest phrases that neither overlap nor cross punctuation, and the words between."""
    symbols = symbols_of(tokens)
    found: list[tuple[Found[Any], str, dict[str, Any]]]
    found = [(each, each.meaning, {}) for each in known.table_phrases.find(symbols)]
    for cue in known.cues.find(symbols):
        changes = changes_in(cue, tokens)
        # Levels and teams have phrases of their own, which know whom they are about.
        if changes and "level" not in changes and changes.get("hands") != "team":
            kind = "rule" if cue.meaning.verb == Verb.CHANGE_RULES else "setting"
            found.append((cue, kind, changes))
        elif cue.meaning.verb in HARMLESS and not any(tokens[at].person for at in cue.span):
            found.append((cue, "filler", {}))  # "Can you hear me?" names nobody.
    found += [(each, "filler", {}) for each in known.softeners.find(symbols)]
    chosen: dict[int, Phrase] = {}
    covered: set[int] = set()
    for match, kind, changes in sorted(found, key=lambda each: -len(each[0].span)):
        span = tokens[match.start : match.end]
        is_name = not span[1:] and span[0].person
        if is_name or any(token.after_stop for token in span[1:]) or covered & {*match.span}:
            continue
        covered.update(match.span)
        if kind == "sound":
            changes = {"words": tokens[match.end :]}
            covered.update(range(match.end, len(tokens)))
        chosen[match.start] = Phrase(kind, span, changes)
    for at, token in enumerate(tokens):
        if at not in covered:
            kind = "filler" if token.word in known.table_fillers else "unknown"
            chosen[at] = Phrase("name" if token.person else kind, [token])
    return [chosen[at] for at in sorted(chosen)]
