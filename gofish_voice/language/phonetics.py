"""How a word sounds, by a language's rules of spelling."""

import re
import unicodedata

from jellyfish import metaphone

from .language import Language

Respellings = tuple[tuple[str, str], ...]


def respellings(language: Language) -> Respellings:
    return tuple(map(tuple, language.entry("hearing.speech.sounds")))


def sound_of(word: str, rules: Respellings) -> str:
    """A key that words of one sound share. With no rules it is Metaphone's, which is English."""
    if not rules:
        return metaphone(word)
    for pattern, replacement in rules:
        word = re.sub(pattern, replacement, word)
    return without_accents(word)


def without_accents(text: str) -> str:
    parts = unicodedata.normalize("NFD", text)
    return "".join(part for part in parts if not unicodedata.combining(part))
