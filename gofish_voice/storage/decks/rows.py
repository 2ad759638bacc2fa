"""Cuts a list's text into rows of cells, without their numbering, bullets and rulings."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from .entries import NOT_TEXT, tidy

BETWEEN_WORDS = re.compile(r"(?:\s*(?:,(?!\d)|[;|])\s*| [-\u2013] )(?![^(]*\))")
_COLON = r":(?!//|\d\d)"
_SLASH = r"(?<=[^\W\d])\s?/\s?(?=[^\W\d])(?![^/]*/$)| vs\.? "
_AFTER_NOTE = r"(?<=[\w.][)\]]) (?=\w)"  # "happy (adj) feeling good"
# What may stand between the cells of a row. The last is the gap in "1. cat 2. dog".
_SEPARATORS = (
    *("\t", ",", ";", r"\|", r" +[-\u2013\u2014=]>? +|[=\u2192]", _COLON, r"(?<=\S)  +|\.{4,}"),
    *(_SLASH, _AFTER_NOTE, r" (?=\d{1,3}[.)] |[\u2022\u25cf\u00b7])"),
)
_BULLETS = (
    r"\u2022\u2023\u2043\u00b7\u2190-\u21ff\u2460-\u2473\u25a0-\u25ff\u2605\u2606\u2610-\u2612"
)
_MARKER = re.compile(
    rf"""\s*(?:
        [{_BULLETS}\u2713-\u2718\u2794-\u27bf\uf000-\uf0ff]\ufe0f? | \[[ xX]?\]
      | [-+*>\u2013\u2014](?![\d*]) | \(?(?:[a-zA-Z]|[ivx]+)\) | \#\d+[.:]?
      | \(?\d{{1,3}}[\u00ba\u00b0]?\s?(?:\.-|[.):\u2013-])(?!\s?\d+\b(?!\s\w)|(?<=-)[^\W\d])
    )""",
    re.VERBOSE,
)
# These are numbering only where they count up: "3 little pigs", "T. rex".
# Word writes one of its bullets as "o".
_COUNTER = re.compile(
    r"\s*(\d{1,3}(?=\s+\D|\s*$|-[^\W\d])|(?:[a-zA-Z]|[ivx]+)(?=\.(?:\s|$))|o(?=\s|$))[.-]?"
)
# A blank among a cell's words stays, since it shows that they are an exercise.
_WRAPPING = re.compile(
    r"""^_{2,}|_{2}[ _]*$|\.{4,}|\*+|`|^(?:["\u201c\u00ab\u2018]|'(?=\w))(.*)['"\u201d\u00bb]$"""
)


@dataclass(frozen=True, slots=True)
class Row:
    """A row that `is_marked` had a number or a bullet. One that `is_list` has only cards."""

    number: int
    text: str
    cells: tuple[str, ...]
    is_marked: bool
    is_list: bool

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

    text = re.sub("[\uff01-\uff5e]", lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    readings = {mark: _rows(text, mark) for mark in ([separator] if separator else _SEPARATORS)}
    # Only a run of these makes a table. A few are "Name: Mia" and "he/she".
    for mark, run in {_COLON: 4, _AFTER_NOTE: 3, _SLASH: 2 if "," in text else 1}.items():
        parted = {row.number for row in readings.get(mark, ()) if row.is_wide}
        runs = (range(top, top + run * spacing, spacing) for top in parted for spacing in (1, 2))
        if not any(map(parted.issuperset, runs)) or 2 * len(parted) <= len(readings[mark]):
            readings.pop(mark, None)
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
    counters = [match[1].lower().lstrip("0") or "0" for match in firsts if match]
    first = int(counters[0]) if counters and counters[0].isdecimal() else 1
    starts = ([str(first + step) for step in range(3)], [*"abc"], [*"ooo"], ["i", "ii", "iii"])
    is_counted = counters[:3] in starts
    rows = (_row(number, lines[number - 1], cells, is_counted) for number, cells in records)
    return [row for row in rows if row.filled]


def _row(number: int, line: str, written: Sequence[str], is_counted: bool) -> Row:
    cells: list[str] = []
    markers = 0
    for cell in written:
        before = cell
        if cell.startswith("'") and NOT_TEXT.match(cell, 1):
            cells.append(tidy(cell[1:]))
            continue
        if is_counted and not (markers or any(cells)) and not _MARKER.match(cell):
            cell = cell[match.end() :] if (match := _COUNTER.match(cell)) else cell
        while match := _MARKER.match(cell):
            cell = cell[match.end() :]
        cells.append(tidy(_WRAPPING.sub(lambda match: match[1] or "", tidy(cell))))
        markers += cell != before and (bool(cells[-1]) or not any(cells))
    is_bare_number = not any(cells) and not _MARKER.match(line)  # Then it is itself the card.
    if is_bare_number:
        cells, markers = [tidy(cell) for cell in written], 0
    return Row(number, tidy(line).strip(',;|" '), tuple(cells), markers > 0, markers > 1)
