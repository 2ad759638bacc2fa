"""The pages' history on disk, a file for each game, so that a restarted server still has it.

It is a convenience beside the saves: a file that cannot be written or read costs only history.
"""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ...storage import Store, home_folder
from .outbound import Json

_GAMES_KEPT = 10
_LAST_SERVED = "last-served.json"


class Journal:
    """`command` stands for the flags that the server was started with."""

    def __init__(self, store: Store, command: str = "") -> None:
        self.store = store
        self.game: str | None = None
        self._folder, self._command = home_folder() / "history", command

    @property
    def last_served(self) -> str | None:
        """The game that this same command served last, whatever it was changed to meanwhile."""
        with suppress(OSError, ValueError, TypeError):
            command, game = json.loads((self._folder / _LAST_SERVED).read_bytes())
            return str(game) if command == self._command else None
        return None

    def turn_to(self, game: str | None) -> None:
        if game == self.game:
            return
        self.game = game
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            if game:
                (self._folder / _LAST_SERVED).write_text(json.dumps([self._command, game]))
            files = sorted(self._folder.glob("*.jsonl"), key=os.path.getmtime)
            for old in files[:-_GAMES_KEPT]:
                old.unlink()

    def write(self, reader: str, lines: list[Json]) -> None:
        if self.game and lines:
            with suppress(OSError), open(self._path, "a", opener=_for_owner_only) as file:
                # The newline comes first, so that a record cut short by a crash spoils no other.
                file.write("\n" + json.dumps([reader, lines]))

    def read(self, reader: str) -> Iterator[Json]:
        """What `reader` has been told of this game."""
        records = []
        with suppress(OSError):
            records = self._path.read_bytes().splitlines()
        for record in records:
            with suppress(ValueError, TypeError, KeyError):
                name, lines = json.loads(record)
                yield from (line for line in lines if name == reader and line["text"])

    @property
    def _path(self) -> Path:
        return self._folder / f"{self.game}.jsonl"


def _for_owner_only(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
