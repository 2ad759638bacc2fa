"""What the pages share: who sits where, each viewer's feed, and the table's way of filling them."""

import asyncio
import math
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ...dialogue import Line, Place, Scene, Viewer
from ...table import Frontend, Table
from ..voice.shared_interpreter import SharedInterpreter
from .history import Feed, Journal
from .keys import Keyring
from .outbound import people_at
from .pictures import TOPICS
from .sounds import Sounds

if TYPE_CHECKING:
    from .connection import Connection
    from .microphone import PageMicrophone

_RING_OUT_SECONDS = 0.3
# The recognizer hands in what it heard a little after the sound has ended.
_ECHO_SECONDS = 1.0
# The computer's microphone may take this much longer than a page's over the same words.
_SAME_WORDS_SECONDS = 3.0


class Room:
    """Only the server's thread changes it. Without `keys` there is one shared device.

    Without an `interpreter`, nothing listens.
    """

    def __init__(
        self, table: Table, keys: Keyring | None, interpreter: SharedInterpreter | None
    ) -> None:
        self.table, self.keys, self.interpreter = table, keys, interpreter
        self.sounds, self.journal = Sounds(), Journal()
        self.closing = asyncio.Event()
        self.seats: dict[str, int] = {}
        self.feeds: dict[Place | str, Feed] = {}
        # These two are replaced whole, since other threads read them.
        self.connections: frozenset[Connection] = frozenset()
        self.microphones: dict[Place | str, PageMicrophone] = {}
        self.heard_at = -math.inf  # When a page's speech last went to the table.

    def publish(
        self, viewer: Viewer, lines: Sequence[Line], scene: Scene, game: str | None
    ) -> None:
        self.journal.turn_to(game)
        if self.keys:
            self._reseat(self.keys, scene)
        seated = [name for name, seat in self.seats.items() if seat == viewer]
        for reader in [viewer] if isinstance(viewer, Place) else seated:
            label = reader if isinstance(reader, str) else f":{reader.value}"
            if reader not in self.feeds:
                self.feeds[reader] = Feed(scene, self.journal.read(label))
            if reader in self.microphones:
                self.microphones[reader].follow(lines, scene)
            added = self.feeds[reader].add(lines, scene)
            # After a restart the cover is down, so a shared screen keeps nobody's secrets.
            kept = [line for line in added if isinstance(reader, str) or not line["private"]]
            self.journal.write(label, [line for line in kept if line["topic"] != "scan"])
        self.wake_pages()

    def wake_pages(self) -> None:
        """Have each connection look for something new to push."""
        for connection in self.connections:
            connection.woken.set()

    def spoke_within(self, seconds: float) -> bool:
        since = time.monotonic() - seconds
        return any(connection.speaks_until > since for connection in self.connections)

    @property
    def is_spoken_to(self) -> bool:
        return any(microphone.has_the_floor for microphone in self.microphones.values())

    @property
    def holds_voices(self) -> bool:
        """Whether pages must keep quiet, because an ask that was played may yet be corrected."""
        return any(microphone.holds_voices for microphone in self.microphones.values())

    @property
    def is_speaking(self) -> bool:
        """Whether the game's own voice may be in the air."""
        return self.table.is_talking or self.spoke_within(_RING_OUT_SECONDS)

    def _reseat(self, keys: Keyring, scene: Scene) -> None:
        before = self.seats
        self.seats = {name: at for at, seat in enumerate(scene.seats) for name in people_at(seat)}
        for name in self.seats:
            if name not in before:
                self.feeds.pop(name, None)
                keys.announce(name)


class Relay(Frontend):
    """Carries one viewer's lines from the table's thread to the server's."""

    def __init__(self, viewer: Viewer, room: Room, loop: asyncio.AbstractEventLoop) -> None:
        self._viewer, self._room, self._loop = viewer, room, loop

    @property
    def busy(self) -> bool:
        return self._room.spoke_within(0) or self._room.is_spoken_to

    @property
    def is_loud(self) -> bool:
        """The computer's microphone must not take a page's voice, or words that a page hears."""
        room = self._room
        was_heard = time.monotonic() - room.heard_at < _SAME_WORDS_SECONDS
        return was_heard or room.is_spoken_to or room.spoke_within(_ECHO_SECONDS)

    def present(self, lines: Sequence[Line], scene: Scene) -> None:
        room = self._room
        if room.keys and self._viewer == Place.MACHINE:
            # Beside phones, the host's page runs the table and holds no hand.
            public = (line for line in lines if line.audience is None)
            lines = [replace(ln, scene=ln.scene and _without_hand(ln.scene)) for ln in public]
            scene = _without_hand(scene)
        if not room.interpreter:
            lines = [_for_tapping(line, scene) for line in lines]
        game = room.table.store.game_file
        self._loop.call_soon_threadsafe(room.publish, self._viewer, lines, scene, game)


def _without_hand(scene: Scene) -> Scene:
    return replace(scene, seat=None, hand=(), targets=())


def _for_tapping(line: Line, scene: Scene) -> Line:
    """A tip on what to say is no use where nothing listens."""
    tips = {"tip": "tip_answer" if scene.question else "tip_ask_several", "words": "tip_words"}
    key = tips.get(TOPICS.get(line.key) or "")
    return replace(line, text=scene.language.text(f"page.labels.{key}")) if key else line
