"""What a person gave for each card, the limits on it, and what must be asked or told about it."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from ...engine import SetupError
from ...language import CardKind, Message

MAX_CARDS = 100
MAX_LETTERS = 40
MAX_OTHER_NAMES = 20
MAX_LIST_BYTES = 200_000
MAX_LIST_LINES = 1000
MAX_PHOTO_BYTES = 30_000_000
MAX_PHOTO_PIXELS = 110_000_000
SHAPES = tomllib.loads(Path(__file__).with_name("shapes.toml").read_text("utf-8"))
PHOTO_ID = re.compile(r"photo-[0-9a-f]{32}")
# A spreadsheet takes these for a formula, a number, a date or a truth value, and our reader takes
# the last few for a blank or bold type. An apostrophe before one keeps it as text.
NOT_TEXT = re.compile(r"(?i)[\W\d_]|(true|false)$|.*(__|\.{4}|[*`])")
_PICTURES = {
    *(".jpg", ".jpeg", ".jfif", ".heic", ".heif", ".png", ".webp"),
    *(".gif", ".bmp", ".tif", ".tiff", ".avif", ".svg", ".dng"),
}


@dataclass(frozen=True, slots=True)
class Given:
    """What a person has settled about a card. What is empty or None is left to the game."""

    word: str
    kind: CardKind | None = None
    plural: str = ""
    one: str = ""
    others: tuple[str, ...] = ()
    pronounced: str = ""
    picture: str = ""
    gender: int | None = None


@dataclass(frozen=True, slots=True)
class Entry(Given):
    """`place` names its line or file, for a refusal. Only a list on this computer has a `photo`."""

    place: Message | str = ""
    photo: Path | None = None

    @property
    def has_photo(self) -> bool:
        return bool(self.photo or PHOTO_ID.fullmatch(self.picture))


class LeftOut(NamedTuple):
    """`why` is "heading", "column", "note", "repeat", "sheet" or "file"."""

    why: str
    text: str
    line: int | None = None
    column: int | None = None


class WordList(NamedTuple):
    entries: list[Entry]
    left_out: list[LeftOut]
    language: str | None = None  # A code, if the list states one.


class AmbiguousError(SetupError):
    """A list can be read in several ways. Read it again, with a choice's key under `name`."""

    def __init__(self, topic: str, choices: Mapping[str, Message], **details: object) -> None:
        super().__init__(f"cards.questions.{topic}.refusal", **details)
        self.name, self.choices = f"{topic} {details['text']}", choices
        self.question = Message(f"cards.questions.{topic}.ask", **details)


def is_file_name(picture: str) -> bool:
    return PureWindowsPath(picture).suffix.lower() in _PICTURES


def tidy(text: str) -> str:
    """One line of printable text. macOS names files with their accents apart."""
    text = unicodedata.normalize("NFC", " ".join(text.split())).replace("\u2019", "'")
    return "".join(letter for letter in text if letter.isprintable() or letter == "\u200d").strip()


def plain(text: str) -> str:
    """For matching names of columns and files: no case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    kept = (c if c.isalnum() else " " for c in letters if not unicodedata.combining(c))
    return " ".join("".join(kept).split())
