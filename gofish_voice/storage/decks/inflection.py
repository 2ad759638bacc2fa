"""A noun's plural, gender and article, by the language's library or its patterns."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from ...language import Language


def plural_of(noun: str, language: Language) -> str:
    rules = language.entry("cards.nouns")
    if rules["library"] == "inflect":
        return _rewritten(noun, rules["plurals"]) or str(_inflect().plural_noun(noun)).lower()
    # "Osos polares", but "camiones de bomberos".
    head, *rest = re.split(f"({rules['links']})", noun, maxsplit=1)
    words = (_rewritten(word, rules["plurals"]) or word for word in head.split())
    return " ".join(words) + "".join(rest)


def gender_of(noun: str, language: Language) -> int:
    head = noun.lower().split()[0]
    rules = language.entry("cards.nouns.genders")
    return next((int(gender) for pattern, gender in rules if re.search(pattern, head)), 0)


def with_article(noun: str, gender: int, language: Language) -> str:
    rules = language.entry("cards.nouns")
    if rules["library"] == "inflect":
        return _rewritten(noun, rules["one"][gender]) or str(_inflect().a(noun))
    return _rewritten(noun, rules["one"][gender]) or noun


def _rewritten(text: str, rules: Sequence[Sequence[str]]) -> str | None:
    """By the first pattern that fits."""
    fitting = (rule for rule in rules if re.search(rule[0], text))
    return next((re.sub(pattern, new, text, count=1) for pattern, new in fitting), None)


@cache
def _inflect() -> Any:
    import inflect  # It takes seconds.

    return inflect.engine()
