"""What each viewer has been told: a feed in memory, and a journal on disk to outlast a restart.

A page holds a cursor into a feed and is sent the difference, so a slow phone queues nothing.
"""

import json
import os
import secrets
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...dialogue import Line, Scene
from ...storage import Store, home_folder
from .guards import LINES_KEPT
from .outbound import Json, line_json, scene_json

_GAMES_KEPT = 10
_LAST_SERVED = "last-served.json"


@dataclass(slots=True)
class Cursor:
    feed: str | None = None
    seen: int = 0


class Feed:
    """`past` holds the lines from before a restart."""

    def __init__(self, past: Iterable[Json] = ()) -> None:
        self.scene: Scene | None = None
        self._name = secrets.token_hex(8)
        self._state: Json = {}
        self._lines: deque[Json] = deque(maxlen=LINES_KEPT)
        # Numbered within the feed: gaps would tell how much was said to others.
        self._count = 0
        self._batch = 0
        self._covers = 0
        for line in past:
            self._keep(line, moment=None)

    @property
    def public_lines(self) -> list[Json]:
        return [line for line in self._lines if not line.get("private")]

    def add(self, lines: Sequence[Line], scene: Scene) -> list[Json]:
        """Returns the lines as a page gets them."""
        self._batch += bool(lines)
        added = []
        for line in lines:
            if line.clears:
                self._covers += 1
                self._lines = deque(self.public_lines, maxlen=LINES_KEPT)
            if line.text:
                added.append(line_json(line, scene, self.scene))
                self._keep(added[-1], scene.moment)
        self.scene = scene
        self._state = {"feed": self._name, "covers": self._covers, "scene": scene_json(scene)}
        return added

    def read(self, cursor: Cursor) -> tuple[Json, list[Json]]:
        """The state, and the lines past the cursor, which is moved to the end."""
        seen = cursor.seen if cursor.feed == self._name else 0
        cursor.feed, cursor.seen = self._name, self._count
        return self._state, [line for line in self._lines if line["id"] > seen]

    def _keep(self, line: Json, moment: int | None) -> None:
        # Only the newest of a switch's offers counts, and the rest would crowd out the history.
        if self._lines and self._lines[-1].get("topic") == "scan":
            self._lines.pop()
        self._count += 1
        self._lines.append(line | {"id": self._count, "batch": self._batch, "moment": moment})


class Journal:
    """A file for each game. One that cannot be written or read costs only history.

    `command` stands for the flags that the server was started with.
    """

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
