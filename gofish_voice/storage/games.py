"""Saved games and results, one file each, so that no game can overwrite another.

A game in play is locked, which keeps a second copy of the program from resuming it.
"""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, TypeVar

from filelock import BaseFileLock, FileLock, Timeout

from ..language import Message
from ..saved import Result, SavedGame
from . import save_format
from .files import make_folder, write_atomically

T = TypeVar("T")


class Listing(NamedTuple):
    game: SavedGame
    saved: datetime
    in_play: bool


class Games:
    def __init__(self, home: Path, notify: Callable[[Message], None]) -> None:
        self._saves, self._results = home / "games", home / "results"
        self._aside, self._locks = home / "set-aside", home / "locks"
        self._notify = notify
        self._files: dict[str | int | None, str] = {}  # by a game's key
        self._last_seen: dict[str, bytes | None] = {}  # by file: its save as we read or wrote it
        self.held: str | None = None
        self._lock: BaseFileLock | None = None

    def unfinished(self, in_play_too: bool = False) -> Iterator[SavedGame]:
        """The latest first."""
        for path in sorted(self._saves.glob("*.json"), key=_saved_at, reverse=True):
            name = path.stem
            ours = self.held is not None and self.held in (name, self._files.get(name))
            if ours or (not in_play_too and self._in_play(name)):
                continue
            # A result beside a save means that the program stopped between the two writes.
            if not (self._results / path.name).exists() and (
                game := self._read(path, save_format.decode_game)
            ):
                self._files[name] = name
                yield replace(game, key=name)

    def listings(self) -> list[Listing]:
        return [
            Listing(game, _saved_at(self._saves / f"{game.key}.json"), self._in_play(str(game.key)))
            for game in self.unfinished(in_play_too=True)
        ]

    def results(self) -> list[Result]:
        paths = sorted(self._results.glob("*.json"), key=_saved_at)
        return [result for path in paths if (result := self._read(path, save_format.decode_result))]

    def save(self, game: SavedGame) -> None:
        """Raises OSError if the disk refuses."""
        name = self._files[game.key] = self._claim(self._files.get(game.key))
        save, result = self._saves / f"{name}.json", self._results / f"{name}.json"
        if game.match.is_over:
            write_atomically(result, save_format.encode_result(game.result))
            save.unlink(missing_ok=True)
        else:
            write_atomically(save, save_format.encode_game(game))
            result.unlink(missing_ok=True)  # The winning ask may have been taken back.
        self._last_seen[name] = _contents(save)

    def discard(self) -> None:
        """Delete the save that was written last."""
        if self.held:
            (self._saves / f"{self.held}.json").unlink(missing_ok=True)

    def release(self) -> None:
        if self._lock:
            self._lock.release()
            if not (self._saves / f"{self.held}.json").exists():
                with suppress(OSError):
                    Path(self._lock.lock_file).unlink()
        self.held = self._lock = None

    def _claim(self, name: str | None) -> str:
        """Lock a game's file. If another copy got there first, go on in a file of our own."""
        if name and name == self.held:
            return name
        self.release()
        make_folder(self._locks)
        if name is None or not self._acquire(name) or self._moved_on(name):
            self.release()
            name = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}"
            self._acquire(name)
        return name

    def _acquire(self, name: str) -> bool:
        lock = FileLock(self._locks / f"{name}.lock", timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            return False
        self.held, self._lock = name, lock
        return True

    def _moved_on(self, name: str) -> bool:
        return _contents(self._saves / f"{name}.json") != self._last_seen.get(name)

    def _in_play(self, name: str) -> bool:
        try:
            with FileLock(self._locks / f"{name}.lock", timeout=0):
                return False
        except Timeout:
            return True
        except OSError:
            return False

    def _read(self, path: Path, decode: Callable[[bytes], T]) -> T | None:
        try:
            with path.open("rb") as file:
                data = file.read(save_format.MAX_BYTES)
            decoded = decode(data)
        except FileNotFoundError:
            return None
        except OSError as error:
            self._notify(Message("storage.cannot_read", path=path, cause=error.strerror))
        except save_format.NewerError:
            self._set_aside(path, "storage.newer")
        except save_format.DamagedError:
            self._set_aside(path, "storage.damaged")
        else:
            if path.parent == self._saves:
                self._last_seen[path.stem] = data
            return decoded
        return None

    def _set_aside(self, path: Path, notice: str) -> None:
        target = self._aside / f"{path.parent.name}-{path.stem}-{os.urandom(2).hex()}.json"
        try:
            make_folder(self._aside)
            path.rename(target)
        except OSError:
            target = path
        self._notify(Message(notice, path=target))


def _contents(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _saved_at(path: Path) -> datetime:
    try:
        return datetime.fromtimestamp(path.stat().st_mtime, UTC).astimezone()
    except (OSError, ValueError):
        return datetime.fromtimestamp(0, UTC)
