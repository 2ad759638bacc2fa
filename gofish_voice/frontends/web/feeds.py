"""What one viewer has been told, kept so that a page that comes back can catch up.

A page holds a cursor into a feed and is sent the difference, so a slow phone queues nothing.
"""

import secrets
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...dialogue import Line, Scene
from .limits import LINES_KEPT
from .outbound import Json, line_json, scene_json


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
