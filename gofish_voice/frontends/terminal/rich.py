"""The full terminal: the story scrolls by as ordinary output, above a panel and the input line.

It is not full-screen, so that the terminal's own scrollback, search and selection keep working.
"""

import os
import tomllib
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.output import create_output
from prompt_toolkit.styles import Style

from ...dialogue import Line, Priority, Scene
from .controls import Controls
from .keyboard import application
from .output import Output
from .panel import panel
from .screen import Screen
from .text import worded, wrap

_LINES_KEPT = 100
STYLES = tomllib.loads(Path(__file__).with_name("themes.toml").read_text(encoding="utf-8"))
_STYLE = Style.from_dict(STYLES)


class RichScreen(Screen):
    def __init__(self, controls: Controls, output: Output) -> None:
        super().__init__(controls, output)
        self._prompt = controls.scene.language.text("terminal.panel.prompt")
        self._theme = "plain"
        self._recent: deque[tuple[str, str]] = deque(maxlen=_LINES_KEPT)
        line = FormattedTextControl(self._line, focusable=True)
        rows = [
            Window(FormattedTextControl(self._panel), dont_extend_height=True),
            Window(line, wrap_lines=True, dont_extend_height=True, style="class:typed"),
        ]
        device = create_output()
        # Asking where the cursor is stalls on terminals that do not answer.
        device.enable_cpr = False  # type: ignore[attr-defined]
        self._app = application(
            self._press,
            layout=Layout(HSplit(rows, style=lambda: f"class:{self._theme}"), focused_element=line),
            style=_STYLE,
            include_default_pygments_style=False,
            erase_when_done=True,
            before_render=self._follow_size,
            output=device,
        )
        self._size = device.get_size()

    def _application(self) -> Application[None]:
        return self._app

    def _press(self, key: str, pasted: str) -> None:
        before = self._controls.typed.text
        if self._controls.press(key, pasted) and self._controls.keymap.actions.get(key) == "ask":
            self._add("class:typed", self._prompt + before)

    def _line(self) -> StyleAndTextTuples:
        typed = self._controls.typed
        # The space is somewhere for the cursor to stand at the end of a full row.
        return [("", self._prompt + typed.before), ("[SetCursorPosition]", typed.after + " ")]

    @property
    def _width(self) -> int:
        """One short of the screen, since prompt_toolkit never draws in the last column."""
        return max(self._app.output.get_size().columns - 1, 1)

    def _panel(self) -> StyleAndTextTuples:
        height = max(self._app.output.get_size().rows // 2, 1)
        pieces: StyleAndTextTuples = [("", "-" * self._width)]
        for row in panel(self._controls, self._width, height):
            pieces += [("", "\n"), *row]
        return pieces

    def _show(self, lines: Sequence[Line], scene: Scene, wipe: bool) -> None:
        self._controls.see(scene, wipe)
        if wipe:
            self._recent.clear()
            self._app.renderer.erase()
            self._output.wipe()
        theme = "plain" if os.environ.get("NO_COLOR") else scene.settings.theme
        if theme != self._theme or (wipe and theme != "plain"):
            self._theme = theme
            self._repaint(fill=True)
        for line in lines:
            # The panel already shows where a key went.
            if not self._controls.is_announcement(line):
                style = "class:own" if line.priority >= Priority.PROMPT else ""
                self._add(style, worded(line, braille=False))
        self._app.invalidate()

    def _add(self, style: str, text: str) -> None:
        self._recent.append((style, text))
        self._print([(style, row) for row in wrap(text, self._width)])

    def _follow_size(self, _: object) -> None:
        """After a zoom the terminal has broken our rows in mid-word, so lay them out again."""
        device = self._app.output
        if (size := device.get_size()) != self._size:
            self._size = size
            self._app.renderer.clear()
            self._repaint(fill=self._theme != "plain")

    def _repaint(self, fill: bool) -> None:
        height = self._app.output.get_size().rows
        rows = [(style, row) for style, text in self._recent for row in wrap(text, self._width)]
        self._print(([("", "")] * height * fill + rows)[-height:])

    def _print(self, rows: Sequence[tuple[str, str]]) -> None:
        device = self._app.output
        self._app.renderer.erase()
        for style, text in rows:
            attributes = _STYLE.get_attrs_for_style_str(f"class:{self._theme} {style}")
            device.set_attributes(attributes, self._app.color_depth)
            # Erasing paints the row in the page's colour, with no spaces to upset a later reflow.
            device.write(text)
            device.erase_end_of_line()
            device.reset_attributes()
            device.write("\r\n")
        device.flush()
