"""Cuts a list's text into rows of cells, without their numbering, bullets and rulings."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...engine import SetupError
from .entries import MAX_CARDS, MAX_LIST_LINES, NOT_TEXT, SHAPES, tidy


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


def split_rows(text: str, separators: Mapping[str, int]) -> list[Row]:
    """By the separator that parts the most rows, and parts them soonest."""

    def fit(rows: list[Row]) -> tuple[int, int]:
        return sum(row.is_wide for row in rows), -sum(len(row.filled[0]) for row in rows)

    if len(re.findall(r"(?m)^.*\w", text)) > MAX_LIST_LINES or re.search(r"(?m)^.{10000}", text):
        raise SetupError("cards.errors.many_cards", most=MAX_CARDS)
    text = re.sub("[\uff01-\uff5e]", lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    lines = text.split("\n")
    if _counts_up(text):  # Then each number is as good as a bullet.
        text = re.sub(SHAPES["counter"], "\\g<indent>\u2023", text)
    readings = ((_rows(text, lines, separator), run) for separator, run in separators.items())
    return max((rows for rows, run in readings if not run or _has_run(rows, run)), key=fit)


def _counts_up(text: str) -> bool:
    counts = [match["count"].lower() for match in re.finditer(SHAPES["counter"], text)][:3]
    numbers = [int(count) for count in counts if count.isdecimal()]
    steps = [number - numbers[0] for number in numbers]
    return steps == [0, 1, 2] or " ".join(counts) in ("a b c", "i ii iii", "o o o")


def _has_run(rows: Sequence[Row], run: int) -> bool:
    """Whether most rows are wide, and `run` of them together, though they may be double-spaced."""
    parted = {row.number for row in rows if row.is_wide}
    runs = (range(top, top + run * spacing, spacing) for top in parted for spacing in (1, 2))
    return any(map(parted.issuperset, runs)) and 2 * len(parted) > len(rows)


def _rows(text: str, lines: Sequence[str], separator: str) -> list[Row]:
    """`lines` are as the person wrote them, to be quoted back."""
    if separator[1:]:
        text = "\n".join(re.sub(separator, "\x1f", line) for line in text.split("\n"))
        separator = "\x1f"
    # A stray quotation mark would swallow the rest of the list.
    quote = "\x1e" if text.count('"') % 2 else '"'
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, quotechar=quote, skipinitialspace=True
    )
    rows, number = [], 1
    for cells in reader:
        if any(map(str.isalnum, "".join(lines[number - 1 : reader.line_num]))):
            rows.append(_row(number, lines[number - 1], cells))
        number = reader.line_num + 1
    return [row for row in rows if row.filled]


def _row(number: int, line: str, written: Sequence[str]) -> Row:
    cells: list[str] = []
    markers = 0
    for cell in written:
        before = cell
        if cell.startswith("'") and NOT_TEXT.match(cell, 1):
            cells.append(tidy(cell[1:]))
            continue
        while match := re.match(SHAPES["marker"], cell):
            cell = cell[match.end() :]
        cells.append(tidy(re.sub(SHAPES["wrapping"], r"\1", tidy(cell))))
        markers += cell != before and (bool(cells[-1]) or not any(cells))
    return Row(number, tidy(line).strip(',;|" '), tuple(cells), markers > 0, markers > 1)
