"""A prompt_toolkit application that binds no key itself, and hands over each one by its name."""

import sys
from collections.abc import Callable
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.output import DummyOutput

# After this long with nothing following it, an escape byte was the Escape key.
_ESCAPE_SECONDS = 0.1


def application(on_key: Callable[[str, str], None], **display: Any) -> Application[None]:
    """`on_key` gets a key's name, and any text that was pasted. With no `display`, it is silent."""
    bindings, last = KeyBindings(), ""

    @bindings.add(Keys.Any, eager=True)
    def _(event: KeyPressEvent) -> None:
        nonlocal last
        pressed = event.key_sequence[0].key
        key = pressed.value if isinstance(pressed, Keys) else pressed
        # Enter may come as a carriage return, a line feed, or both.
        if (last, key) != ("c-m", "c-j"):
            on_key("c-m" if key == "c-j" else key, event.data if key == Keys.BracketedPaste else "")
        last = key

    display = display or {"layout": Layout(Window()), "output": DummyOutput()}
    app: Application[None] = Application(key_bindings=bindings, input=open_input(), **display)
    app.ttimeoutlen = _ESCAPE_SECONDS
    return app


def open_input() -> Input:
    source = create_input()
    if sys.platform == "win32":
        from prompt_toolkit.input.win32 import ConsoleInputReader

        # Read keys by their codes. Escape sequences, the library's first choice, can be switched
        # off by another program on the console, and Wine never sends them.
        source._use_virtual_terminal_input = False
        source.console_input_reader = ConsoleInputReader(recognize_paste=False)
    return source
