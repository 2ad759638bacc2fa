"""The append-only screen. A screen reader speaks every redraw, so nothing here is ever redrawn."""

import os
import threading
from collections.abc import Sequence

from ...dialogue import Line, Scene
from .controls import Controls
from .keyboard import Keyboard
from .output import Output
from .text import LONGEST_INPUT, cells, printable, rows_of
from .typing_aids import shared_start


class PlainScreen:
    def __init__(self, controls: Controls, output: Output) -> None:
        self._controls = controls
        self._output = output
        self._lock = threading.Lock()
        self._typed = ""
        self._keyboard = Keyboard(self._press)

    def show(self, lines: Sequence[Line], scene: Scene, wipe: bool) -> None:
        settings = scene.settings
        # Orca reads the answer to an arrow or function key only if it ends at the cursor, and
        # VTE terminals do not count a final line break. A space on the next row makes up for it.
        margin = " " if settings.screen_reader and "VTE_VERSION" in os.environ else ""
        rows = rows_of(lines, self._output.width, settings.braille, len(margin))
        with self._lock:
            self._controls.see(scene, wipe)
            if wipe:
                self._typed = ""
                self._output.wipe()
            if rows:
                # A half-typed line carries on below the news.
                rows = ["", *rows, self._typed] if self._typed else [*rows, ""]
                self._output.write(f"\n{margin}".join(rows))
        self._keyboard.start()

    def close(self) -> None:
        self._keyboard.close()
        if self._typed:
            self._output.write("\n")

    def _press(self, key: str) -> None:
        with self._lock:
            self._controls.touch()
            before = self._typed
            after = self._controls.press(key, before)
            if after is None:
                after = _edited(before, key)
            elif before and not after and key != "escape":
                # The line was used, so it stays in the transcript.
                self._typed = ""
                self._output.write("\n")
                return
            self._echo(before, after)

    def _echo(self, before: str, after: str) -> None:
        """Type and rub out as a terminal's own line editor does."""
        same = len(before if after.startswith(before) else shared_start([before, after]))
        self._typed = before[:same] + after[same:]
        self._output.write("\b \b" * cells(before[same:]) + after[same:])


def _edited(typed: str, key: str) -> str:
    if key == "c-h":
        return typed[:-1]
    if key == "c-w":
        return typed[: typed.rstrip().rfind(" ") + 1]
    if key == "c-u":
        return ""
    if len(key) == 1 and key == printable(key) and len(typed) < LONGEST_INPUT:
        return typed + key
    return typed
