"""The real command on a real pseudo-terminal, with an emulator that shows what a player sees."""

import os
import re
import signal
import sys
import time

import pyte
import pytest

from gofish_voice.dialogue import Conversation
from gofish_voice.engine import Rules, parse_players
from gofish_voice.plan import Plan
from gofish_voice.settings import Settings

LEFT, RIGHT, UP, DOWN = "\x1b[D", "\x1b[C", "\x1b[A", "\x1b[B"
HOME, END, TAB, ENTER, ESCAPE, BACKSPACE = "\x1b[H", "\x1b[F", "\t", "\r", "\x1b", "\x7f"
DELETE = "\x1b[3~"
CTRL_C, CTRL_D, CTRL_P, CTRL_T, CTRL_Z = "\x03", "\x04", "\x10", "\x14", "\x1a"
F1, F2, F3, F4 = (f"\x1bO{letter}" for letter in "PQRS")
F5, F6, F7, F8, F9, F12 = (f"\x1b[{number}~" for number in (15, 17, 18, 19, 20, 24))
WIPE = "\x1b[H\x1b[2J\x1b[3J"

COMMAND = [sys.executable, "-m", "gofish_voice"]
#: The flags for each way of using a terminal, with no sound.
MODES = {
    "rich": ["--no-screen-reader", "--no-listen", "--no-speak"],
    "text": ["--no-screen-reader", "--text"],
    "reader": ["--screen-reader", "--no-listen", "--no-speak"],
}
# Ada holds fours and nines, and Ben sixes and kings. Ada's first draw is a queen.
SECRET_GAME = [
    *("--players", "Ada,Ben", "--hands", "private", "--hand-size", 3),
    *("--seed", "1", "--deck", "4C 6C 4D 6D 9C KC QH"),
]


class Terminal:
    """`raw` is every character written. `rows` is the screen, and `text` adds its scrollback."""

    def __init__(self, *arguments, command=COMMAND, columns=100, rows=30, **variables):
        if sys.platform == "win32":
            pytest.skip("needs a POSIX pseudo-terminal")
        import pexpect

        environment = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "VTE_VERSION")}
        environment |= {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | variables
        self.raw = ""
        self.screen = pyte.HistoryScreen(columns, rows, history=10_000)
        self._emulator = pyte.Stream(self.screen)
        self.process = pexpect.spawn(
            command[0],
            [*command[1:], *map(str, arguments)],
            env=environment,
            dimensions=(rows, columns),
            encoding="utf-8",
            preexec_fn=_heed_signals,
        )
        self.process.delaybeforesend = None
        self.process.ptyproc.delayafterclose = 0
        self.has_ended = False

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if not self.has_ended:
            self.process.kill(9)
            self.process.wait()
        self.process.close()

    @property
    def rows(self):
        return [self._row(self.screen.buffer[y]) for y in range(self.screen.lines)]

    @property
    def text(self):
        return "\n".join([*map(self._row, self.screen.history.top), *self.rows]).strip()

    def _row(self, cells):
        return "".join(cells[x].data for x in range(self.screen.columns)).rstrip()

    def press(self, *keys):
        """Returns a mark, for `since` and `expect`."""
        mark = len(self.raw)
        self.process.send("".join(keys))
        return mark

    def type(self, text):
        return self.press(text, ENTER)

    def since(self, mark):
        """The words written after a mark, on one line and with no escape sequences."""
        return " ".join(re.sub(r"\x1b\[[0-9;?]*[ a-zA-Z]", " ", self.raw[mark:]).split())

    def expect(self, pattern, mark=0):
        return self.until(lambda: re.search(pattern, self.since(mark), re.IGNORECASE), pattern)

    def see(self, pattern):
        """Wait for something to be on the screen."""
        return self.until(lambda: re.search(pattern, " ".join(self.rows)), pattern)

    def until(self, condition, what, seconds=60):
        deadline = time.monotonic() + seconds
        while not (value := condition()):
            in_time = time.monotonic() < deadline and not self.has_ended
            assert in_time, f"never saw {what!r} in:\n{self.text[-3000:]}"
            self._read()
        return value

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.process.setwinsize(rows, columns)

    def finish(self, key=CTRL_D):
        """End the game, and return its exit status."""
        self.press(key)
        self.until(lambda: self.has_ended, "the end")
        return self.process.wait()

    def _read(self):
        import pexpect

        try:
            text = self.process.read_nonblocking(65_536, timeout=0.05)
        except pexpect.TIMEOUT:
            return
        except pexpect.EOF:
            self.has_ended = True
        else:
            self.raw += text
            self._emulator.feed(text)


def _heed_signals():
    """A suite that runs as a background job ignores these, and its children would inherit that."""
    for name in ("SIGINT", "SIGTSTP", "SIGTTIN", "SIGTTOU"):
        signal.signal(getattr(signal, name), signal.SIG_DFL)


def conversation(players, *, deck=(), seed=1, hands=None, settings=None, **rules):
    """The game that the command plays from the same flags, already started."""
    plan = Plan(parse_players(players), Rules(**rules), hands=hands)
    talk = Conversation(plan, settings or Settings(), seed=seed, deck=deck)
    talk.equip(typing=True)
    talk.start()
    return talk
