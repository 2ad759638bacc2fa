"""English, for the flows that are not yet handed a language."""

from typing import Any

from ..language import load_language

ENGLISH = load_language("en")
spell_number = ENGLISH.spell


def load(name: str) -> Any:
    return ENGLISH.entry(name)
