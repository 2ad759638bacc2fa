"""Speech and braille straight through the player's own reader, by prismatoid.

A reader also reads whatever the terminal prints. So a line goes one way only: while a running
reader takes it directly, it is not printed. Speech Dispatcher watches no terminal, so it is used
only where no reader runs, and its lines are printed too. A braille message replaces the one before
and soon goes, so each batch of lines is one message, and `--braille` prints them to be panned over.

One thread owns the library, whose start can take seconds.
"""

import os
import queue
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from operator import methodcaller
from typing import TYPE_CHECKING, Literal

import psutil

from ...dialogue import Line, Scene
from ...language import Message
from ...settings import LIMITS, Settings
from .text import printable, worded, wording

if TYPE_CHECKING:
    from prism import Backend, Context

# Windows' own "screen reader" flag is no guide: other programs set it, and Narrator does not.
_PROCESSES = frozenset(
    {"nvda.exe", "jfw.exe", "narrator.exe", "voiceover", "orca", "fenrir", "espeakup", "speechd-up"}
)
_BACKENDS = ("NVDA", "JAWS", "ORCA")
# Python can crash if it exits while the library is starting, which may take 15 seconds.
_CLOSING_SECONDS = 30
(_SLOWEST, _FASTEST), _NORMAL = LIMITS["rate"], Settings().rate


def reader_is_running() -> bool:
    """Going by process names, which is quick and wakes nothing up."""
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.name().lower() in _PROCESSES and _is_ours(process):
                return True
    return False


def _is_ours(process: psutil.Process) -> bool:
    """Another person's reader is not ours, but console readers run as root."""
    return sys.platform == "win32" or process.uids().real in (os.getuid(), 0)


class ReaderSpeech:
    """For a hidden hand, the system's own speech will do where no reader takes messages."""

    def __init__(self, notify: Callable[[Message], None], for_hidden_hand: bool = False) -> None:
        self._notify, self._for_hidden_hand = notify, for_hidden_hand
        self._jobs: queue.SimpleQueue[Callable[[Backend], None] | None] = queue.SimpleQueue()
        self._watched = reader_is_running()
        self._ready = False
        self._brailles = False
        self._hushes = 0
        self._thread = threading.Thread(target=self._run, name="reader", daemon=True)
        self._thread.start()

    def present(self, lines: Sequence[Line], scene: Scene) -> Sequence[Line]:
        """Pass on what the reader should have, and return what is left to print."""
        if not self._thread.is_alive():
            return lines
        if scene.hidden_seats and (self._watched or not scene.settings.reader_speech):
            self._pass_on_hidden(lines, scene)
            return lines
        if not self._watched:
            for line in lines:
                if not _is_kept_quiet(line, scene):
                    self._jobs.put(partial(self._dispatch, line, scene, self._hushes))
            return lines
        return self._through_reader(lines, scene) if self._ready else lines

    def can_deliver(self, scene: Scene) -> bool:
        """Whether a hidden hand reaches its player. While the library starts, it is queued."""
        return self._thread.is_alive() and (scene.headphones or self._brailles or not self._ready)

    def hush(self) -> None:
        """A reader stops by itself at a key, and stopping it again would cut off its key echo."""
        if not self._watched and self._thread.is_alive():
            self._hushes += 1
            if self._ready:
                self._jobs.put(lambda backend: backend.stop())

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(_CLOSING_SECONDS)

    def _pass_on_hidden(self, lines: Sequence[Line], scene: Scene) -> None:
        """The rest is printed for the sighted player, and a reader takes it from the screen."""
        hidden = [line for line in lines if not scene.shows(line.audience)]
        if text := " ".join(worded(line, scene.settings.braille) for line in hidden):
            self._jobs.put(lambda b: b.braille(text) if b.features.supports_braille else None)
            if scene.headphones:
                self._send("speak", text)

    def _through_reader(self, lines: Sequence[Line], scene: Scene) -> Sequence[Line]:
        braille = scene.settings.braille
        aloud = [line for line in lines if not _is_kept_quiet(line, scene)]
        if not braille:
            for line in aloud:
                self._send("speak", worded(line, braille))
            if len(aloud) < len(lines):
                self._send("speak", wording(scene.language, "reader_withheld"))
        if self._brailles:
            self._send("braille", " ".join(worded(line, braille) for line in lines))
        # Where the reader takes no braille from us, printing is a secret's only way to the display.
        return () if not braille else aloud if self._brailles else lines

    def _send(self, way: Literal["speak", "braille"], text: str) -> None:
        if text.strip():
            self._jobs.put(methodcaller(way, text))

    def _dispatch(self, line: Line, scene: Scene, hushes: int, backend: "Backend") -> None:
        if hushes == self._hushes and line.text:
            span = _FASTEST - _NORMAL if scene.rate > _NORMAL else _NORMAL - _SLOWEST
            backend.rate = min(max(0.5 + (scene.rate - _NORMAL) / span / 2, 0), 1)
            backend.volume = scene.settings.volume / 100
            backend.speak(printable(str(line)))

    def _run(self) -> None:
        try:
            import prism
        except (ImportError, OSError):
            self._fail("reader_broken")
            return
        try:
            context = prism.Context()
            backend = self._connect(context)
            if backend is None:
                self._fail("reader_absent")
                return
            self._brailles = backend.features.supports_braille
            self._ready = True
            while job := self._jobs.get():
                job(backend)
        except (prism.PrismError, RuntimeError):
            self._ready = False
            self._fail("reader_lost")

    def _fail(self, key: str) -> None:
        self._notify(Message(f"terminal.say.{'hand_unheard' if self._for_hidden_hand else key}"))

    def _connect(self, context: "Context") -> "Backend | None":
        import prism

        for name in _BACKENDS if self._watched else ("SPEECH_DISPATCHER",):
            with suppress(prism.PrismError, ValueError):
                return context.create(prism.BackendId[name])
        with suppress(prism.PrismError, ValueError):
            return context.create_best() if self._for_hidden_hand else None
        return None


def _is_kept_quiet(line: Line, scene: Scene) -> bool:
    may_hear = scene.headphones and scene.speaks(line.audience)
    return scene.secret and line.audience is not None and not may_hear
