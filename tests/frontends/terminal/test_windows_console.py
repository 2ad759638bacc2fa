"""prompt_toolkit's real Windows input, over a console that is faked on other systems."""

import subprocess
import sys

import pytest
from support.terminal import Terminal

from gofish_voice.frontends.terminal import output

READ_KEYS = r"""
import asyncio, ctypes, sys
from unittest.mock import MagicMock
import prompt_toolkit
from gofish_voice.frontends.terminal.keyboard import open_input

# Right and F2 with no character, Shift, Escape, a letter and Enter, all in one batch.
PRESSES = [(39, "\0"), (113, "\0"), (16, "\0"), (27, "\x1b"), (65, "a"), (13, "\r")]

def read_console(handle, records, room, count):
    events = [(*press, down) for press in PRESSES for down in (True, False)]
    for record, (code, character, down) in zip(records.contents, events):
        record.EventType, event = 1, record.Event.KeyEvent
        event.KeyDown, event.VirtualKeyCode, event.uChar.UnicodeChar = down, code, character
    count.contents.value = len(events)

ctypes.windll, sys.modules["msvcrt"], sys.stdin = MagicMock(), MagicMock(), MagicMock()
kernel = ctypes.windll.kernel32
kernel.GetStdHandle.return_value = kernel.SetConsoleMode.return_value = 1
kernel.WaitForMultipleObjects.return_value = 0
kernel.ReadConsoleInputW = read_console
sys.platform = "win32"

source = open_input()
with source.raw_mode():
    print(*(getattr(press.key, "value", press.key) for press in source.read_keys()))
    print(kernel.SetConsoleMode.call_args[0][1])
"""


@pytest.mark.slow
def test_arrow_and_function_keys_arrive_with_no_escape_sequences_asked_for():
    done = subprocess.run([sys.executable, "-c", READ_KEYS], capture_output=True, text=True)
    assert done.stderr == ""
    keys, mode = done.stdout.splitlines()
    assert keys == "right f2 escape a c-m"
    assert not int(mode) & 0x200  # ENABLE_VIRTUAL_TERMINAL_INPUT


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="stands in for cmd.exe with a shell script")
def test_the_program_that_wipes_a_windows_console_is_not_given_the_keyboard(tmp_path):
    (tmp_path / "cls").write_text("#!/bin/sh\nif [ -t 0 ]; then echo keyboard; else echo none; fi")
    (tmp_path / "cls").chmod(0o755)
    wipe = f"import sys, {output.__name__} as o; sys.platform = 'win32'; o.Output(print).wipe()"
    with Terminal("-c", wipe, command=[sys.executable], PATH=str(tmp_path)) as terminal:
        assert terminal.expect("keyboard|none")[0] == "none"
