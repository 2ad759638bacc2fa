"""Text made safe for any engine, and cut into pieces short enough to keep memory flat.

Every engine has some markup: SSML, SAPI's XML, Apple's and Piper's [[ ]], eSpeak's control
characters. Players choose their own names, so the characters that open any of it are taken out.
"""

import re
import textwrap
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

LONGEST_PIECE = 90
_USUAL_PIECE = 64
#: A pause after a sentence, and after a part of one, as a share of the time one word takes.
SENTENCE_PAUSE, _CLAUSE_PAUSE = 0.6, 0.2

_MARKUP = frozenset("<>[]{}\\")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[DM]r\.)(?<!\bMs\.)(?<!\bMrs\.) ")
_CLAUSE_END = re.compile(r"(?<=[,;:]) ")


class Piece(NamedTuple):
    text: str
    pause: float

    def pause_seconds(self, words_per_minute: float) -> float:
        return self.pause * 60 / words_per_minute


def plain(text: str) -> str:
    kept = (
        " " if letter in _MARKUP or unicodedata.category(letter).startswith("C") else letter
        for letter in unicodedata.normalize("NFKC", text)
    )
    return " ".join("".join(kept).split())


def pieces(text: str) -> Iterator[Piece]:
    for sentence in _SENTENCE_END.split(plain(text)):
        parts = [part for part in _shorten(sentence) if any(map(str.isalnum, part))]
        for number, part in enumerate(parts, 1):
            yield Piece(part, SENTENCE_PAUSE if number == len(parts) else _CLAUSE_PAUSE)


def _shorten(sentence: str) -> list[str]:
    """Cut at commas where there are any, since a cut is heard as a pause."""
    parts: list[str] = []
    for clause in _CLAUSE_END.split(sentence):
        if parts and len(parts[-1]) + len(clause) < _USUAL_PIECE:
            parts[-1] += f" {clause}"
        else:
            parts += textwrap.wrap(clause, LONGEST_PIECE)
    return parts
