"""Lines as rows of safe text, broken between sentences where they can be and else between words."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from ...dialogue import Line
from ...language import Language, capitalized

BRAILLE_CELLS = 40
# Past the dialogue's limit, so that it refuses the line instead of acting on a part of it.
LONGEST_INPUT = 2000

_SENTENCE_END = re.compile(r"(?<=[.?!]) +")


def wording(language: Language, key: str, **parts: object) -> str:
    return capitalized(language.text(f"terminal.say.{key}", **parts))


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)


def cells(text: str) -> int:
    if text.isascii():
        return len(text)
    wide = sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide - sum(unicodedata.category(c) in ("Mn", "Cf") for c in text)


def worded(line: Line, braille: bool) -> str:
    return printable(str(replace(line, text=line.brief) if braille and line.brief else line))


def wrap(text: str, width: int | None) -> list[str]:
    if width is None or cells(text) <= width:
        return [text] if text else []
    rows: list[str] = []
    for sentence in _SENTENCE_END.split(text):
        if rows and cells(joined := f"{rows[-1]} {sentence}") <= width:
            rows[-1] = joined
        else:
            # textwrap counts characters, so leave room for the wide ones.
            room = max(width - max(cells(sentence) - len(sentence), 0), width // 2, 1)
            rows += textwrap.wrap(sentence, room, break_on_hyphens=False)
    return rows


def rows_of(lines: Sequence[Line], width: int | None, braille: bool, margin: int = 0) -> list[str]:
    if braille:
        width = min(width or BRAILLE_CELLS, BRAILLE_CELLS)
    room = width and max(width - margin, 1)
    return [row for line in lines for row in wrap(worded(line, braille), room)]
