"""Keys as they are pressed, decoded by prompt_toolkit without writing a byte.

The library is imported on the key thread, after the first prompt, because loading it takes longer
than the rest of the start. Keys pressed meanwhile wait in the terminal, unechoed.
"""

import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from prompt_toolkit.input import Input

_END_OF_INPUT = "c-c"
# After this long with nothing following it, an escape byte was the Escape key.
ESCAPE_SECONDS = 0.1


class Keyboard:
    def __init__(self, on_key: Callable[[str], None]) -> None:
        self._on_key = on_key
        self._thread = threading.Thread(target=self._run, name="keys", daemon=True)
        self._lock = threading.Lock()
        self._undo = ExitStack()
        self._closed = False
        self._last_key = ""
        stop_echo(self._undo)

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._undo.close()
        self._thread.join()

    def _run(self) -> None:
        import asyncio

        from prompt_toolkit.key_binding import KeyPress
        from prompt_toolkit.keys import Keys

        def deliver(presses: list[KeyPress]) -> None:
            for press in presses:
                name = press.key.value if isinstance(press.key, Keys) else press.key
                # Windows hands over a paste whole.
                for key in press.data if press.key == Keys.BracketedPaste else [name]:
                    self._deliver(key)

        async def listen() -> None:
            loop, done, source = asyncio.get_running_loop(), asyncio.Event(), open_input()
            escape: asyncio.TimerHandle | None = None

            def read() -> None:
                nonlocal escape
                deliver(source.read_keys())
                if source.closed:
                    self._deliver(_END_OF_INPUT)
                if escape:
                    escape.cancel()
                escape = loop.call_later(ESCAPE_SECONDS, lambda: deliver(source.flush_keys()))

            with self._lock:
                if self._closed:
                    return
                self._undo.enter_context(source.raw_mode())
                self._undo.callback(loop.call_soon_threadsafe, done.set)
            with source.attach(read):
                await done.wait()

        asyncio.run(listen())

    def _deliver(self, key: str) -> None:
        key = {"\r": "c-m", "\n": "c-j"}.get(key, key)
        if not self._closed and (self._last_key, key) != ("c-m", "c-j"):
            self._on_key("c-m" if key == "c-j" else key)
        self._last_key = key


def open_input() -> "Input":
    if sys.platform == "win32":
        from .windows_keys import console_input

        return console_input()
    from prompt_toolkit.input import create_input

    return create_input()


def stop_echo(undo: ExitStack) -> None:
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
