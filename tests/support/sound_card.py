"""A private PulseAudio server, for the few tests and benchmarks that need real devices and time.

It has a speaker "spk", headphones "ears" and a microphone "mic". Ask for the `card` fixture, or
use `SoundCard` as a context manager.
"""

import functools
import math
import os
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import miniaudio
import numpy as np

from support import require_program

RATE = 16_000
AUDIBLE = 0.004
_RAW = ["--raw", "--format=float32le", "--channels=1", f"--rate={RATE}", "--latency-msec=20"]


def wait_for(condition, what, seconds=120):
    """Return the condition's value once it is true."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, (
            f"gave up waiting for {what() if callable(what) else what}"
        )
        time.sleep(0.01)
    return value


def silence(seconds):
    return np.zeros(int(seconds * RATE), np.float32)


@functools.cache
def spoken(text, voice="rms"):
    """Synthetic speech by flite, with no silence at either end."""
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "speech.wav"))
        command = [require_program("flite"), "-voice", voice, "-t", text, "-o", path]
        subprocess.run(command, check=True)
        decoded = miniaudio.decode_file(path, miniaudio.SampleFormat.FLOAT32, 1, RATE)
    samples = np.array(decoded.samples, np.float32)
    loud = np.flatnonzero(abs(samples) > 0.01)
    return samples[loud[0] : loud[-1]]


def sound_of(*parts, voice="rms"):
    """Words, samples and pauses in seconds, one after another."""
    sounds = (
        spoken(part, voice)
        if isinstance(part, str)
        else silence(part)
        if np.isscalar(part)
        else part
        for part in parts
    )
    return np.concatenate([*sounds]).astype(np.float32)


class Recording:
    """Everything that one device plays, from now on."""

    def __init__(self, card):
        self._card = card
        self._blocks = []
        #: When the recording began, by the card's clock.
        self.began = math.inf

    def add(self, samples):
        self._blocks.extend(samples.reshape(-1, RATE // 100))
        self.began = min(self.began, self._card.now() - self.now)

    @property
    def now(self):
        """Seconds recorded so far."""
        return len(self._blocks) / 100

    def samples(self, since=0.0):
        return np.concatenate([silence(0), *self._blocks[round(since * 100) :]])

    def sounds(self, since=0.0):
        """The times of the hundredths of a second that are audible."""
        peaks = abs(self.samples(since)).reshape(-1, RATE // 100).max(axis=1, initial=0)
        return since + np.flatnonzero(peaks > AUDIBLE) / 100

    def wait(self, seconds):
        end = self.now + seconds
        self._card.wait_for(lambda: self.now >= end, "the recording to go on")

    def wait_for_quiet(self, seconds=0.5):
        self._card.wait_for(lambda: not len(self.sounds(max(self.now - seconds, 0))), "quiet")


class SoundCard:
    now = staticmethod(time.monotonic)
    wait_for = staticmethod(wait_for)

    def __init__(self):
        require_program("pulseaudio")
        self._folder = tempfile.TemporaryDirectory()
        self._processes = []
        self._modules = {}
        folder = self._folder.name
        #: What a process needs in its environment to use this card.
        self.environment = {"PULSE_SERVER": f"unix:{folder}/socket"}
        self.start_server()
        self.plug("spk")
        self.plug("ears")
        self.plug("mic")

    def start_server(self):
        folder = self._folder.name
        no_bus = f"unix:path={folder}/none"
        self._server = self.start(
            "pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1",
            "-L", f"module-native-protocol-unix socket={folder}/socket auth-anonymous=1",
            HOME=folder, XDG_RUNTIME_DIR=folder, XDG_CONFIG_HOME=folder,
            DBUS_SESSION_BUS_ADDRESS=no_bus, DBUS_SYSTEM_BUS_ADDRESS=no_bus,
        )  # fmt: skip
        wait_for(lambda: self.start("pactl", "info").wait() == 0, "PulseAudio to start")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in reversed(self._processes):
            process.kill()
            process.wait()
        self._folder.cleanup()

    def start(self, *command, stdin=None, stdout=subprocess.DEVNULL, **variables):
        """Start a program on this card. It ends with the card at the latest."""
        environment = os.environ | self.environment | variables
        process = subprocess.Popen(
            command, stdin=stdin, stdout=stdout, stderr=subprocess.DEVNULL, env=environment
        )
        self._processes.append(process)
        return process

    def control(self, *arguments):
        process = self.start("pactl", *arguments, stdout=subprocess.PIPE)
        answer = process.communicate()[0].decode().strip()
        assert process.returncode == 0, f"pactl {arguments} failed"
        return answer

    def plug(self, name, rate=44_100):
        """Add a stereo device. Without `norewinds` its first block takes two seconds to come."""
        self._modules[name] = self.control(
            "load-module", "module-null-sink", f"sink_name={name}", f"rate={rate}", "channels=2",
            "norewinds=1", f"sink_properties=device.description={name}",
        )  # fmt: skip
        if name == "spk":
            self.control("set-default-sink", name)
        if name == "mic":
            self.control("set-default-source", "mic.monitor")

    def unplug(self, name):
        self.control("unload-module", self._modules.pop(name))

    def crash(self):
        self._server.kill()
        self._server.wait()

    def say(self, *parts):
        """Speak into the microphone, and return when done. A number is a pause in seconds."""
        self.play(subprocess.PIPE).communicate(sound_of(0.05, *parts).tobytes())

    def play(self, samples):
        """Start playing a file or a pipe of raw samples into the microphone."""
        return self.start("pacat", "-d", "mic", *_RAW, stdin=samples)

    def record(self, device="spk"):
        recording = Recording(self)
        process = self.start("parec", "-d", f"{device}.monitor", *_RAW, stdout=subprocess.PIPE)

        def read():
            while len(data := process.stdout.read(4 * RATE // 100)) == 4 * RATE // 100:
                recording.add(np.frombuffer(data, np.float32))

        threading.Thread(target=read, daemon=True).start()
        wait_for(lambda: recording.now, "the recording to start")
        return recording
