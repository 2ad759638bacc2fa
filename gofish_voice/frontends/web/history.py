"""What each viewer has been told: a feed in memory, and a journal on disk to outlast a restart.

A page holds a cursor into a feed and is sent the difference, so a slow phone queues nothing.
"""

import json
import os
import secrets
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ...dialogue import Line, Scene
from ...storage import home_folder, make_folder
from .guards import LINES_KEPT
from .outbound import Json, line_json, scene_json

_GAMES_KEPT = 10


@dataclass(slots=True)
class Cursor:
    """`seen` is the id of the last line that a page has had, perhaps from an earlier feed."""

    feed: str | None = None
    seen: int = 0
    is_returning: bool = True  # Nothing has been read since the page connected.


class Feed:
    """`past` holds the lines from before a restart.

    A line's id is its time in milliseconds. Unlike a count, that means the same after a restart,
    and does not tell how much was said to others.
    """

    def __init__(self, scene: Scene, past: Iterable[Json]) -> None:
        self.scene = scene
        self._name = secrets.token_hex(8)
        self._state: Json = {}
        # Version 0.1 stored lines without ids.
        lines = ({"id": 1} | line | {"moment": None} for line in past)
        self._lines: deque[tuple[Json, Scene | None]]
        self._lines = deque(((line, None) for line in lines), LINES_KEPT)
        self._last_id = self._lines[-1][0]["id"] if self._lines else 0
        self._covers = 0

    @property
    def public_lines(self) -> list[Json]:
        return [line for line, _ in self._lines if not line.get("private")]

    def add(self, lines: Sequence[Line], scene: Scene) -> list[Json]:
        """Returns the lines as a page gets them, less their scenes."""
        added = []
        for line in lines:
            if line.clears:  # The scenes go too, since they show a hand.
                self._covers += 1
                self._lines = deque(((each, None) for each in self.public_lines), LINES_KEPT)
            if not line.text:
                continue
            # Only the newest of a switch's offers counts, and the rest would crowd out the history.
            if self._lines and self._lines[-1][0].get("topic") == "scan":
                self._lines.pop()
            self._last_id = max(self._last_id + 1, time.time_ns() // 10**6)
            place = {"id": self._last_id, "moment": scene.moment}
            added.append(line_json(line, scene, self.scene) | place)
            self._lines.append((added[-1], line.scene))
        self.scene = scene
        self._state = {"feed": self._name, "covers": self._covers, "scene": scene_json(scene)}
        return added

    def read(self, cursor: Cursor) -> tuple[Json, list[Json]]:
        """The state, and the lines that the page lacks. The cursor is moved to the end.

        If cards moved while the page was away, every line since it left is marked as missed.
        """
        unseen = [line for line, _ in self._lines if line["id"] > cursor.seen]
        missed = bool(cursor.is_returning and cursor.seen) and any(map(_is_move, unseen))
        lines = []
        for line, scene in self._lines:
            if line["id"] > cursor.seen and (missed or cursor.feed == self._name):
                lines.append(line | self._difference(scene) | {"missed": missed})
            elif cursor.feed != self._name:
                is_latest = line["moment"] == self._state["scene"]["moment"]
                lines.append(line | self._difference(scene if is_latest else None))
        cursor.feed, cursor.seen, cursor.is_returning = self._name, self._last_id, False
        return self._state, lines

    def _difference(self, scene: Scene | None) -> Json:
        """The parts of the table that have changed since `scene`, as they were then."""
        if scene is None or scene is self.scene:
            return {}
        now, then = self._state["scene"], scene_json(scene)
        return {"scene": {name: part for name, part in then.items() if part != now[name]}}


class Journal:
    """A file for each game. One that cannot be written or read costs only history."""

    def __init__(self) -> None:
        self.game: str | None = None
        self._folder = home_folder() / "history"

    def turn_to(self, game: str | None) -> None:
        if game == self.game:
            return
        self.game = game
        with suppress(OSError):
            make_folder(self._folder)
            for old in sorted(self._folder.glob("*.jsonl"), key=os.path.getmtime)[:-_GAMES_KEPT]:
                old.unlink()

    def write(self, reader: str, lines: list[Json]) -> None:
        if self.game and lines:
            private = partial(os.open, mode=0o600)
            with suppress(OSError), open(self._path, "a", opener=private) as file:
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


def _is_move(line: Json) -> bool:
    return (line.get("picture") or {}).get("kind") in ("hit", "miss", "draw", "catch", "book")
