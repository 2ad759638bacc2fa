"""A language is a folder of TOML files. A key such as "wording.turn.you" names a file, then a path.

An entry is a sentence, a list of wordings to vary between, or a table of entries by style.
A slot such as {name:has|have} gives the word that agrees with the `Noun` in it.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from operator import getitem
from pathlib import Path
from string import Formatter
from typing import Any, Literal, Protocol, cast

from babel import Locale
from babel.lists import format_list
from unicode_rbnf import RbnfEngine

_LOCALES = Path(__file__).with_name("locales")
_SLOT_OPENING_A_SENTENCE = re.compile(r"(?:^|(?<=[.!?] )){(\w+)}")
_SPELLED_BELOW = 100  # Larger numbers read better as digits.


class Worded(Protocol):
    """Something to tell a player, before it is put into a language: a message or an error."""

    @property
    def key(self) -> str: ...

    @property
    def details(self) -> Mapping[str, object]: ...


class Noun(str):
    """Words that others must agree with. `form` picks among a slot's choices: 1 is the plural."""

    form: int

    def __new__(cls, words: str, form: int = 0) -> "Noun":
        noun = super().__new__(cls, words)
        noun.form = form
        return noun


class _Agreeing(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        if "|" in format_spec:
            return format_spec.split("|")[value.form if isinstance(value, Noun) else 0]
        return format(value, format_spec)


_FORMATTER = _Agreeing()


@dataclass(frozen=True)
class Language:
    folder: Path

    @property
    def code(self) -> str:
        return self.text("language.code")

    def entry(self, key: str) -> Any:
        file, *path = key.split(".")
        return reduce(getitem, path, _read(self.folder, file))

    def text(self, key: str, /, **slots: object) -> str:
        """An entry that has one wording."""
        template: str = self.entry(key)
        return _FORMATTER.format(template, **self._worded(slots))

    def tell(self, message: Worded | str) -> str:
        """A key with a space in it is a sentence already, as a program's own error is."""
        if isinstance(message, str):
            return message
        is_key = "." in message.key and " " not in message.key
        return self.text(message.key, **message.details) if is_key else message.key

    def sentence(
        self, entry: Any, styles: Sequence[str], beat: int, slots: Mapping[str, object]
    ) -> str:
        """One wording of an entry: the first of `styles` that it has, varied by `beat`."""
        while isinstance(entry, dict):
            entry = next(entry[style] for style in (*styles, "normal") if style in entry)
        template: str = entry if isinstance(entry, str) else entry[beat % len(entry)]
        slots = self._worded(slots)
        opening = {f"{name}_": capitalized(str(value)) for name, value in slots.items()}
        return _FORMATTER.format(
            _SLOT_OPENING_A_SENTENCE.sub(r"{\1_}", template), **slots, **opening
        )

    def listed(self, items: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
        return format_list(list(items), style, self._locale)

    def spell(self, number: int) -> str:
        return _spelled(self, number) if 0 <= number < _SPELLED_BELOW else str(number)

    def number_words(self, number: int) -> str:
        ruleset = self.text("language.numbers")
        return self._speller.format_number(number, ruleset_names=[ruleset]).text

    def noun(self, noun: str, count: int = 1) -> str:
        forms: dict[str, str] = self.entry(f"language.nouns.{noun}")
        return forms.get(self._locale.plural_form(count), forms["other"])

    def counted(self, count: int, noun: str) -> str:
        """ "No books", "one book", "two books"."""
        return self.number_of(count, self.noun(noun, count))

    def number_of(self, count: int, things: str) -> str:
        key = "language.count" if count else "language.count_none"
        return self.text(key, number=self.spell(count), noun=things)

    def _worded(self, slots: Mapping[str, object]) -> dict[str, object]:
        return {
            name: self.tell(cast(Worded, value)) if hasattr(value, "details") else value
            for name, value in slots.items()
        }

    @cached_property
    def _locale(self) -> Locale:
        return Locale.parse(self.text("language.locale"))

    @cached_property
    def _speller(self) -> RbnfEngine:
        return RbnfEngine.for_language(self._locale.language)


@cache
def load_language(code: str = "en") -> Language:
    return Language(_LOCALES / code)


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def _spelled(language: Language, number: int) -> str:
    return language.number_words(number)


@cache
def _read(folder: Path, file: str) -> dict[str, Any]:
    return tomllib.loads((folder / f"{file}.toml").read_text(encoding="utf-8"))
