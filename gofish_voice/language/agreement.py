"""Fills a template's slots, and lets the words round a slot agree with what is in it.

{name:has|have} gives the choice that the slot's `form` picks, or else the last one.
{cards.word} gives its singular.
"""

import re
from collections.abc import Mapping, Sequence
from string import Formatter
from typing import Any

_SLOT_OPENING_A_SENTENCE = re.compile(r"((?:^|(?<=[.!?] ))[¿¡]?{[\w.]+)}")


class Noun(str):
    """For people, `form` is 1 for several and 2 for "you". For things, it is their gender."""

    form: int
    word: str
    plural: str

    def __new__(cls, text: str, form: int = 0, word: str = "", plural: str = "") -> "Noun":
        noun = super().__new__(cls, text)
        noun.form, noun.word, noun.plural = form, word or text, plural or text
        return noun

    def as_phrase(self, text: str) -> "Noun":
        """Longer words for the same thing: "two nines" for "nines"."""
        return Noun(text, self.form, self.word, self.plural)


class _Agreeing(Formatter):
    def get_field(self, field: str, _: Sequence[Any], slots: Mapping[str, Any]) -> Any:
        name = field.removesuffix(".word")
        return slots[name] if name == field else slots[name].word, name

    def convert_field(self, value: object, conversion: str | None) -> object:
        if conversion == "c":
            return capitalized(str(value))
        return super().convert_field(value, conversion)

    def format_field(self, value: object, format_spec: str) -> str:
        if "|" in format_spec:
            choices = format_spec.split("|")
            return choices[min(value.form, len(choices) - 1) if isinstance(value, Noun) else 0]
        return format(value, format_spec)


def fill(template: str, slots: Mapping[str, object]) -> str:
    return _Agreeing().vformat(template, (), slots)


def fill_sentence(template: str, slots: Mapping[str, object]) -> str:
    return fill(_SLOT_OPENING_A_SENTENCE.sub(r"\1!c}", template), slots)


def slots_in(template: str) -> set[str]:
    return {field.removesuffix(".word") for _, field, _, _ in Formatter().parse(template) if field}


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
