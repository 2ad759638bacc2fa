"""A game wired as `gofish` wires it, less the terminal, with a player at the microphone."""

import functools
import os
import queue
import threading
from contextlib import ExitStack
from unittest.mock import patch

from gofish_voice.cli import play
from gofish_voice.cli.arguments import parse
from gofish_voice.dialogue import Expecting, Phase
from gofish_voice.engine import Asked
from gofish_voice.frontends.voice import frontend, hearing
from gofish_voice.table import Frontend, Said
from support import require_program
from support.simulated_sound import SimulatedSound
from support.sound_card import sound_of, wait_for

QUICK = ("--rate", "500", "--detail", "brief")
# Ada holds fives, eights, nines, a jack and a king; Sam has something for each ask.
DEAL = ("--players", "Ada,Sam:easy", "--deck", "5H 5S 8H 8S 9H 9S JH JS KH KS 2H 3S 2D 3D")
# People repeat themselves when unheard, and a busy machine can drop a stretch of real sound.
_VOICES = ("rms", "awb", "rms")
_CHECKS = ("Did you say", "Ask ", "Shall I ask", "Shall I deal", "Is ")
_open_interpreter = hearing.open_interpreter
_opened = functools.cache(lambda name, model, _folder: _open_interpreter(name, model))


def _shared_recognizer(name, model):
    return _opened(name, model, os.environ.get("GOFISH_MODELS") if name == "parakeet" else None)


class _Jobs(queue.Queue):
    """The table's queue, with no time limit: `join` returns once the table has nothing to do."""

    taken = False

    def get(self, timeout):
        if self.taken:
            self.task_done()
        self.taken = True
        return super().get()


class VoiceGame(Frontend):
    """`room` is a `SoundCard` or a `SimulatedSound`.

    A `patient` player hears the game out before speaking; any other presses a key to silence it.
    """

    def __init__(self, room, *flags, patient=False):
        self.room, self.patient = room, patient
        self.lines = []
        self.scene = None
        self._patches = ExitStack()
        self._simulated = isinstance(room, SimulatedSound)
        if self._simulated and "--voice" not in flags:
            require_program("espeak-ng")
            flags += "--voice", "system"  # Far quicker than the natural voice.
        wired = functools.partial(frontend.VoiceFrontend, system=room if self._simulated else None)
        args = parse(flags)
        self.table = play.open_table(args)
        if self._simulated:
            self.table._jobs = _Jobs()
        with patch.object(play, "VoiceFrontend", wired):
            self.interpreter = play.attach_voice(self.table, args)
        *_, self.voice = self.table._frontends
        self.table.attach(self)
        self._thread = threading.Thread(target=self.table.run, daemon=True)

    def __enter__(self):
        if self._simulated:
            self._patches.enter_context(
                patch.object(hearing, "open_interpreter", _shared_recognizer)
            )
            self.room.settle = self._settle
        self._thread.start()
        wait_for(lambda: self.scene, "the voice to load")
        wait_for(lambda: not self.interpreter.loading, "the recognizer to load")
        return self

    def __exit__(self, *_):
        self.table.stop()
        with self._patches:
            while self.running:
                self.table.hush()
                self._thread.join(0.02)

    def _settle(self):
        jobs = self.table._jobs
        with jobs.all_tasks_done:
            while jobs.unfinished_tasks and self.running and self.scene.phase != Phase.CLOSED:
                jobs.all_tasks_done.wait(0.05)

    def present(self, lines, scene):
        self.scene = scene
        self.lines += lines

    @property
    def running(self):
        return self._thread.is_alive()

    @property
    def transcript(self):
        return "\n".join(map(str, self.lines))

    def asks(self, seat=0):
        """The ranks that a seat has asked for, such as "nine"."""
        events = {id(line.event): line.event for line in self.lines}.values()
        asked = (event for event in events if isinstance(event, Asked) and event.seat == seat)
        return [event.ask.rank.name.lower() for event in asked]

    def wait_for(self, condition, what):
        return self.room.wait_for(condition, lambda: f"{what}, after:\n{self.transcript}")

    def wait_to_read(self, words, times=1):
        self.wait_for(lambda: self.transcript.count(words) >= times, repr(words))

    def wait_until_quiet(self):
        self.wait_for(lambda: not self.voice.busy, "the game to finish speaking")

    def wait_to_speak(self):
        self.wait_for(lambda: self.voice.listener, "the game to listen")
        if not self.patient:
            self.table.hush()
        self.wait_until_quiet()
        self.room.say(0.2 if self.patient else 0.8)

    def type(self, text):
        """Type a line as a terminal would send it, and wait for the reply."""
        before = len(self.lines)
        self.table.hush()
        self.table.submit(Said(text))
        if self._simulated:
            self._settle()
        self.wait_for(lambda: len(self.lines) > before, f"a reply to {text!r}")

    def utter(self, *parts, voice="rms"):
        """Speak now, and wait until the game has made up its mind. True if it replied."""
        before = len(self.lines)
        self.room.say(sound_of(*parts, 0.2, voice=voice))
        self.wait_for(lambda: not self.voice.player_talking, "the game to understand")
        self.room.say(0.2)
        return len(self.lines) > before

    def say(self, *parts):
        """Speak in turn until the game replies, and say yes if it checks what it heard."""
        for voice in _VOICES:
            self.wait_to_speak()
            if self.utter(*parts, voice=voice):
                if (
                    self.scene.prompt.startswith(_CHECKS)
                    and self.scene.context.expecting != Expecting.ASK
                ):
                    self.say("Yes.")
                return
        raise AssertionError(f"{parts} went unheard, after:\n{self.transcript}")
