"""Own decks in the per-user folder: a file for each, and photos named by their contents.

A save names its photos too, so a photo is deleted only once no deck and no save names it.
"""

import hashlib
import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from ...engine import SetupError
from ...language import Deck
from ..files import home_folder, write_atomically
from ..save_format import DamagedError, decode_deck
from .entries import plain

MAX_DECKS = 200
_PHOTO_ID = re.compile(r"photo-[0-9a-f]{32}")
_SPARED_SECONDS = 24 * 60 * 60  # A game may be in play that has not been saved yet.


class Kept(NamedTuple):
    """`source` is a digest of the files that it was read from, or None if a page made it."""

    deck: Deck
    source: str | None


def photo_id(data: bytes) -> str:
    return f"photo-{hashlib.sha256(data).hexdigest()[:32]}"


class Shelf:
    def __init__(self, home: Path | None = None) -> None:
        self._home = home or home_folder()
        self._decks, self._photos = self._home / "decks", self._home / "pictures"

    def decks(self) -> list[Deck]:
        kept = filter(None, map(_read, self._decks.glob("*.json")))
        return sorted((each.deck for each in kept), key=lambda deck: plain(deck.name))

    def find(self, name: str) -> Kept | None:
        return _read(self._path(name))

    def photo(self, picture: str) -> bytes | None:
        with suppress(OSError):
            if _PHOTO_ID.fullmatch(picture):
                return (self._photos / f"{picture}.webp").read_bytes()
        return None

    def keep(self, kept: Kept, photos: Mapping[str, bytes]) -> None:
        """In place of any deck of that name. Raises OSError if the disk refuses."""
        path = self._path(kept.deck.name)
        if not path.exists() and len(list(self._decks.glob("*.json"))) >= MAX_DECKS:
            raise SetupError("cards.errors.many_decks", most=MAX_DECKS)
        for picture, data in photos.items():
            write_atomically(self._photos / f"{picture}.webp", data)
        written = {"deck": asdict(kept.deck), "source": kept.source}
        write_atomically(path, json.dumps(written, ensure_ascii=False) + "\n")
        self._sweep()

    def remove(self, name: str) -> None:
        """Raises OSError if the disk refuses."""
        path = self._path(name)
        its_own = set(_PHOTO_ID.findall(path.read_text("utf-8")))
        path.unlink()
        self._sweep(its_own)

    def _path(self, name: str) -> Path:
        """Any name is safe in it, even "con" on Windows."""
        key = plain(name)
        legible = "-".join(re.findall("[a-z0-9]+", key))[:40]
        return self._decks / f"{legible}-{hashlib.sha256(key.encode()).hexdigest()[:8]}.json"

    def _sweep(self, at_once: set[str] | None = None) -> None:
        with suppress(OSError):
            folders = (self._home / name for name in ("decks", "games", "set-aside"))
            texts = (p.read_text("utf-8", "replace") for f in folders for p in f.glob("*.json"))
            named = {picture for text in texts for picture in _PHOTO_ID.findall(text)}
            for path in self._photos.glob("photo-*.webp"):
                is_old = time.time() - path.stat().st_mtime > _SPARED_SECONDS
                if path.stem not in named and (is_old or path.stem in (at_once or ())):
                    path.unlink()


def _read(path: Path) -> Kept | None:
    try:
        written = json.loads(path.read_bytes())
        return Kept(decode_deck(written["deck"]), written["source"])
    except (OSError, ValueError, LookupError, TypeError, RecursionError, DamagedError):
        return None
