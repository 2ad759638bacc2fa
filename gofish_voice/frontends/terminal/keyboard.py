"""Keys as they are pressed, read by a prompt_toolkit application on a thread of its own.

The append-only screen imports the library on that thread, after its first prompt, because loading
it takes longer than the rest of the start. Keys pressed meanwhile wait in the terminal, unechoed.
"""

import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from prompt_toolkit.application import Application
    from prompt_toolkit.input import Input

# After this long with nothing following it, an escape byte was the Escape key.
_ESCAPE_SECONDS = 0.1


class Keyboard:
    """Runs the application that `make` returns. `on_lost` is called if the terminal hangs up."""

    def __init__(
        self, make: Callable[[], "Application[None]"], on_lost: Callable[[], None]
    ) -> None:
        self._make, self._on_lost = make, on_lost
        self._thread = threading.Thread(target=self._run, name="keys", daemon=True)
        self._running = threading.Event()
        self._closing = False
        self._undo = ExitStack()
        _stop_echo(self._undo)

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def call(self, job: Callable[[], None]) -> None:
        """Run a job on the keys' thread, or here if that has not started."""
        if self._thread.ident is None:
            job()
        else:
            self._running.wait()
            self._loop.call_soon_threadsafe(job)

    def close(self) -> None:
        self.call(self._exit)
        self._thread.join()
        self._loop.close()
        self._undo.close()

    def _run(self) -> None:
        import asyncio

        self._loop = asyncio.new_event_loop()
        # A terminal that hangs up fails every write, and then there is nobody to tell.
        self._loop.set_exception_handler(lambda *_: self._on_lost())
        try:
            self._app = self._make()
            run = self._app.run_async(
                pre_run=self._running.set, set_exception_handler=False, handle_sigint=False
            )
            with suppress(EOFError, OSError):
                self._loop.run_until_complete(run)
        finally:
            self._running.set()
            if not self._closing:
                self._on_lost()

    def _exit(self) -> None:
        self._closing = True
        if self._app.is_running and not self._app.is_done:
            self._app.exit()


def application(
    on_key: Callable[[str], None], on_paste: Callable[[str], None] | None = None, **display: Any
) -> "Application[None]":
    """Hands over every key by its name. With no `display`, it never writes a byte."""
    from prompt_toolkit.application import Application
    from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
    from prompt_toolkit.keys import Keys
    from prompt_toolkit.layout import Layout, Window
    from prompt_toolkit.output import DummyOutput

    bindings, last = KeyBindings(), ""

    @bindings.add(Keys.Any, eager=True)
    def _(event: KeyPressEvent) -> None:
        nonlocal last
        pressed = event.key_sequence[0].key
        name = pressed.value if isinstance(pressed, Keys) else pressed
        if pressed == Keys.BracketedPaste and on_paste:
            on_paste(event.data)
            return
        # Windows hands over a paste whole, even when nobody asked for that.
        for each in event.data if pressed == Keys.BracketedPaste else [name]:
            key = {"\r": "c-m", "\n": "c-j"}.get(each, each)
            if (last, key) != ("c-m", "c-j"):
                on_key("c-m" if key == "c-j" else key)
            last = key

    display = display or {"layout": Layout(Window()), "output": DummyOutput()}
    app: Application[None] = Application(key_bindings=bindings, input=open_input(), **display)
    app.ttimeoutlen = _ESCAPE_SECONDS
    return app


def open_input() -> "Input":
    if sys.platform == "win32":
        from .windows_keys import console_input

        return console_input()
    from prompt_toolkit.input import create_input

    return create_input()


def _stop_echo(undo: ExitStack) -> None:
    """Hold early keys back unseen. A Windows console does that already."""
    if sys.platform != "win32":
        import termios
        import tty

        def restore() -> None:
            with suppress(termios.error):
                termios.tcsetattr(sys.stdin, termios.TCSANOW, found)

        found = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        undo.callback(restore)
