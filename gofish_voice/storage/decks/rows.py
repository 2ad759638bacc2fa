"""Cuts a list's text into rows of cells, without their numbering, bullets and rulings."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

import emoji

from .entries import tidy

_COLON = r":(?!//|\d\d)"
# What may stand between the cells of a row. The last is the gap in "1. cat 2. dog".
_SEPARATORS = (
    *("\t", ",", ";", r"\|", r" +[-\u2013\u2014=]>? +|[=\u2192]", _COLON, r"(?<=\S)  +|\.{4,}"),
    *(r"(?<=[^\W\d])\s?/\s?(?=[^\W\d])| vs\.? ", r" (?=\d{1,3}[.)] |[\u2022\u25cf\u00b7])"),
)
_BULLETS = r"\u2022\u2023\u2043\u00b7\u2190-\u21ff\u25a0-\u25ff\u2605\u2606\u2610-\u2612"
_MARKER = re.compile(
    rf"""\s*(?:
        [{_BULLETS}\u2713-\u2718\u2794-\u27bf\uf000-\uf0ff]\ufe0f? | \[[ xX]?\]
      | [-+*>\u2013\u2014](?![\d*]) | \(?(?:[a-zA-Z]|[ivx]+)\) | \#\d+[.:]?
      | \(?\d{{1,3}}[\u00ba\u00b0]?\s?(?:\.-|[.):\u2013-])(?!\s?\d+\b(?!\s\w)|(?<=-)[^\W\d])
    )""",
    re.VERBOSE,
)
# These are numbering only where they count up from the first: "3 little pigs", "T. rex".
# Word writes one of its bullets as "o".
_COUNTER = re.compile(r"\s*(\d{1,3}(?=\s+\D|\s*$|-[^\W\d])|[a-zA-Z](?=\.(?:\s|$))|o(?=\s|$))[.-]?")
# An apostrophe keeps a spreadsheet's cell as text, as in a deck that we wrote out.
_KEPT_AS_TEXT = re.compile(r"(?i)'(?=[\W\d_]|true$|false$|.*(?:__|\.{4}|[*`]))")
_WRAPPING = re.compile(
    r"""_{2,}|\.{4,}|\*+|`|^(?:["\u201c\u00ab\u2018]|'(?=\w))(.*)['"\u201d\u00bb]$"""
)


@dataclass(frozen=True, slots=True)
class Row:
    """`markers` counts the cells that were numbered or bulleted."""

    number: int
    text: str
    cells: tuple[str, ...]
    markers: int

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_wide(self) -> bool:
        return len(self.filled) > 1


def split_rows(text: str, separator: str | None = None) -> list[Row]:
    """With no `separator`, by the one that parts the most rows, and parts them soonest."""

    def fit(rows: list[Row]) -> tuple[int, int]:
        return sum(row.is_wide for row in rows), -sum(len(row.filled[0]) for row in rows)

    readings = {mark: _rows(text, mark) for mark in ([separator] if separator else _SEPARATORS)}
    # A few lines with a colon are labels, as in "Name: Mia". A run of them is a table.
    labelled = {row.number for row in readings.get(_COLON, ()) if row.is_wide}
    is_run = any(labelled.issuperset(range(number, number + 4)) for number in labelled)
    if not is_run or 2 * len(labelled) <= len(readings[_COLON]):
        readings.pop(_COLON, None)
    return max(readings.values(), key=fit)


def _rows(text: str, separator: str) -> list[Row]:
    lines = text.split("\n")
    if separator[1:]:
        text, separator = "\n".join(re.sub(separator, "\x1f", line) for line in lines), "\x1f"
    # A stray quotation mark would swallow the rest of the list.
    quote = "\x1e" if text.count('"') % 2 else '"'
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, quotechar=quote, skipinitialspace=True
    )
    records, number = [], 1
    for cells in reader:
        if any(letter.isalnum() for cell in cells for letter in cell):
            records.append((number, cells))
        number = reader.line_num + 1
    firsts = (_COUNTER.match(next(filter(str.strip, cells))) for _, cells in records)
    counters = [match[1].lower() for match in firsts if match]
    is_counted = "".join(counters[:3]) in ("123", "012", "010203", "abc", "ooo")
    return [_row(number, lines[number - 1], cells, is_counted) for number, cells in records]


def _row(number: int, line: str, written: Sequence[str], is_counted: bool) -> Row:
    cells: list[str] = []
    markers = 0
    for cell in written:
        before = cell
        if escaped := _KEPT_AS_TEXT.match(cell):
            cells.append(tidy(cell[escaped.end() :]))
            continue
        if is_counted and not (markers or any(cells)) and not _MARKER.match(cell):
            cell = cell[match.end() :] if (match := _COUNTER.match(cell)) else cell
        while match := _MARKER.match(cell):
            cell = cell[match.end() :]
        cells.append(tidy(_WRAPPING.sub(lambda match: match[1] or "", tidy(cell))))
        markers += cell != before and (bool(cells[-1]) or not any(cells))
    if not any(emoji.replace_emoji(cell) for cell in cells):  # A number that is itself the card.
        cells, markers = [tidy(cell) for cell in written], 0
    return Row(number, tidy(line).strip(',;|" '), tuple(cells), markers)
