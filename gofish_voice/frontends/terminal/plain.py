"""The append-only screen. A screen reader speaks every redraw, so nothing here is ever redrawn."""

import os
from collections.abc import Sequence
from typing import Any

from ...dialogue import Line, Scene
from .block_letters import drawn
from .editing import Typed, echo
from .screen import Screen
from .text import rows_of


class PlainScreen(Screen):
    def close(self) -> None:
        super().close()
        if self._controls.typed.text:
            self._output.write("\n")

    def _application(self) -> Any:
        from .keyboard import application

        return application(self._press)

    def _show(self, lines: Sequence[Line], scene: Scene, wipe: bool) -> None:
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
        self._controls.see(scene, wipe)
        if wipe:
            self._output.wipe()
        if rows:
            # A half-typed line carries on below the news.
            typed = echo(Typed(), self._controls.typed, self._room).lstrip("\n")
            rows = ["", *rows, typed] if typed else [*rows, ""]
            self._output.write(f"\n{self._margin}".join(rows))

    @property
    def _room(self) -> int | None:
        width = self._output.width
        return width and width - len(self._margin)

    def _press(self, key: str, pasted: str) -> None:
        old = self._controls.typed
        if self._controls.press(key, pasted):
            # The line was used, so it stays in the transcript.
            self._output.write("\n")
        else:
            self._output.write(echo(old, self._controls.typed, self._room, bool(self._margin)))
