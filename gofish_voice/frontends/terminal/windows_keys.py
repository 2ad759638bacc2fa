"""Arrow and function keys from a Windows console, whichever way it sends them.

prompt_toolkit asks the console for escape sequences, and then drops any key that has no character.
Another program on the console can switch the sequences off again, and Wine never sends them.
"""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"  # Tells mypy to skip the rest elsewhere.

from collections.abc import Iterator
from ctypes import Array
from ctypes.wintypes import DWORD

from prompt_toolkit.input.ansi_escape_sequences import REVERSE_ANSI_SEQUENCES
from prompt_toolkit.input.win32 import ConsoleInputReader, Vt100ConsoleInputReader, Win32Input
from prompt_toolkit.win32_types import INPUT_RECORD, EventTypes

_SEQUENCES = {
    code: REVERSE_ANSI_SEQUENCES[key] for code, key in ConsoleInputReader.keycodes.items()
}


class _Reader(Vt100ConsoleInputReader):
    def _get_keys(self, read: DWORD, input_records: Array[INPUT_RECORD]) -> Iterator[str]:
        for record in input_records[: read.value]:
            event = record.Event.KeyEvent
            if EventTypes.get(record.EventType) == "KeyEvent" and event.KeyDown:
                yield event.uChar.UnicodeChar.strip("\0") or _SEQUENCES.get(
                    event.VirtualKeyCode, ""
                )


def console_input() -> Win32Input:
    source = Win32Input()
    source.console_input_reader = _Reader()
    return source
