"""Own decks in the per-user folder: a file for each, and photos named by their contents.

A save names its photos too, so a photo is deleted only once no deck and no save names it.
"""

import hashlib
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from ...engine import SetupError
from ...language import Deck, Message
from ..files import DAMAGE, home_folder, set_aside, write_atomically
from ..save_format import checked_deck
from .entries import PHOTO_ID, plain

MAX_DECKS = 200
_SPARED_SECONDS = 24 * 60 * 60  # A game may be in play that has not been saved yet.


@dataclass(frozen=True, slots=True)
class Kept:
    """`source` is a digest of the list and photos that it was read from.

    `path` is a digest of where those lie, and only they may update it. It is empty once a page has
    changed the deck. `answers` settled what was ambiguous in the list.
    """

    deck: Deck
    source: str | None = None
    path: str = ""
    answers: dict[str, str] = field(default_factory=dict)


def photo_id(data: bytes) -> str:
    return f"photo-{hashlib.sha256(data).hexdigest()[:32]}"


class Shelf:
    def __init__(self, notify: Callable[[Message], object], home: Path | None = None) -> None:
        self._home, self._notify = home or home_folder(), notify
        self._decks, self._photos = self._home / "decks", self._home / "pictures"

    def all(self) -> list[Kept]:
        kept = filter(None, map(self._read, self._decks.glob("*.json")))
        return sorted(kept, key=lambda each: plain(each.deck.name))

    def find(self, name: str) -> Kept | None:
        return self._read(self._path(name))

    def is_taken(self, name: str) -> bool:
        """Even by a file that cannot be read just now."""
        return bool(self.find(name)) or self._path(name).exists()

    def photo(self, picture: str) -> bytes | None:
        with suppress(OSError):
            if PHOTO_ID.fullmatch(picture):
                return (self._photos / f"{picture}.webp").read_bytes()
        return None

    def keep(self, kept: Kept, photos: Mapping[str, bytes]) -> None:
        """In place of any deck of that name. Raises OSError if the disk refuses."""
        path = self._path(kept.deck.name)
        if not path.exists() and len(list(self._decks.glob("*.json"))) >= MAX_DECKS:
            raise SetupError("cards.errors.many_decks", most=MAX_DECKS)
        for picture, data in photos.items():
            write_atomically(self._photos / f"{picture}.webp", data)
        write_atomically(path, msgspec.json.encode(kept) + b"\n")
        self._sweep(set())

    def remove(self, name: str) -> None:
        """Raises OSError if the disk refuses."""
        path = self._path(name)
        its_own = _photos_in(path)
        path.unlink()
        self._sweep(its_own)

    def _path(self, name: str) -> Path:
        """Any name is safe in it, even "con" on Windows."""
        key = plain(name)
        legible = "-".join(re.findall("[a-z0-9]+", key))[:40]
        return self._decks / f"{legible}-{hashlib.sha256(key.encode()).hexdigest()[:8]}.json"

    def _read(self, path: Path) -> Kept | None:
        try:
            kept = msgspec.json.decode(path.read_bytes().decode("utf-8-sig"), type=Kept)
            return replace(kept, deck=checked_deck(kept.deck))
        except FileNotFoundError:
            pass
        except OSError as error:
            self._notify(Message("storage.cannot_read", path=path, cause=error.strerror))
        except DAMAGE:
            self._set_aside(path)
        return None

    def _set_aside(self, path: Path) -> None:
        """The damage may have wiped its photos' names, so every unused photo is copied too."""
        aside = set_aside(path)
        with suppress(OSError):
            its_own, of_others = _photos_in(aside), self._photos_in_use()
            for photo in self._photos.glob("photo-*.webp") if aside != path else ():
                if photo.stem in its_own or photo.stem not in of_others:
                    write_atomically(aside.with_suffix("") / photo.name, photo.read_bytes())
        self._notify(Message("cards.damaged", path=aside))

    def _photos_in_use(self) -> set[str]:
        folders = (self._home / name for name in ("decks", "games", "tables", "set-aside"))
        return set().union(*(_photos_in(path) for f in folders for path in f.glob("*.json")))

    def _sweep(self, at_once: set[str]) -> None:
        if len(self.all()) < len(list(self._decks.glob("*.json"))):
            return  # A deck that cannot be read may need any of them.
        with suppress(OSError):
            in_use = self._photos_in_use()
            for path in self._photos.glob("photo-*.webp"):
                is_old = time.time() - path.stat().st_mtime > _SPARED_SECONDS
                if path.stem not in in_use and (is_old or path.stem in at_once):
                    path.unlink()


def _photos_in(path: Path) -> set[str]:
    return set(PHOTO_ID.findall(path.read_text("utf-8", "replace")))
