"""Saved games and results, one file each, so that no game can overwrite another.

A game in play is locked, which keeps a second copy of the program from resuming it.
"""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from filelock import BaseFileLock, FileLock, Timeout

from ..settings import Result, SavedGame
from . import save_format
from .files import write_atomically

T = TypeVar("T")


class Games:
    def __init__(self, home: Path, notify: Callable[[str], None]) -> None:
        self._saves, self._results = home / "games", home / "results"
        self._aside, self._locks = home / "set-aside", home / "locks"
        self._notify = notify
        self._key: str | None = None
        self._lock: BaseFileLock | None = None
        self._as_read: dict[str, bytes] = {}

    def unfinished(self) -> SavedGame | None:
        for path in sorted(self._saves.glob("*.json"), key=_age):
            if path.stem == self._key or self._in_play(path.stem):
                continue
            # A result beside a save means that the program stopped between the two writes.
            if not (self._results / path.name).exists() and (
                game := self._read(path, save_format.decode_game)
            ):
                game.key = path.stem
                return game
        return None

    def results(self) -> list[Result]:
        paths = sorted(self._results.glob("*.json"), key=_age, reverse=True)
        return [result for path in paths if (result := self._read(path, save_format.decode_result))]

    def save(self, game: SavedGame) -> None:
        """Raises OSError if the disk refuses."""
        if game.key is None or game.key != self._key:
            self._claim(game)
        name = f"{game.key}.json"
        if game.match.is_over:
            write_atomically(self._results / name, save_format.encode_result(game.result))
            (self._saves / name).unlink(missing_ok=True)
        else:
            write_atomically(self._saves / name, save_format.encode_game(game))

    def release(self) -> None:
        if self._lock:
            self._lock.release()
            if not (self._saves / f"{self._key}.json").exists():
                with suppress(OSError):
                    Path(self._lock.lock_file).unlink()
        self._key = self._lock = None

    def _claim(self, game: SavedGame) -> None:
        """Lock the game's file. If another copy got there first, go on in a file of our own."""
        self.release()
        self._locks.mkdir(parents=True, exist_ok=True)
        if game.key is None or not self._acquire(game.key) or self._moved_on(game.key):
            self.release()
            game.key = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}"
            self._acquire(game.key)

    def _acquire(self, key: str) -> bool:
        lock = FileLock(self._locks / f"{key}.lock", timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            return False
        self._key, self._lock = key, lock
        return True

    def _moved_on(self, key: str) -> bool:
        path = self._saves / f"{key}.json"
        return not path.exists() or path.read_bytes() != self._as_read.get(key)

    def _in_play(self, key: str) -> bool:
        try:
            with FileLock(self._locks / f"{key}.lock", timeout=0):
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
            self._notify(f"I cannot read {path} ({error.strerror}); check its permissions.")
        except save_format.NewerError:
            self._set_aside(
                path, "comes from a newer version of the game", "upgrade, and move it back"
            )
        except save_format.DamagedError:
            self._set_aside(path, "is damaged", "your other games are not affected")
        else:
            if path.parent == self._saves:
                self._as_read[path.stem] = data
            return decoded
        return None

    def _set_aside(self, path: Path, cause: str, fix: str) -> None:
        target = self._aside / f"{path.parent.name}-{path.stem}-{os.urandom(2).hex()}.json"
        try:
            self._aside.mkdir(exist_ok=True)
            path.rename(target)
        except OSError:
            target = path
        self._notify(f"A saved game {cause}, so it is set aside as {target}; {fix}.")


def _age(path: Path) -> int:
    try:
        return -path.stat().st_mtime_ns
    except OSError:
        return 0
