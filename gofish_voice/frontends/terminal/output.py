"""Standard output that never raises, whatever the text and whether or not anyone still reads."""

import io
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from ...dialogue import Line, Scene
from .text import rows_of

_WIPE = "\x1b[H\x1b[2J\x1b[3J"
_DUMB_WIPE = "\n" * 100


class Output:
    def __init__(self, on_lost: Callable[[], None]) -> None:
        self._on_lost = on_lost
        self._stream = sys.stdout or io.StringIO()
        self.is_terminal = self._stream.isatty()
        self.is_dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")

    @property
    def width(self) -> int | None:
        """Asked afresh each time, because zooming a terminal changes it."""
        try:
            return os.get_terminal_size(self._stream.fileno()).columns or None
        except (OSError, ValueError):
            return None

    def write(self, text: str) -> None:
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError:
            # Python flushes once more as it exits, and would complain then.
            with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self._stream.fileno())
            self._on_lost()

    def print(self, lines: Sequence[Line], scene: Scene) -> None:
        rows = rows_of(lines, self.width, scene.settings.braille)
        self.write("".join(f"{row}\n" for row in rows))

    def wipe(self) -> None:
        """Clear the screen and its scrollback."""
        if not self.is_terminal:
            return
        if sys.platform == "win32":
            # Given our input, cmd.exe would reset its mode, which turns off the arrow keys.
            subprocess.run("cls", shell=True, stdin=subprocess.DEVNULL, check=False)
        else:
            self.write(_DUMB_WIPE if self.is_dumb else _WIPE)
