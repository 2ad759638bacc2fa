"""Reads a list of words as people save one: in rows or in a line, under a title or a header."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import emoji

from ...engine import SetupError
from ...language import Language, Message, language_codes, load_language
from .entries import MAX_CARDS, Entry, plain, tidy
from .open_pictures import picture_for

_SEPARATORS = "\t;,|"
_BETWEEN_WORDS = re.compile(rf"[{_SEPARATORS}/]| [-\u2013] ")  # Minimal pairs come as "cat/cap".
_BULLET = re.compile(r"^(?:\d{1,3}[.)]\s*(?=[^\W\d])|[-*\u2022\u2013\u00b7]\s*)")
_RULING = re.compile(r"[-=_*`~:.\s]*|```\w*")
_MOST_TITLE_ROWS = 5
_LONGEST_UNTITLED = 4  # words


class Row(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class WordList(NamedTuple):
    entries: list[Entry]
    titles: list[str]  # The rows that were passed over.


def split_rows(text: str) -> list[Row]:
    """Under a header, the header's separator is the only one."""
    text = re.sub(r"\A(\"?sep=.\"?)", "", text, flags=re.IGNORECASE)
    readings = [_rows(text, mark) for mark in sorted(_SEPARATORS, key=text.count, reverse=True)]
    return max(readings, key=lambda rows: len(_header(rows)[1]))


def read_rows(rows: Sequence[Row], file: str, language: Language) -> WordList:
    def place(row: Row) -> Message:
        return Message("cards.line_of" if file else "cards.line", number=row.number, file=file)

    def is_title(at: int) -> bool:
        return _is_title(rows, at, file, language)

    rows = [row for row in rows if not _RULING.fullmatch("".join(row.cells))]
    if len(rows) == 1 and len(_words(rows[0])) == 1:  # "s a t p i n"
        rows = [Row(rows[0].number, rows[0].filled[0].split())]
    at, columns = _header(rows)
    if len(columns) > 1 or (columns and all(is_title(n) for n in range(at))):
        titles, body = rows[:at], rows[at + 1 :]
    else:
        count = next((n for n in range(len(rows)) if not is_title(n)), 0)
        titles, body, columns = rows[:count], rows[count:], {}
    # A header over one column says nothing of what follows it, unless it has neighbours.
    is_table = bool(columns) and len(rows[at].filled) > 1
    entries: list[Entry] = []
    for row in body:
        if is_table:
            entries += _in_columns(row, columns, place, language)
        else:
            entries += [Entry(place(row), word) for word in _words(row)]
        if len(entries) > MAX_CARDS:
            raise SetupError("cards.errors.many_cards", most=MAX_CARDS)
    return WordList(list(map(_with_own_emoji, entries)), [" ".join(row.filled) for row in titles])


def _with_own_emoji(entry: Entry) -> Entry:
    """One that is typed beside a word is its picture."""
    symbol = next((found["emoji"] for found in emoji.emoji_list(entry.word)), "")
    word = tidy(emoji.replace_emoji(entry.word))
    return replace(entry, word=word, picture=entry.picture or symbol)


def _rows(text: str, separator: str) -> list[Row]:
    lines = io.StringIO(text, newline=None)
    # A stray quotation mark would swallow the rest of the list.
    quote = "\x1f" if text.count('"') % 2 else '"'
    reader = csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True)
    rows, number = [], 1
    try:
        for cells in reader:
            rows.append(Row(number, [tidy(cell) for cell in cells]))
            number = reader.line_num + 1
    except csv.Error:
        raise SetupError("cards.errors.many_cards", most=MAX_CARDS) from None
    return [row for row in rows if row.filled]


@cache
def _column_names() -> dict[str, str]:
    """In any language, since a list is passed from hand to hand."""
    tables = (load_language(code).entry("cards.columns") for code in language_codes())
    return {
        plain(name): column for table in tables for column, names in table.items() for name in names
    }


def _header(rows: Sequence[Row]) -> tuple[int, dict[str, int]]:
    """Which row it is, and where each column is. There are no columns if there is no header."""
    found: list[tuple[int, dict[str, int]]] = []
    for at, row in enumerate(rows[: _MOST_TITLE_ROWS + 1]):
        named = [(_column_names().get(plain(cell)), n) for n, cell in enumerate(row.cells)]
        columns = {column: n for column, n in reversed(named) if column}
        # "Car, card, cart" is a row of words.
        is_plain = len(columns) > 1 or not row.filled[1:] or _has_usual_heading(row)
        if "word" in columns and is_plain:
            found.append((at, columns))
    return max(found, key=lambda each: (len(each[1]), each[0]), default=(0, {}))


def _has_usual_heading(row: Row) -> bool:
    usual = (load_language(code).entry("cards.columns.word")[:2] for code in language_codes())
    return not {name for names in usual for name in names}.isdisjoint(map(plain, row.cells))


def _is_title(rows: Sequence[Row], at: int, file: str, language: Language) -> bool:
    if at >= min(_MOST_TITLE_ROWS, len(rows) - 1):
        return False
    row, after = rows[at], rows[at + 1 :]
    text = _BULLET.sub("", " ".join(row.filled))
    if text.endswith(":") or text.startswith("#"):
        return True
    words = plain(text).split()
    if picture_for(text, language) and text.lower() not in language.entry("cards.lists.titles"):
        return False
    if row.filled[1:]:  # "Week 3, Mrs Hill"
        return _has_title_word(plain(row.filled[0]).split(), language) and " " in row.filled[0]
    if re.search(language.entry("cards.nouns.names"), text.lower()) and not words[1:]:
        return False
    is_spaced_out = after[1:] and after[1].number > after[0].number + 1
    is_apart = after[0].number > row.number + 1 and not is_spaced_out
    stands_out = words[1:] or (text[0].isupper() and after[0].filled[0].islower())
    return (
        _has_title_word(words, language)
        or len(words) > _LONGEST_UNTITLED
        or (is_apart and bool(stands_out))
        or words == plain(file.rpartition(".")[0]).split()
        or all(len(_words(later)) > 2 for later in after)
        or (not _BULLET.match(row.filled[0]) and all(_BULLET.match(r.filled[0]) for r in after))
    )


def _has_title_word(words: Sequence[str], language: Language) -> bool:
    return not set(words).isdisjoint(map(plain, language.entry("cards.lists.titles")))


def _words(row: Row) -> list[str]:
    cells = row.filled
    if len(cells) == 2 and cells[0].rstrip(".").isdecimal() and not cells[1].isdecimal():
        cells = cells[1:]  # A numbered row.
    parts = (part for cell in cells for part in _BETWEEN_WORDS.split(cell))
    return [word for part in parts if (word := _bare(part))]


def _bare(cell: str) -> str:
    word = _BULLET.sub("", cell.strip()).strip(' "\u201c\u201d')
    return word.removesuffix(".") if word.count(".") == 1 else word


def _in_columns(
    row: Row, columns: dict[str, int], place: Callable[[Row], Message], language: Language
) -> Iterator[Entry]:
    cells = {column: "".join(row.cells[at : at + 1]) for column, at in columns.items()}
    if not any(cells.values()):
        return
    if not cells["word"]:
        raise SetupError("cards.errors.no_word", place=place(row))

    def chosen(column: str, choices: Sequence[Sequence[str]]) -> int | None:
        written = plain(cells.get(column, ""))
        if not written or len(choices) < 2:
            return None
        for number, names in enumerate(choices):
            if written in map(plain, names):
                return number
        listed = language.listed((names[0] for names in choices), "or")
        raise SetupError(
            "cards.errors.choice", place=place(row), value=cells[column][:20], choices=listed
        )

    others = re.split(r"[,;|/]", cells.get("others", ""))
    proper = chosen("proper", language.entry("cards.lists.no_yes"))
    yield Entry(
        place(row),
        _bare(cells["word"]),
        _bare(cells.get("plural", "")),
        tuple(filter(None, map(_bare, others))),
        _bare(cells.get("pronounced", "")),
        cells.get("picture", ""),
        chosen("gender", language.entry("cards.lists.genders")),
        None if proper is None else bool(proper),
    )
