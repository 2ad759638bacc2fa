"""A table with a header: what its columns are called, how a row is read, and how one is written."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import get_args

from ...engine import SetupError
from ...language import CardKind, CardName, Language, Message, language_codes, load_language
from .entries import Entry, plain
from .rows import Row

_MOST_ROWS_ABOVE = 10
_WRITTEN = ("word", "kind", "plural", "one", "others", "pronounced", "picture", "gender")


def find_header(rows: Sequence[Row]) -> Row | None:
    """Most of its cells name columns, or one does and only this row has capitals."""
    for row, following in pairwise(rows[: _MOST_ROWS_ABOVE + 1]):
        known = sum(map(bool, roles_of(row)))
        stands_out = _has_capitals(row) and not _has_capitals(following)
        is_header = 2 * known >= max(len(row.filled), 4) or (known and stands_out)
        if is_header and row.is_wide and not row.filled[0].endswith(":"):
            return row
    return None


def roles_of(header: Row) -> list[str | None]:
    """For each column, a key of the locale's table of columns. "Word 2" is a word."""
    return [_roles().get(plain(re.sub(r"\s*(\d+|\b[AB]|\(.*\))$", "", c))) for c in header.cells]


def is_usual_heading(row: Row) -> bool:
    usual = (load_language(code).entry("cards.columns.word")[:2] for code in language_codes())
    is_short = all(cell.count(" ") < 2 for cell in row.filled)
    return is_short and any(plain(cell) in names for names in usual for cell in row.filled)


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


def table_of(
    cards: Sequence[CardName], pictures: Sequence[str], language: Language
) -> Iterator[list[str]]:
    """Rows that leave nothing to be guessed, so that they read back as the same cards."""
    kinds, genders = language.entry("cards.lists.kinds"), language.entry("cards.lists.genders")
    roles = _WRITTEN if genders[1:] else _WRITTEN[:-1]
    yield [language.entry(f"cards.columns.{role}")[0] for role in roles]
    for card, picture in zip(cards, pictures, strict=True):
        kind = kinds[get_args(CardKind).index(card.kind)][0]
        forms = [card.plural, card.one] if card.kind == "thing" else ["", ""]
        said = [", ".join(card.others), card.pronounced or ""]
        yield [card.word, kind, *forms, *said, picture, *genders[card.gender][:1]]


def _has_capitals(row: Row) -> bool:
    return not any(cell[0].islower() for cell in row.filled)


@cache
def _roles() -> dict[str, str]:
    """In any language, since a list is passed from hand to hand."""
    tables = (load_language(code).entry("cards.columns") for code in language_codes())
    return {
        plain(name): role for table in tables for role, names in table.items() for name in names
    }
