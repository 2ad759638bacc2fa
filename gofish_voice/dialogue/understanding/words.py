"""Text to plain words: no case, accents or punctuation, and contractions written out."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from ...engine import Rank, Suit
from ...language import Language

Key = tuple[str, ...]

# A word of this kind may be stepped over inside a match: "talk [a bit] faster".
SOFT = "<soft>"
APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc`\u00b4", "'"))
# Unicode does not take these apart, but keyboards lack them.
_LIGATURES = str.maketrans({"\u0153": "oe", "\u00e6": "ae"})
_WORD = re.compile(r"([^\W_]+(?:'[^\W_]+)*)")
_STOPS = frozenset(",.;:!?\u00a1\u00bf\u2013\u2014")
# "sam9" is two words, but "9s", "9h" and "10c" are one each.
_NAME_THEN_NUMBER = re.compile(r"(?<=[^\W\d_]{2})(?=\d)|(?<=\d)(?=[^\W\d_]{3})")


class Word(NamedTuple):
    text: str
    possessive: bool = False
    after_stop: bool = False


@dataclass(frozen=True)
class Token:
    """A word, or the words of one name, with all that it could be."""

    word: str
    seat: int | None = None
    person: str | None = None
    rank: Rank | None = None
    suit: Suit | None = None
    number: int | None = None
    deck: str | None = None
    plural: bool = False
    sure: bool = True
    kinds: tuple[str, ...] = field(default=(), compare=False)
    written: str = field(default="", compare=False)
    after_stop: bool = field(default=False, compare=False)

    @cached_property
    def is_plain(self) -> bool:
        return self.seat is None and self.rank is None and self.suit is None

    @property
    def is_soft(self) -> bool:
        return SOFT in self.kinds

    @property
    def is_of_cards(self) -> bool:
        """Little but the game speaks of "nines" or "a nine". Anyone may say "nine", or "ducks"."""
        is_noun = self.plural or "<card>" in self.kinds
        return self.rank is not None and is_noun and "<thing>" not in self.kinds

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        slots = {
            "<name>": self.seat,
            "<player>": self.person,
            "<person>": self.person,
            "<rank>": self.rank,
            "<one>": None if self.plural else self.rank,
            "<ranks>": self.rank if self.plural and self.is_of_cards else None,
            "<deck>": self.deck,
            "<number>": self.number,
        }
        filled = (slot for slot, value in slots.items() if value is not None)
        return (self.word, "<word>", *self.kinds, *filled)

    def marked(self, kind: str) -> "Token":
        return replace(self, kinds=(*self.kinds, kind))


def fold(text: str) -> str:
    if text.isascii() and "`" not in text:
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.translate(APOSTROPHES)).casefold()
    return "".join(
        letter for letter in letters.translate(_LIGATURES) if unicodedata.category(letter)[0] != "M"
    )


def split_words(text: str, language: Language) -> list[Word]:
    data = language.entry("grammar")
    possessives = tuple(data["writing"]["possessives"])
    words: list[Word] = []
    text = _NAME_THEN_NUMBER.sub(" ", fold(text))
    for written, meant in data["writing"]["rewrites"]:
        text = re.sub(written, meant, text)
    pieces = _WORD.split(text)
    for gap, word in zip(pieces[::2], pieces[1::2], strict=False):
        possessive = word.endswith(possessives) and word not in data["spellings"]
        parts = _written_out(word.rpartition("'")[0] if possessive else word, data)
        after_stop = not _STOPS.isdisjoint(gap)
        words += [Word(part, possessive, after_stop and not at) for at, part in enumerate(parts)]
    return words


def _written_out(word: str, data: dict[str, Any]) -> list[str]:
    if word in data["spellings"]:
        return str(data["spellings"][word]).split()
    if "'" not in word:
        return [word]
    for short, full in data["contractions"].items():
        if word.endswith(short):
            return [*word.removesuffix(short).split(), full]
        if short.endswith("'") and word.startswith(short):
            return [full, *_written_out(word.removeprefix(short), data)]
    return [word.replace("'", "")]


def name_key(name: str, language: Language) -> Key:
    """A name as the parser sees it. Two names with one key cannot be told apart."""
    return tuple(word.text for word in split_words(name, language))


def as_name(written: str, language: Language) -> str:
    """One word of a name, spelled as it was given."""
    for ending in language.entry("grammar.writing.possessives"):
        if fold(written).endswith(ending):
            written = written[: -len(ending)]
    capitalized = "-".join(part.capitalize() for part in written.split("-"))
    return unicodedata.normalize("NFC", capitalized if written.islower() else written)
