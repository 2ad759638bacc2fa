"""Cuts a sentence about the set-up into names, phrases, rules and words that are not understood."""

from typing import Any, NamedTuple

from ...engine import LEVELS
from ..intents import HARMLESS, Changes, Verb
from .commands import changes_in
from .grammar import Grammar
from .templates import Found, longest
from .words import Token

_LOOSE = {"filler", "unknown", "lead", "also", "against", "me"}  # A denial reaches over these.
_RULES = {"open": ("hands", "open"), "private": ("hands", "private"), "kids": ("kids", True)}
_DENIED = {"computers": "no_computers", "team": "no_teams"}
_OPPOSITES: dict[Any, Any] = {_RULES["open"]: "private", _RULES["private"]: "open"}
_OPPOSITES |= {(rule, True): False for rule in ("kids", "pairs", "animals")}


class Phrase(NamedTuple):
    kind: str
    tokens: list[Token]
    changes: Changes = ()
    denies: bool = False
    level: str | None = None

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

    def opposite(self) -> "Phrase":
        if self.level:
            return self._replace(level="medium" if self.level == "easy" else "easy")
        changes = tuple((each[0], _OPPOSITES[each]) for each in self.changes if each in _OPPOSITES)
        return self._replace(kind=_DENIED.get(self.kind, self.kind), changes=changes)


def phrases_of(tokens: list[Token], known: Grammar) -> list[Phrase]:
    """The longest phrases that neither overlap nor cross punctuation, and the words between."""
    found = [_as(known, each, each.meaning) for each in known.phrases["table"].find(tokens)]
    for cue in known.cues.find(tokens):
        changes = changes_in(cue)
        # Levels and teams have phrases of their own, which know whom they are about.
        if changes and "level" not in changes and changes.get("hands") != "team":
            kind = "rule" if cue.meaning.verb == Verb.CHANGE_RULES else "setting"
            found.append(_as(known, cue, kind, tuple(changes.items())))
        elif cue.meaning.verb in HARMLESS and not any(token.person for token in cue.tokens):
            found.append(_as(known, cue, "filler"))  # "Can you hear me?" names nobody.
    found += [_as(known, each, "filler") for each in known.phrases["softeners"].find(tokens)]
    found = [f for f in found if not f.is_broken and (f.tokens[1:] or not f.tokens[0].person)]
    starts = {match.start: match.meaning for match in longest(found)}
    phrases: list[Phrase] = []
    at, is_denied = 0, False
    while at < len(tokens):
        kind = "filler" if tokens[at].word in known["table_fillers"] else "unknown"
        phrase = starts.get(at) or Phrase("name" if tokens[at].person else kind, [tokens[at]])
        at += len(phrase.tokens)
        if phrase.kind == "sound":
            return [*phrases, phrase, Phrase("syllables", tokens[at:])]
        if phrases and {phrases[-1].kind, phrase.kind} in ({"age"}, {"age", "number"}):
            phrase = Phrase("age", phrases.pop().tokens + phrase.tokens)  # "Aged ten, six and two".
        is_denied &= not phrase.after_stop
        phrases.append(phrase.opposite() if is_denied else phrase)
        is_denied = phrase.denies or (is_denied and phrase.kind in _LOOSE)
    return phrases


def _as(known: Grammar, match: Found[Any], kind: str, changes: Changes = ()) -> Found[Phrase]:
    """With the rule or the level that it stands for. A denial counts as a word not understood."""
    tokens = match.tokens
    phrase = Phrase("unknown" if kind == "denial" else kind, tokens, changes, kind == "denial")
    rules: dict[str, Any] = {**_RULES, "first_to": ("match_to", phrase.amount)}
    if rule := rules.get(kind):
        phrase = Phrase("rule", tokens, (rule,))
    elif kind in ("deck", "with_deck"):
        phrase = Phrase(kind, tokens, (("cards", tokens[-1].deck),))
    elif kind in ("level", "computers"):
        said = [known.levels.get(token.word) for token in tokens]
        levels = (each for each in LEVELS if each in said or phrase.has(f"<{each}>"))
        phrase = Phrase(kind, tokens, level=next(levels, None))
    return Found(match.start, match.end, phrase, tokens)
