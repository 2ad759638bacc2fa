"""The full terminal: the story scrolls by as ordinary output, above a panel and the input line.

It is not full-screen, so that the terminal's own scrollback, search and selection keep working.
Everything but `show` and `close` runs on the screen's thread.
"""

import asyncio
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.clipboard import InMemoryClipboard
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.bindings.named_commands import get_by_name
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import create_output
from prompt_toolkit.styles import DynamicStyle, Style

from ...dialogue import Line, Priority, Scene
from ...settings import Theme
from .controls import Controls
from .keyboard import ESCAPE_SECONDS, open_input, stop_echo
from .output import Output
from .panel import panel
from .text import LONGEST_INPUT, printable, worded, wrap
from .themes import style_rules, theme_in_force

_LINES_KEPT = 100
# What a key does to typed text when the game has no use for it.
_EDITS = {
    "left": "backward-char",
    "right": "forward-char",
    "home": "beginning-of-line",
    "end": "end-of-line",
    "c-d": "delete-char",
    "delete": "delete-char",
}


class RichScreen:
    def __init__(self, controls: Controls, output: Output) -> None:
        self._controls = controls
        self._output = output
        self._prompt = controls.scene.language.text("terminal.panel.prompt")
        self._theme: Theme = "plain"
        self._style = Style.from_dict(style_rules(self._theme))
        self._buffer = Buffer(
            document=Document(controls.draft), multiline=False, on_text_changed=self._tidy
        )
        self._recent: deque[tuple[str, str]] = deque(maxlen=_LINES_KEPT)
        self._app = self._build()
        self._size = self._app.output.get_size()
        self._loop = asyncio.new_event_loop()
        self._running = threading.Event()
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="screen", daemon=True)
        self._undo = ExitStack()
        stop_echo(self._undo)

    def show(self, lines: Sequence[Line], scene: Scene, wipe: bool) -> None:
        if self._thread.ident is None:
            self._show(lines, scene, wipe)
            self._thread.start()
            self._running.wait()
        else:
            self._loop.call_soon_threadsafe(self._show, lines, scene, wipe)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._exit)
        self._thread.join()
        self._loop.close()
        self._undo.close()
        self._controls.draft = self._buffer.text

    def _build(self) -> Application[None]:
        line = BufferControl(self._buffer, input_processors=[BeforeInput(self._prompt)])
        rows = [
            Window(FormattedTextControl(self._panel), dont_extend_height=True),
            Window(line, wrap_lines=True, dont_extend_height=True, style="class:typed"),
        ]
        device = create_output()
        # Asking where the cursor is stalls on terminals that do not answer.
        device.enable_cpr = False  # type: ignore[attr-defined]
        keys = KeyBindings()
        for key in self._controls.keys:
            keys.add(key, eager=True)(partial(self._press, key))
        scanning = Condition(lambda: self._controls.scene.scanning)
        keys.add(Keys.Any, eager=True, filter=scanning)(partial(self._press, Keys.Any))
        app: Application[None] = Application(
            Layout(HSplit(rows, style="class:page"), focused_element=line),
            style=DynamicStyle(lambda: self._style),
            include_default_pygments_style=False,
            key_bindings=keys,
            erase_when_done=True,
            before_render=self._follow_size,
            input=open_input(),
            output=device,
        )
        app.ttimeoutlen = ESCAPE_SECONDS
        app.key_processor.before_key_press += lambda _: self._controls.touch()
        return app

    def _run(self) -> None:
        # A terminal that hangs up fails every write, and then there is nobody to tell.
        self._loop.set_exception_handler(lambda *_: self._controls.end_game())
        run = self._app.run_async(
            pre_run=self._running.set, set_exception_handler=False, handle_sigint=False
        )
        try:
            with suppress(EOFError, OSError):
                self._loop.run_until_complete(run)
        finally:
            self._running.set()
            if not self._closing:
                self._controls.end_game()

    def _exit(self) -> None:
        self._closing = True
        if self._app.is_running and not self._app.is_done:
            self._app.exit()

    def _press(self, key: str, event: KeyPressEvent) -> None:
        before = self._buffer.text
        editing = key == "right" and self._buffer.cursor_position < len(before)
        after = None if editing else self._controls.press(key, before)
        if after is None:
            if len(key) == 1 or key in _EDITS:
                get_by_name(_EDITS.get(key, "self-insert")).call(event)
        elif after != before:
            self._buffer.reset(Document(after))
        if before and not self._buffer.text and self._controls.keymap.actions.get(key) == "ask":
            self._add("class:typed", self._prompt + before)

    def _tidy(self, buffer: Buffer) -> None:
        """A paste may be endless, or hold line breaks and escape sequences."""
        text = printable(buffer.text[:LONGEST_INPUT])
        if text != buffer.text:
            buffer.document = Document(text)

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
            self._buffer.reset()
            self._app.clipboard = InMemoryClipboard()
            self._app.renderer.erase()
            self._output.wipe()
        theme = theme_in_force(scene.settings.theme)
        if theme != self._theme or (wipe and theme != "plain"):
            self._theme, self._style = theme, Style.from_dict(style_rules(theme))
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
            attributes = self._style.get_attrs_for_style_str(f"class:page {style}")
            device.set_attributes(attributes, self._app.color_depth)
            # Erasing paints the row in the page's colour, with no spaces to upset a later reflow.
            device.write(text)
            device.erase_end_of_line()
            device.reset_attributes()
            device.write("\r\n")
        device.flush()
