"""Lines in and lines out, for scripts."""

import codecs
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ...dialogue import Line, Scene
from ...table import Said, Table
from .output import Output
from .text import LONGEST_INPUT

_REPLY_SECONDS = 0.25


class PipeScreen:
    def __init__(self, table: Table, output: Output) -> None:
        self._table = table
        self._output = output
        self._answered = threading.Event()
        self._reader = threading.Thread(target=self._read, name="input", daemon=True)
        self._closed = False

    def show(self, lines: Sequence[Line], scene: Scene, wipe: bool) -> None:
        if wipe:
            self._output.wipe()
        self._output.print(lines, scene)
        self._answered.set()
        if self._reader.ident is None:
            self._reader.start()

    def close(self) -> None:
        self._closed = True

    def _read(self) -> None:
        with suppress(OSError, ValueError):
            for text in _input_lines():
                if self._closed:
                    return
                self._answered.clear()
                self._table.submit(Said(text))
                # Keeping in step with the table, so that endless input cannot pile up.
                self._answered.wait(_REPLY_SECONDS)
        self._table.stop()


def _input_lines() -> Iterator[str]:
    if sys.stdin is None:
        return
    encoding = codecs.lookup(sys.stdin.encoding).name
    if encoding in ("ascii", "utf-8"):
        encoding = "utf-8-sig"
    # Our own reader, because Python aborts at exit if a thread is blocked inside sys.stdin.
    with open(_descriptor(), encoding=encoding, errors="replace", closefd=False) as stream:
        while text := stream.readline(LONGEST_INPUT):
            yield text.removesuffix("\n")
            while len(text) == LONGEST_INPUT and not text.endswith("\n"):
                text = stream.readline(LONGEST_INPUT)


def _descriptor() -> int:
    found = sys.stdin.fileno()
    if sys.platform != "win32" or sys.stdin.isatty():
        return found
    # Windows lets nothing look at a pipe while it is being read. Libraries such as NumPy look at
    # standard input as they load, and would wait for the next line, so they get an empty one.
    ours = os.dup(found)
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), found)
    return ours
