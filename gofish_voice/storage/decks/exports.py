"""Writes out a deck as a list, and the counts of words asked for, as CSV for spreadsheets.

Each file starts with a byte order mark, which tells Excel that it is UTF-8.
"""

import csv
import io
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import get_args

from ...engine import SetupError
from ...language import CardKind, Deck, Language
from ...saved import Result, word_totals
from ..files import refused_as
from .entries import NOT_TEXT
from .shelf import Shelf

_COLUMNS = ("word", "kind", "plural", "one", "others", "pronounced", "picture", "gender")


def _as_csv(rows: Iterable[Sequence[object]]) -> str:
    """An apostrophe keeps a cell as text."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and NOT_TEXT.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()


def counts_csv(results: Iterable[Result], language: Language) -> bytes:
    """A row for each word that each person asked for in each game."""
    rows = (
        (result.finished and result.finished.date(), player, deck, word, times)
        for result in results
        for (player, deck), words in word_totals([result], language).items()
        for word, times in words.items()
    )
    return _as_csv([language.entry("cards.lists.count_columns"), *rows]).encode("utf-8-sig")


def write_list(deck: Deck, path: Path, shelf: Shelf) -> None:
    """It leaves nothing to be guessed, so it reads back the same. Photos go in a folder by it."""
    language, folder = deck.own_language, path.with_name(f"{path.stem}-photos")
    kinds, genders = (language.entry(f"cards.lists.{name}") for name in ("kinds", "genders"))
    no_picture = language.entry("cards.lists.no_yes")[0][-1]
    roles = _COLUMNS if genders[1:] else _COLUMNS[:-1]
    rows = [[language.entry(f"cards.columns.{role}")[0] for role in roles]]
    files: dict[Path, bytes] = {}
    for number, card in enumerate(deck.cards, 1):
        picture = None if card.has_photo else card.picture
        if photo := shelf.photo(card.picture or ""):
            files[folder / f"{number}.webp"], picture = photo, f"{folder.name}/{number}.webp"
        kind = kinds[get_args(CardKind).index(card.kind)][0]
        forms = [card.plural, card.one] if card.kind == "thing" else ["", ""]
        rest = [", ".join(card.others), card.pronounced, picture or no_picture]
        rows.append([card.word, kind, *forms, *rest, *genders[card.gender][:1]])
    text = f"#language:{language.code}\r\n" + _as_csv(rows)
    write_new({**files, path: text.encode("utf-8-sig")})


def write_new(files: dict[Path, bytes]) -> None:
    """Never over a file that is there."""
    for path in filter(os.path.lexists, files):
        raise SetupError("cards.errors.exists", path=path)
    for path, data in files.items():
        with refused_as("cards.errors.cannot_write", path):
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(data)
