"""Devices and a clock that move only when a test moves them, so a busy machine changes nothing.

`SimulatedSound` stands in for the game's `SoundSystem`, and answers to a test as `SoundCard` does.
Every worker runs in the thread that calls `advance`, and its work takes no simulated time.
"""

import threading
import time

import numpy as np

from gofish_voice.speech.audio.devices import Device, SoundSystem
from gofish_voice.speech.clock import Clock
from gofish_voice.speech.errors import SpeechError
from support.sound_card import RATE, Recording, silence, sound_of

TICK = 0.02
_BLOCK = round(TICK * RATE)
_ECHO_TICKS = 3


class _Worker:
    def __init__(self, room, work):
        self._room, self._work, self.due = room, work, 0.0

    def start(self):
        self._room.workers.append(self)

    def wake(self):
        self.due = 0.0

    def stop(self):
        with self._room.lock:
            self._work.close()

    def step(self):
        self.due = later = self._room.now() + 1
        rest = next(self._work, None)
        if rest is None:
            self._room.workers.remove(self)
        elif self.due == later:
            self.due = self._room.now() + rest


class _Connection:
    def __init__(self, room, kind, device, rate, callback):
        self.kind, self.rate, self.callback = kind, rate, callback
        self.device = device or room.find(kind)
        self._room, self.lost = room, False
        if self.device.name in room.denied:
            raise SpeechError(f"voice.{kind}.refused", name=self.device.name)
        room.connections.append(self)

    def check(self):
        if self.lost:
            raise SpeechError(f"voice.{self.kind}.stopped", name=self.device.name)

    def close(self):
        self._room.connections.remove(self)


class SimulatedSound(SoundSystem, Clock):
    """A speaker "spk", headphones "ears" and a microphone "mic", in a room with a faint hiss."""

    def __init__(self):
        self.clock = self
        self.lock = threading.RLock()
        self.workers, self.connections = [], []
        #: The names of what is plugged in, the default first.
        self.plugged = {"speaker": ["spk", "ears"], "microphone": ["mic"]}
        self.muted, self.denied = set(), set()
        #: How strongly the microphones hear each speaker, and the room's impulse response for that.
        self.echo, self.response = {}, np.ones(1)
        #: Called after each worker's step, to let other threads catch up.
        self.settle = lambda: None
        self._ticks = 0
        self._air = silence(0)
        self._recordings = []
        self._random = np.random.default_rng(0)

    # What the game calls.

    def now(self):
        return self._ticks * TICK

    def worker(self, name, work):
        return _Worker(self, work)

    def wait_until(self, done, seconds):
        deadline = self.now() + seconds
        while not done() and self.now() < deadline:
            self.advance()

    def devices(self, kind):
        return [Device(name, name.encode(), not at) for at, name in enumerate(self.plugged[kind])]

    def sink(self, device=None):
        return lambda rate, fill: _Connection(self, "speaker", device, rate, fill)

    def source(self, device=None):
        return lambda rate, take: _Connection(self, "microphone", device, rate, take)

    # What a test calls.

    def advance(self, seconds=TICK):
        for _ in range(round(seconds / TICK)):
            with self.lock:
                self._ticks += 1
                self._move_air()
                while due := [each for each in self.workers if each.due <= self.now()]:
                    for worker in due:
                        worker.step()
                        self.settle()

    def wait_for(self, condition, what, seconds=120):
        """After `seconds` it slows to real time, for what a download's thread has yet to do."""
        hurry, deadline = self.now() + seconds, None
        while not (value := condition()):
            self.advance()
            if self.now() > hurry:
                deadline = deadline or time.monotonic() + 60
                assert time.monotonic() < deadline, f"no {what() if callable(what) else what}"
                time.sleep(TICK)
        return value

    def plug(self, name, default=False):
        names = self.plugged["microphone" if "mic" in name else "speaker"]
        names[:] = dict.fromkeys([name, *names] if default else [*names, name])

    def unplug(self, name):
        self.plugged["microphone" if "mic" in name else "speaker"].remove(name)
        for connection in self.connections:
            connection.lost |= connection.device.name == name

    def say(self, *parts):
        """Speak into the room, and return when done. A number is a pause in seconds."""
        sound = sound_of(*parts)
        self._add(sound)
        self.advance(len(sound) / RATE)

    def record(self, device="spk"):
        recording = Recording(self)
        self._recordings.append((device, recording))
        return recording

    def _add(self, sound, at=0):
        self._air = np.pad(self._air, (0, max(at + len(sound) - len(self._air), 0)))
        self._air[at : at + len(sound)] += sound

    def _move_air(self):
        live = [each for each in self.connections if not each.lost]
        played = {}
        for each in (each for each in live if each.kind == "speaker"):
            block = each.callback(round(TICK * each.rate))[:: each.rate // RATE]
            played[each.device.name] = played.get(each.device.name, 0) + block
        for name, recording in self._recordings:
            recording.add(played.get(name, silence(TICK)))
        for name in played.keys() & self.echo.keys():
            echo = self.echo[name] * np.convolve(played[name], self.response)
            self._add(echo, _ECHO_TICKS * _BLOCK)
        self._add(self._random.normal(0, 0.0003, _BLOCK))
        heard, self._air = self._air[:_BLOCK], self._air[_BLOCK:]
        for each in (each for each in live if each.kind == "microphone"):
            each.callback(silence(TICK) if each.device.name in self.muted else heard)
