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

_MARKUP = frozenset("<>[]{}\\")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[DM]r\.)(?<!\bMs\.)(?<!\bMrs\.) ")
_CLAUSE_END = re.compile(r"(?<=[,;:]) ")


class Piece(NamedTuple):
    text: str
    ends_sentence: bool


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
            yield Piece(part, ends_sentence=number == len(parts))


def _shorten(sentence: str) -> list[str]:
    """Cut at commas where there are any, since a cut is heard as a pause."""
    parts: list[str] = []
    for clause in _CLAUSE_END.split(sentence):
        if parts and len(parts[-1]) + len(clause) < _USUAL_PIECE:
            parts[-1] += f" {clause}"
        else:
            parts += textwrap.wrap(clause, LONGEST_PIECE)
    return parts
