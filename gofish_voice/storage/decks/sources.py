"""Gathers a deck's entries from a list's file, or from a folder of photos."""

import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path, PureWindowsPath
from zipfile import ZipFile

from ...engine import SetupError
from ...engine.rules import MIN_RANKS
from ...language import Language
from ..files import decoded, refused_as
from .entries import (
    MAX_CARDS,
    MAX_LIST_BYTES,
    MAX_LIST_LINES,
    Entry,
    LeftOut,
    WordList,
    is_file_name,
    plain,
    tidy,
)
from .word_lists import read_list

_LISTS = {".txt", ".csv", ".tsv", ".xlsx"}
_CAMERA_NAME = re.compile(r"(?i)(img|dsc[nf]?|pxl|p)?[\W_]*\d{4}.*|.*\d{4}-\d\d-\d\d.*")
_NUMBERING = re.compile(r"^\d{1,3}[\s.)-]+(?=[^\W\d])|\s*\(\d+\)$")
_MAX_UNPACKED_BYTES = 2_000_000
_MOST_FILES = 1000
_MOST_COLUMNS = 100


def from_path(path: Path, language: Language, answers: Mapping[str, str]) -> WordList:
    with refused_as("storage.cannot_read", path):
        if path.is_dir():
            return _from_folder(path, language, answers)
        if is_file_name(path.name):
            raise SetupError("cards.errors.one_picture", file=tidy(path.name))
        listed = from_file(tidy(path.name), _contents(path), language, answers)
        return listed._replace(entries=[_with_named_photo(e, path.parent) for e in listed.entries])


def from_file(file: str, data: bytes, language: Language, answers: Mapping[str, str]) -> WordList:
    if len(data) > MAX_LIST_BYTES:
        raise SetupError("cards.errors.big_list", file=file, most=MAX_LIST_BYTES // 1000)
    text, other_sheets = _sheet(data, file) if data.startswith(b"PK\3\4") else (decoded(data), [])
    if text is None or "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise SetupError("cards.errors.not_a_list", file=file)
    listed = read_list(text, file, language, answers)
    listed.left_out.extend(LeftOut("sheet", title) for title in other_sheets)
    return listed


def _contents(path: Path) -> bytes:
    if not path.is_file():  # Reading a pipe or a device could wait for ever.
        raise SetupError("cards.errors.not_a_list", file=tidy(path.name))
    with refused_as("storage.cannot_read", path), path.open("rb") as opened:
        return opened.read(MAX_LIST_BYTES + 1)


def _sheet(data: bytes, file: str) -> tuple[str, list[str]]:
    """The text of the open sheet, unless it is only a cover, and the other sheets' titles."""
    import openpyxl

    texts = {}
    try:
        # zipfile gives no more of a part than the size that is stated here.
        size = sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist())
        if size > _MAX_UNPACKED_BYTES:
            most = _MAX_UNPACKED_BYTES // 10**6
            raise SetupError("cards.errors.big_workbook", file=file, most=most)
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in dict.fromkeys((book.active, *book.worksheets)):
            rows = sheet.iter_rows(1, MAX_LIST_LINES + 1, 1, _MOST_COLUMNS, values_only=True)
            lines = ("\t".join("" if c is None else tidy(str(c)) for c in row) for row in rows)
            texts[tidy(sheet.title)] = "\n".join(line.rstrip("\t") for line in lines)
    except SetupError:
        raise
    except Exception:  # Any other zip file, such as Word's, fails in a way of its own.
        raise SetupError("cards.errors.not_a_list", file=file) from None
    chosen = max(texts, key=lambda title: len(re.findall(r"[^\t\n,;]+", texts[title])) >= MIN_RANKS)
    return texts[chosen], [title for title in texts if title != chosen and texts[title].strip()]


def _from_folder(folder: Path, language: Language, answers: Mapping[str, str]) -> WordList:
    """A list among the pictures adds its columns to them, and its other words."""
    paths = list(islice(folder.iterdir(), _MOST_FILES + 1))
    files = [path for path in paths if not path.name.startswith((".", "~$")) and path.is_file()]
    files.sort(key=lambda path: (plain(path.stem), path.name))
    photos = [path for path in files if is_file_name(path.name)]
    if len(paths) > _MOST_FILES or len(photos) > MAX_CARDS:
        raise SetupError("cards.errors.many_cards", most=MAX_CARDS)
    texts = [path for path in files if path.suffix.lower() in _LISTS]
    lists = [path for path in texts if not photos or _tells_of(path, photos)]
    if lists[1:]:
        names = language.listed(tidy(path.name) for path in lists[:2])
        raise SetupError("cards.errors.many_lists", files=names)
    listed = from_path(lists[0], language, answers) if lists else WordList([], [])
    listed.left_out.extend(LeftOut("file", tidy(path.name)) for path in texts if path not in lists)
    return listed._replace(entries=_with_photos(listed.entries, photos))


def _tells_of(path: Path, photos: Sequence[Path]) -> bool:
    """Whether the file is a list for these photos, and not just a note in their folder."""
    cells = re.split(r"[\n\r\t,;]", decoded(_contents(path)) or "")
    named = {plain(_stem(cell.strip('" '))) for cell in cells}
    return path.suffix.lower() == ".xlsx" or any(plain(_stem(p.name)) in named for p in photos)


def _with_photos(listed: Sequence[Entry], photos: Sequence[Path]) -> list[Entry]:
    """A photo goes to the word that names it, or else is a card of its own."""
    spare, entries = list(photos), []
    for entry in listed:
        wanted = plain(_stem(entry.picture) if is_file_name(entry.picture) else entry.word)
        photo = next((photo for photo in spare if plain(_stem(photo.name)) == wanted), None)
        spare = [other for other in spare if other is not photo]
        entries.append(replace(entry, photo=entry.photo or photo))
    for photo in spare:
        file, stem = tidy(photo.name), _stem(photo.name)
        if _CAMERA_NAME.fullmatch(stem):
            raise SetupError("cards.errors.camera_name", place=file)
        word = _NUMBERING.sub("", stem.replace("_", " "))
        entries.append(Entry(tidy(word), place=file, photo=photo))
    return entries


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
    return replace(entry, photo=path if path.is_file() else next(fitting, None))
