"""A language is a folder of TOML files. A key such as "wording.turn.you" names a file, then a path.

An entry is a sentence, a list of wordings to vary between, or a table of entries by style.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, reduce
from operator import getitem
from pathlib import Path
from typing import Any, Literal

from babel import Locale
from babel.lists import format_list
from unicode_rbnf import RbnfEngine

from ..message import Message
from .agreement import Noun, fill, fill_sentence

REFERENCE = "en"  # The language that every other is checked against, and falls back on.
_LOCALES = Path(__file__).with_name("locales")
_SPELLED_BELOW = 100  # Larger numbers read better as digits.


@dataclass(frozen=True)
class Language:
    folder: Path

    @property
    def code(self) -> str:
        return str(self.entry("language.code"))

    def own_entry(self, key: str) -> Any:
        """Raises KeyError if this language lacks it."""
        file, *path = key.split(".")
        return reduce(getitem, path, _read(self.folder, file))

    def entry(self, key: str) -> Any:
        try:
            return self.own_entry(key)
        except KeyError:
            # A translation in the making can be played.
            return load_language().own_entry(key)

    def text(self, key: str, /, **slots: object) -> str:
        """An entry that has one wording. A slot may hold a message."""
        told = {name: self.tell(each) for name, each in slots.items() if isinstance(each, Message)}
        return self.respelled(fill(self.entry(key), slots | told))

    def tell(self, message: Message | str) -> str:
        return message if isinstance(message, str) else self.text(message.key, **message.details)

    def template(self, entry: Any, styles: Sequence[str] = (), variant: int = 0) -> str:
        """One wording of an entry: the first of `styles` that it has, varied by `variant`."""
        while isinstance(entry, dict):
            entry = next(entry[style] for style in (*styles, "normal") if style in entry)
        template: str = entry if isinstance(entry, str) else entry[variant % len(entry)]
        return self.respelled(template, "language.typed") if "typing" in styles else template

    def sentence(self, template: str, slots: Mapping[str, object]) -> str:
        return self.respelled(fill_sentence(template, slots))

    def listed(self, items: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
        return self.respelled(format_list(list(items), style, self._locale))

    def spell(self, number: int, gender: int | None = None) -> str:
        """A number by itself, or before a noun of a `gender`."""
        return self.number_words(number, gender) if 0 <= number < _SPELLED_BELOW else str(number)

    def number_words(self, number: int, gender: int | None = None) -> str:
        rulesets = self.entry("language.numbers_before_nouns")
        ruleset = self.entry("language.numbers") if gender is None else rulesets[gender]
        return _number_words(self._locale.language, ruleset, number)

    def noun(self, noun: str, count: int = 1) -> Noun:
        forms = self.entry(f"language.nouns.{noun}")
        form = forms.get(self._locale.plural_form(count), forms["other"])
        return Noun(form, forms.get("gender", 0), word=forms["one"], plural=forms["other"])

    def counted(self, count: int, noun: str) -> Noun:
        """ "No books", "one book", "two books"."""
        return self.number_of(count, self.noun(noun, count))

    def number_of(self, count: int, things: Noun) -> Noun:
        key = "language.count" if count else "language.count_none"
        return things.as_phrase(self.text(key, number=self.spell(count, things.form), noun=things))

    def respelled(self, text: str, rules: str = "language.respell") -> str:
        for pattern, replacement in self.entry(rules):
            text = re.sub(pattern, replacement, text)
        return text

    @cached_property
    def _locale(self) -> Locale:
        return Locale.parse(self.entry("language.locale"))


@cache
def load_language(code: str = REFERENCE) -> Language:
    return Language(_LOCALES / code)


def language_codes() -> list[str]:
    return sorted(path.parent.name for path in _LOCALES.glob("*/language.toml"))


@cache
def _read(folder: Path, file: str) -> dict[str, Any]:
    path = folder / f"{file}.toml"
    if not path.exists():
        raise KeyError(file)
    return tomllib.loads(path.read_text(encoding="utf-8"))


@lru_cache(maxsize=512)
def _number_words(language: str, ruleset: str, number: int) -> str:
    return _speller(language).format_number(number, ruleset_names=[ruleset]).text


_speller = cache(RbnfEngine.for_language)
