"""Gathers a deck's entries from a list, a folder, or what was typed and sent from a page."""

import io
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import Any

from ...engine import SetupError
from ...engine.rules import MIN_RANKS
from ...language import Language
from ..files import decoded
from .entries import MAX_CARDS, MAX_LIST_BYTES, Entry, Photo, plain, tidy
from .word_lists import Row, WordList, read_rows, split_rows

_PICTURES = {
    *(".jpg", ".jpeg", ".jfif", ".heic", ".heif", ".png", ".webp"),
    *(".gif", ".bmp", ".tif", ".tiff", ".avif", ".svg", ".dng"),
}
_LISTS = {".txt", ".csv", ".tsv", ".xlsx"}
_CAMERA_NAME = re.compile(r"(?i)(img|dsc[nf]?|pxl|p)?[\W_]*\d{4}.*|.*\d{4}-\d\d-\d\d.*")
_NUMBERING = re.compile(r"^\d{1,3}[\s.)-]+(?=[^\W\d])|\s*\(\d+\)$")
_MOST_FILES = 1000
_SHEET_ROWS, _SHEET_COLUMNS = 1000, 100


def from_path(path: Path, language: Language) -> WordList:
    try:
        if path.is_dir():
            return _from_folder(path, language)
        if path.suffix.lower() in _PICTURES:
            raise SetupError("cards.errors.one_picture", file=tidy(path.name))
        listed = read_rows(_rows_in(path), tidy(path.name), language)
        return listed._replace(entries=[_with_named_photo(e, path.parent) for e in listed.entries])
    except OSError as error:
        raise SetupError(
            "storage.cannot_read", path=tidy(str(error.filename or path)), cause=error.strerror
        ) from None


def from_form(words: str, photos: Sequence[Photo], language: Language) -> WordList:
    if len(words) > MAX_LIST_BYTES:
        raise SetupError("cards.errors.many_cards", most=MAX_CARDS)
    return _with_photos(read_rows(split_rows(words), "", language), photos)


def is_file_name(picture: str) -> bool:
    return PureWindowsPath(picture).suffix.lower() in _PICTURES


def _rows_in(path: Path) -> list[Row]:
    file, data = tidy(path.name), b"\0"
    if path.is_file():  # Reading a pipe or a device could wait for ever.
        with path.open("rb") as opened:
            data = opened.read(MAX_LIST_BYTES + 1)
    if len(data) > MAX_LIST_BYTES:
        raise SetupError("cards.errors.big_list", file=file, most=MAX_LIST_BYTES // 1000)
    if data.startswith(b"PK\3\4"):
        return _sheet(data, file)
    text = decoded(data)
    if text is None or "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise SetupError("cards.errors.not_a_list", file=file)
    return split_rows(text)


def _rows_of(sheet: Any) -> list[Row]:
    rows = sheet.iter_rows(1, _SHEET_ROWS, 1, _SHEET_COLUMNS, values_only=True)
    return [
        Row(number, ["" if cell is None else tidy(str(cell)) for cell in cells])
        for number, cells in enumerate(rows, 1)
    ]


def _sheet(data: bytes, file: str) -> list[Row]:
    """The one that was left open, unless it is only a cover."""
    import openpyxl

    try:
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = map(_rows_of, (book.active, *book.worksheets))
        return next((rows for rows in sheets if sum(len(r.filled) for r in rows) >= MIN_RANKS), [])
    except Exception:  # Any other zip file, such as Word's, fails in a way of its own.
        raise SetupError("cards.errors.not_a_list", file=file) from None


def _from_folder(folder: Path, language: Language) -> WordList:
    """A list among the pictures adds its columns to them, and its other words."""
    paths = list(islice(folder.iterdir(), _MOST_FILES + 1))
    if len(paths) > _MOST_FILES:
        raise SetupError("cards.errors.many_cards", most=MAX_CARDS)
    files = [path for path in paths if not path.name.startswith((".", "~$")) and path.is_file()]
    files.sort(key=lambda path: (plain(path.stem), path.name))
    photos = [Photo(path.name, path) for path in files if path.suffix.lower() in _PICTURES]
    lists = [path for path in files if path.suffix.lower() in _LISTS]
    lists = [path for path in lists if not photos or _tells_of(path, photos)]
    if lists[1:]:
        names = language.listed(tidy(path.name) for path in lists[:2])
        raise SetupError("cards.errors.many_lists", files=names)
    listed = from_path(lists[0], language) if lists else WordList([], [])
    return _with_photos(listed, photos)


def _tells_of(path: Path, photos: Sequence[Photo]) -> bool:
    """Otherwise it is only a note that lies among them."""
    try:
        cells = {plain(_stem(cell)) for row in _rows_in(path) for cell in row.filled}
    except SetupError:
        return False
    return any(plain(_stem(photo.name)) in cells for photo in photos)


def _with_photos(listed: WordList, photos: Sequence[Photo]) -> WordList:
    """A photo goes to the word that names it, or else is a card of its own."""
    if len(photos) > MAX_CARDS:
        raise SetupError("cards.errors.many_cards", most=MAX_CARDS)
    spare, entries = list(photos), []
    for entry in listed.entries:
        wanted = plain(_stem(entry.picture) if is_file_name(entry.picture) else entry.word)
        photo = next((photo for photo in spare if plain(_stem(photo.name)) == wanted), None)
        spare = [other for other in spare if other is not photo]
        entries.append(replace(entry, photo=entry.photo or photo))
    for photo in spare:
        file, stem = tidy(photo.name), _stem(photo.name)
        if _CAMERA_NAME.fullmatch(stem):
            raise SetupError("cards.errors.camera_name", place=file)
        word = _NUMBERING.sub("", stem.replace("_", " "))
        entries.append(Entry(file, tidy(word), photo=photo))
    if len(entries) > MAX_CARDS:
        raise SetupError("cards.errors.many_cards", most=MAX_CARDS)
    return listed._replace(entries=entries)


def _stem(name: str) -> str:
    """Windows hides endings, so people come to write "Grandma.jpg.jpg"."""
    name = PureWindowsPath(name).name
    while is_file_name(name):
        name = name.rpartition(".")[0]
    return name


def _with_named_photo(entry: Entry, folder: Path) -> Entry:
    """The list may have been written on a system that minds neither case nor slashes."""
    if not is_file_name(entry.picture):
        return entry
    path = folder / entry.picture.replace("\\", "/")
    beside = islice(path.parent.glob("*"), _MOST_FILES)
    fitting = (other for other in beside if plain(other.name) == plain(path.name))
    found = path if path.is_file() else next(fitting, None)
    return replace(entry, photo=Photo(found.name, found) if found else None)
