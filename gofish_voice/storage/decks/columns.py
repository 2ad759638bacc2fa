"""What each column of a table holds, by its header or by its cells, and how a row is read."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import count, pairwise, zip_longest
from typing import get_args

import emoji

from ...engine import SetupError
from ...engine.rules import MIN_RANKS
from ...language import CardKind, Language, Message, language_codes, load_language
from .entries import SHAPES, Entry, is_file_name, plain
from .rows import Row

Roles = dict[int, str]  # By column, a key of the locale's table of columns.
Columns = dict[int, list[str]]  # The filled cells of each column that has any.

_MOST_ROWS_ABOVE = 10


def is_table(rows: Sequence[Row]) -> bool:
    """Whether the rows with several cells are a table, and not a sentence with commas."""
    aligned = [row for row in rows if row.is_wide and not row.is_list]
    widths = [len(row.filled) for row in aligned]
    if not widths or (len(rows) < MIN_RANKS and max(widths) > 2):
        return False
    is_prose = all(", ".join(row.filled) in row.text for row in aligned)
    is_even = 2 * max(map(widths.count, widths)) > len(rows)
    return not is_prose or is_even or max(widths) == 2


def columns_of(rows: Sequence[Row]) -> Columns:
    columns = enumerate(zip_longest(*(row.cells for row in rows)))
    return {at: list(filter(None, cells)) for at, cells in columns if any(cells)}


def find_header(rows: Sequence[Row]) -> Row | None:
    """Most of its cells name columns, or one does and only this row has capitals."""
    for row, following in pairwise(rows[: _MOST_ROWS_ABOVE + 1]):
        known = len(roles_of(row))
        stands_out = _has_capitals(row) and not _has_capitals(following)
        is_header = 2 * known >= max(len(row.filled), 4) or (known and stands_out)
        if is_header and row.is_wide and not row.filled[0].endswith(":"):
            return row
    return None


def roles_of(header: Row) -> Roles:
    """ "Word 2" is a word."""
    names = (plain(re.sub(r"\s*(\d+|\b[AB]|\(.*\))$", "", cell)) for cell in header.cells)
    return {at: _roles()[name] for at, name in enumerate(names) if name in _roles()}


def anki_roles(rows: Sequence[Row], settings: Mapping[str, str]) -> Roles:
    """The card is in the first column that Anki's settings do not claim for themselves.

    If that only repeats itself, the columns have been moved since, and the settings say nothing.
    """
    claimed = {value for name, value in settings.items() if name.endswith(" column")}
    first = next(at for at in count() if str(at + 1) not in claimed)
    is_moved = _are_labels(columns_of(rows).get(first, []))
    return {first: "word"} if "separator" in settings and not is_moved else {}


def with_pictures(columns: Columns, roles: Roles) -> Roles:
    """A column of emoji or of pictures' files needs no name."""
    for at, cells in columns.items():
        is_pictures = all(is_file_name(cell) or emoji.purely_emoji(cell) for cell in cells)
        if is_pictures and roles.get(at) != "word" and "picture" not in roles.values():
            return roles | {at: "picture"}
    return roles


def card_columns(columns: Columns, roles: Roles) -> list[int]:
    """Those that could hold the cards, where none is called "word"."""
    free = [at for at in columns if roles.get(at, "either") == "either"] or [*columns]
    return [at for at in free if at == free[0] or not _are_notes(columns[at])]


def has_word_header(row: Row) -> bool:
    usual = (load_language(code).entry("cards.columns.word")[:2] for code in language_codes())
    return any(plain(cell) in names for names in usual for cell in row.filled)


def entry_from(cells: Mapping[str, str], place: Message, language: Language) -> Entry:
    """`cells` are one row's, by their roles."""

    def chosen(role: str, table: str) -> int | None:
        written, choices = plain(cells.get(role, "")), language.entry(f"cards.lists.{table}")
        if not written or len(choices) < 2:
            return None
        for number, names in enumerate(choices):
            if written in map(plain, names):
                return number
        if role == "kind":  # A column called "type" may say anything, such as "verb".
            return None
        listed = language.listed((names[0] for names in choices), "or")
        raise SetupError("cards.errors.choice", place=place, value=cells[role][:20], choices=listed)

    number = chosen("kind", "kinds")
    if number is None:
        number = chosen("proper", "no_yes")  # "No" is a thing, and "yes" a name.
    return Entry(
        cells["word"],
        None if number is None else get_args(CardKind)[number],
        cells.get("plural", ""),
        cells.get("one", ""),
        tuple(filter(None, map(str.strip, re.split(r"[,;|/]", cells.get("others", ""))))),
        cells.get("pronounced", ""),
        cells.get("picture", ""),
        chosen("gender", "genders"),
        place,
    )


def _are_notes(cells: Sequence[str]) -> bool:
    """Definitions, numbers, dates, or a few labels over and over: nobody wants these as cards."""
    parts = (re.split(SHAPES["between_words"], cell) for cell in cells)
    long = sum(any(part.count(" ") >= 2 for part in each) for each in parts)
    has_words = any(letter.isalpha() for cell in cells for letter in cell)
    return 2 * long > len(cells) or not has_words or _are_labels(cells)


def _are_labels(cells: Sequence[str]) -> bool:
    return 2 * len(set(cells)) <= len(cells)


def _has_capitals(row: Row) -> bool:
    return not any(cell[0].islower() for cell in row.filled)


@cache
def _roles() -> dict[str, str]:
    """In any language, since a list is passed from hand to hand."""
    tables = (load_language(code).entry("cards.columns") for code in language_codes())
    return {
        plain(name): role for table in tables for role, names in table.items() for name in names
    }
