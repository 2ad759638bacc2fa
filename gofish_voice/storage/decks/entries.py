"""What a person gave for each card, and the limits on it."""

import unicodedata
from dataclasses import dataclass
from pathlib import Path

from ...engine import SetupError
from ...language import Message

MAX_CARDS = 100
MAX_LETTERS = 40
MAX_OTHER_NAMES = 20
MAX_LIST_BYTES = 200_000
MAX_PHOTO_BYTES = 30_000_000
MAX_PHOTO_PIXELS = 110_000_000


@dataclass(frozen=True, slots=True)
class Photo:
    """A file, or the bytes of one that a page sent."""

    name: str
    content: Path | bytes


@dataclass(frozen=True, slots=True)
class Entry:
    """`place` is the line or the file, for a refusal. `picture` is as it was written."""

    place: Message | str
    word: str
    plural: str = ""
    others: tuple[str, ...] = ()
    pronounced: str = ""
    picture: str = ""
    gender: int | None = None
    proper: bool | None = None
    photo: Photo | None = None

    def __post_init__(self) -> None:
        for text in (self.word, self.plural, self.pronounced, *self.others):
            if len(text) > MAX_LETTERS:
                raise SetupError("cards.errors.long_word", place=self.place, most=MAX_LETTERS)
        if len(self.others) > MAX_OTHER_NAMES:
            raise SetupError("cards.errors.many_names", place=self.place, most=MAX_OTHER_NAMES)


def tidy(text: str) -> str:
    """One line of printable text. macOS names files with their accents apart."""
    text = unicodedata.normalize("NFKC", " ".join(text.split())).replace("\u2019", "'")
    return "".join(letter for letter in text if letter.isprintable() or letter == "\u200d").strip()


def plain(text: str) -> str:
    """For matching names of columns and files: no case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    kept = (c if c.isalnum() else " " for c in letters if not unicodedata.combining(c))
    return " ".join("".join(kept).split())
