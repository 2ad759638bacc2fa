"""Saved games and results, one file each, so that no game can overwrite another.

A game in play is locked, which keeps a second copy of the program from resuming it. The only files
ever deleted are a game's save once its own result is written, and the reverse after a take-back.
"""

import hashlib
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple, TypeVar

from filelock import BaseFileLock, FileLock, Timeout

from ..language import Message
from ..saved import Result, SavedGame
from . import save_format
from .files import DAMAGE, make_folder, set_aside, write_atomically

T = TypeVar("T")


class Listing(NamedTuple):
    game: SavedGame
    saved: datetime
    in_play: bool


class Games:
    """A game's name is that of its files. `game_file` names the one that we have locked.

    A server gives the flags that it was started with as `served`. Its table is then kept as it
    stands, for the next server that is started with the same flags.
    """

    def __init__(self, home: Path, served: str | None, notify: Callable[[Message], None]) -> None:
        self._home, self._notify = home, notify
        digest = hashlib.sha256(ascii(served).encode()).hexdigest()[:16]
        self._table = None if served is None else home / "tables" / f"{digest}.json"
        self._names: dict[str | int | None, str] = {}  # by a game's key
        self._last_seen: dict[str, bytes | None] = {}  # by name: its save as we read or wrote it
        self.game_file: str | None = None
        self._lock: BaseFileLock | None = None

    @property
    def is_new_table(self) -> bool:
        """Whether this is a server, and the first to be started with its flags."""
        return self._table is not None and not self._table.exists()

    def listings(self) -> list[Listing]:
        """Every unfinished game but the one that we are playing, the latest first."""
        listings = []
        for path in sorted(self._home.glob("games/*.json"), key=_saved_at, reverse=True):
            name = path.stem
            is_ours = self.game_file and self.game_file in (name, self._names.get(name))
            if not is_ours and (game := self._unfinished(name)):
                listings.append(Listing(game, _saved_at(path), self._in_play(name)))
        return listings

    def unfinished_games(self) -> list[SavedGame]:
        """Those that no other copy is playing either."""
        return [listing.game for listing in self.listings() if not listing.in_play]

    def results(self) -> list[Result]:
        """The oldest first."""
        dated = [
            ((result.finished or _saved_at(path)).astimezone(), result)
            for path in self._home.glob("results/*.json")
            if (result := self._read(path, save_format.decode_result))
        ]
        return [replace(result, finished=at) for at, result in sorted(dated, key=itemgetter(0))]

    def _save(self, game: SavedGame) -> None:
        """A deal in which nobody has moved is not written. Raises OSError if the disk refuses."""
        name = self._claim(game)
        save, result = self._paths(name)
        if game.match.is_over:
            if self._read(result, save_format.decode_result) != game.result:
                dated = replace(game.result, finished=datetime.now().astimezone())
                write_atomically(result, save_format.encode_result(dated))
            save.unlink(missing_ok=True)
            self._last_seen[name] = None
        elif game.has_begun:
            self._last_seen[name] = _update(save, replace(game, key=name))
            result.unlink(missing_ok=True)  # The winning ask may have been taken back.

    def _save_table(self, path: Path, game: SavedGame | None) -> None:
        """Keep a copy of the game on a served table, even if it is only dealt, or is over."""
        if game:
            _update(path, replace(game, key=self._claim(game)))
        elif _contents(path) != b"":
            write_atomically(path, b"")

    def table_game(self) -> SavedGame | None:
        """The game that was on our table, unless it has been taken up or ended elsewhere."""
        if not self._table:
            return None
        copy = self._read(self._table, lambda data: save_format.decode_game(data) if data else None)
        # The name comes from a file's contents, so it must not lead out of the folder.
        name = Path(str(copy.key)).name if copy else ""
        if not copy or self._in_play(name):
            return None
        self._names[name] = name
        save, result = self._paths(name)
        if copy.match.is_over and (result.exists() or not save.exists()):
            self._last_seen[name] = _contents(save)
            return replace(copy, key=name)
        return self._unfinished(name) or (None if result.exists() else replace(copy, key=name))

    def close(self) -> None:
        if self._lock:
            self._lock.release()
            with suppress(OSError):
                if not self._paths(str(self.game_file))[0].exists():
                    Path(self._lock.lock_file).unlink()
        self.game_file = self._lock = None

    def _paths(self, name: str) -> tuple[Path, Path]:
        return self._home / "games" / f"{name}.json", self._home / "results" / f"{name}.json"

    def _unfinished(self, name: str) -> SavedGame | None:
        save, result = self._paths(name)

        def decode(data: bytes) -> SavedGame:
            game = replace(save_format.decode_game(data), key=name)
            self._names[name], self._last_seen[name] = name, data
            return game

        # A result beside a save means that the program stopped between the two writes.
        return None if result.exists() else self._read(save, decode)

    def _claim(self, game: SavedGame) -> str:
        """Lock a game's file. If another copy got there first, go on in a file of our own."""
        name = self._names.get(game.key)
        if name and name == self.game_file:
            return name
        self.close()
        make_folder(self._home / "locks")
        if not (name and self._acquire(name)):
            name = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}"
            self._acquire(name)
        self._names[game.key] = name
        return name

    def _acquire(self, name: str) -> bool:
        """False if another copy is playing that game, or has played on since we read it."""
        if _contents(self._paths(name)[0]) != self._last_seen.get(name):
            return False
        lock = FileLock(self._home / "locks" / f"{name}.lock", timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            return False
        self.game_file, self._lock = name, lock
        return True

    def _in_play(self, name: str) -> bool:
        try:
            with FileLock(self._home / "locks" / f"{name}.lock", timeout=0):
                return False
        except OSError as error:
            return isinstance(error, Timeout)

    def _read(self, path: Path, decode: Callable[[bytes], T]) -> T | None:
        try:
            data = _contents(path)
            return None if data is None else decode(data)
        except OSError as error:
            self._notify(Message("storage.cannot_read", path=path, cause=error.strerror))
        except save_format.NewerError:
            self._notify(Message("storage.newer", path=set_aside(path)))
        except DAMAGE:
            self._notify(Message("storage.damaged", path=set_aside(path)))
        return None


def _update(path: Path, game: SavedGame) -> bytes:
    data = save_format.encode_game(game).encode(errors="replace")
    if data != _contents(path):
        write_atomically(path, data)
    return data


def _contents(path: Path) -> bytes | None:
    with suppress(FileNotFoundError, NotADirectoryError), path.open("rb") as file:
        return file.read(save_format.MAX_BYTES)
    return None


def _saved_at(path: Path) -> datetime:
    try:
        return datetime.fromtimestamp(path.stat().st_mtime, UTC).astimezone()
    except (OSError, ValueError):
        return datetime.fromtimestamp(0, UTC)
