"""The append-only screen. A screen reader speaks every redraw, so nothing here is ever redrawn."""

import os
import threading
from collections.abc import Sequence

from ...dialogue import Line, Scene
from .block_letters import drawn
from .controls import Controls
from .editing import Typed, echo
from .keyboard import Keyboard, application
from .output import Output
from .text import rows_of


class PlainScreen:
    def __init__(self, controls: Controls, output: Output) -> None:
        self._controls = controls
        self._output = output
        self._lock = threading.Lock()
        self._margin = ""
        self._keyboard = Keyboard(lambda: application(self._press), controls.end_game)

    def show(self, lines: Sequence[Line], scene: Scene, wipe: bool) -> None:
        settings = scene.settings
        # Orca reads the answer to an arrow or function key only if it ends at the cursor, and
        # VTE terminals do not count a final line break. A space on the next row makes up for it.
        self._margin = " " if settings.screen_reader and "VTE_VERSION" in os.environ else ""
        rows = []
        for line in lines:
            if (settings.screen_reader or settings.braille) and not scene.speaks(line.audience):
                rows += drawn(line, scene, self._room)
            else:
                rows += rows_of([line], self._output.width, settings.braille, len(self._margin))
        with self._lock:
            self._controls.see(scene, wipe)
            if wipe:
                self._output.wipe()
            if rows:
                # A half-typed line carries on below the news.
                typed = echo(Typed(), self._controls.typed, self._room).lstrip("\n")
                rows = ["", *rows, typed] if typed else [*rows, ""]
                self._output.write(f"\n{self._margin}".join(rows))
        self._keyboard.start()

    def close(self) -> None:
        self._keyboard.close()
        if self._controls.typed.text:
            self._output.write("\n")

    @property
    def _room(self) -> int | None:
        width = self._output.width
        return width and width - len(self._margin)

    def _press(self, key: str) -> None:
        with self._lock:
            old = self._controls.typed
            if self._controls.press(key):
                # The line was used, so it stays in the transcript.
                self._output.write("\n")
            else:
                new = self._controls.typed
                self._output.write(echo(old, new, self._room, erase=bool(self._margin)))
