"""The table's end of the pages. It runs on the table's thread, and hands over to the server's."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import replace

from ...dialogue import Line, Place, Scene, Viewer
from ...table import Frontend, Table
from .pictures import topic
from .room import Room

# The recognizer hands in what it heard a little after the sound has ended.
_ECHO_SECONDS = 1.0


class Relay(Frontend):
    """Carries one viewer's lines. `listens` is whether the table has a microphone."""

    def __init__(
        self,
        viewer: Viewer,
        room: Room,
        table: Table,
        loop: asyncio.AbstractEventLoop,
        listens: bool,
    ) -> None:
        self._viewer, self._room, self._table, self._loop = viewer, room, table, loop
        self._listens = listens

    @property
    def busy(self) -> bool:
        return self._spoke_within(0)

    @property
    def is_loud(self) -> bool:
        """The microphone cannot cancel a page's voice, and would take its examples for asks."""
        return self._spoke_within(_ECHO_SECONDS)

    def present(self, lines: Sequence[Line], scene: Scene) -> None:
        room = self._room
        room.is_aloud = self._table.is_aloud
        if room.door and self._viewer == Place.MACHINE:
            # Beside phones, the host's page runs the table and holds no hand.
            lines = [line for line in lines if line.audience is None]
            scene = replace(scene, seat=None, hand=(), targets=())
        if not self._listens:
            lines = [_for_tapping(line, scene) for line in lines]
        game = room.journal.store.game_file
        self._loop.call_soon_threadsafe(room.publish, self._viewer, lines, scene, game)

    def _spoke_within(self, seconds: float) -> bool:
        since = time.monotonic() - seconds
        return any(visitor.speaks_until > since for visitor in self._room.visitors)


def _for_tapping(line: Line, scene: Scene) -> Line:
    """A tip on what to say is no use where nothing listens."""
    tips = {"tip": "tip_answer" if scene.question else "tip_ask_several", "words": "tip_words"}
    key = tips.get(topic(line) or "")
    return replace(line, text=scene.language.text(f"page.labels.{key}")) if key else line
