"""Cuts a sentence about the set-up into names, phrases, rules and words that are not understood."""

from typing import Any, NamedTuple

from ..intents import HARMLESS, Changes, Verb
from .commands import changes_in
from .grammar import Grammar
from .templates import Found, longest
from .words import Token

_OF_A_LIST = {"name", "join", "lead", "filler", "only", "no", "rename"}


class Phrase(NamedTuple):
    kind: str
    tokens: list[Token]
    changes: Changes = ()

    @property
    def names(self) -> list[str]:
        return [token.person for token in self.tokens if token.person]

    @property
    def numbers(self) -> list[int]:
        numbers = (2 if "<two>" in token.kinds else token.number for token in self.tokens)
        return [number for number in numbers if number is not None]

    @property
    def amount(self) -> int:
        """Not every word for one is a number: the Spanish "una"."""
        return next(iter(self.numbers), 1)

    @property
    def after_stop(self) -> bool:
        return bool(self.tokens) and self.tokens[0].after_stop

    def has(self, kind: str) -> bool:
        return any(kind in token.kinds for token in self.tokens)

    def level(self, known: Grammar) -> str | None:
        return next(filter(None, (known.levels.get(token.word) for token in self.tokens)), None)


def phrases_of(tokens: list[Token], known: Grammar) -> list[Phrase]:
    """The longest phrases that neither overlap nor cross punctuation, and the words between."""
    found = [_as(each, each.meaning) for each in known.phrases["table"].find(tokens)]
    for cue in known.cues.find(tokens):
        changes = changes_in(cue)
        # Levels and teams have phrases of their own, which know whom they are about.
        if changes and "level" not in changes and changes.get("hands") != "team":
            kind = "rule" if cue.meaning.verb == Verb.CHANGE_RULES else "setting"
            found.append(_as(cue, kind, tuple(changes.items())))
        elif cue.meaning.verb in HARMLESS and not any(token.person for token in cue.tokens):
            found.append(_as(cue, "filler"))  # "Can you hear me?" names nobody.
    found += [_as(each, "filler") for each in known.phrases["softeners"].find(tokens)]
    found = [f for f in found if not f.is_broken and (f.tokens[1:] or not f.tokens[0].person)]
    starts = {match.start: match.meaning for match in longest(found)}
    phrases, at = [], 0
    while at < len(tokens):
        kind = "filler" if tokens[at].word in known["table_fillers"] else "unknown"
        phrase = starts.get(at) or Phrase("name" if tokens[at].person else kind, [tokens[at]])
        phrases.append(phrase)
        at += len(phrase.tokens)
        if phrase.kind == "sound":
            return [*phrases, Phrase("syllables", tokens[at:])]
    return _without_false_start(phrases)


def _without_false_start(phrases: list[Phrase]) -> list[Phrase]:
    """A list that is said again replaces itself: "Sam and Ellie, I mean Sam and Evie"."""
    kinds = [phrase.kind for phrase in phrases]
    for at in range(len(phrases)):
        if kinds[at] in ("no", "rename") and _OF_A_LIST.issuperset(kinds):
            said = [phrase.names for phrase in phrases[:at] if phrase.kind == "name"]
            meant = [phrase.names for phrase in phrases[at:] if phrase.kind == "name"]
            if meant[1:] and meant[:1] == said[:1]:
                return phrases[kinds.index("name", at) :]
    return phrases


def _as(match: Found[Any], kind: str, changes: Changes = ()) -> Found[Phrase]:
    return Found(match.start, match.end, Phrase(kind, match.tokens, changes), match.tokens)
