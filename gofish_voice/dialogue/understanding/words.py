"""Text to plain words: no case, accents or punctuation, and contractions written out."""

import re
import unicodedata
from typing import NamedTuple

from ...language import Language

_APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc`\u00b4", "'"))
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
# "sam9" is two words, but "9s", "9h" and "10c" are one each.
_NAME_THEN_NUMBER = re.compile(r"(?<=[^\W\d_]{2})(?=\d)|(?<=\d)(?=[^\W\d_]{3})")


class Word(NamedTuple):
    text: str
    possessive: bool = False


def split_words(text: str, language: Language) -> list[Word]:
    data = language.entry("grammar")
    letters = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES)).casefold()
    plain = "".join(letter for letter in letters if unicodedata.category(letter)[0] != "M")
    words: list[Word] = []
    for word in _WORD.findall(_NAME_THEN_NUMBER.sub(" ", plain)):
        if word in data["spellings"]:
            words += map(Word, data["spellings"][word].split())
        elif word.endswith("'s"):
            words.append(Word(word[:-2].replace("'", ""), possessive=True))
        elif ending := next((e for e in data["contractions"] if word.endswith(e)), None):
            words += [Word(word.removesuffix(ending)), Word(data["contractions"][ending])]
        else:
            words.append(Word(word.replace("'", "")))
    return [word for word in words if word.text]


def name_key(name: str, language: Language) -> tuple[str, ...]:
    """A name as the parser sees it. Two names with one key cannot be told apart."""
    return tuple(word.text for word in split_words(name, language))
