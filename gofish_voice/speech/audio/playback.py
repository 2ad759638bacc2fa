"""Plays sounds one after another, and stops within one block when told to.

The stream stays open and never carries pure silence: a Bluetooth speaker dozes off in silence
and swallows the start of what wakes it. So only the first sound after opening needs a lead-in.
"""

import random
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .devices import Sink
from .frames import RATE
from .waveform import Samples, Sound, resample

OUTPUT_RATE = 48_000
LEAD_IN_SECONDS = 0.7
_REWIND_SECONDS = 1.0
_STEP = OUTPUT_RATE // RATE
# Scales random bytes to two steps of a 16-bit converter: 84 dB down, which nobody hears.
_KEEP_AWAKE = np.float32(2 / 32768 / 128)

Tap = Callable[[Samples, str], None]


@dataclass(frozen=True)
class Clip:
    """A sound ready to play, with the copy that the echo canceller needs."""

    samples: Samples
    reference: Samples
    words: str

    @classmethod
    def of(cls, sound: Sound, words: str = "") -> "Clip":
        """`words` are what the sound says, if it is speech."""
        samples, reference = resample(sound, OUTPUT_RATE).samples, resample(sound, RATE).samples
        return cls(samples, reference[: len(samples) // _STEP], words)


class Playback:
    """One speaker. `tap` is told every block that goes out, at 16 kHz, and the words in it."""

    def __init__(self, sink: Sink, tap: Tap | None = None) -> None:
        self.volume = 1.0
        self._held = False
        self._tap = tap
        self._lock = threading.Lock()
        self._clips: deque[Clip] = deque()
        self._position = 0  # In the first clip, in reference samples, as is the lead-in.
        self._lead_in = int(LEAD_IN_SECONDS * RATE)
        self._connection = sink(OUTPUT_RATE, self._fill)
        self.device = self._connection.device

    @property
    def busy(self) -> bool:
        return bool(self._clips)

    @property
    def seconds_left(self) -> float:
        with self._lock:
            return (sum(len(clip.reference) for clip in self._clips) - self._position) / RATE

    def hold(self) -> None:
        """Fall silent without losing anything, until `release` or `stop`."""
        self._held = True

    def release(self) -> None:
        """Go on from a little before the hold, so that no word is cut in two."""
        with self._lock:
            if self._held:
                self._position = max(self._position - int(_REWIND_SECONDS * RATE), 0)
                self._held = False

    def play(self, clip: Clip) -> None:
        """Queue a clip and return at once."""
        with self._lock:
            self._clips.append(clip)

    def stop(self) -> None:
        with self._lock:
            self._clips.clear()
            self._position = 0
            self._held = False

    def check(self) -> None:
        """Raise SpeechError if the speaker has gone."""
        self._connection.check()

    def close(self) -> None:
        self.stop()
        self._connection.close()

    def _fill(self, count: int) -> Samples:
        block = np.frombuffer(random.randbytes(count), np.int8) * _KEEP_AWAKE
        reference = np.zeros(count // _STEP, np.float32)
        words = ""
        with self._lock:
            done = min(self._lead_in, len(reference))
            self._lead_in -= done
            while self._clips and not self._held and done < len(reference):
                clip, start = self._clips[0], self._position
                size = min(len(reference) - done, len(clip.reference) - start)
                reference[done : done + size] = clip.reference[start : start + size] * self.volume
                part = clip.samples[start * _STEP : (start + size) * _STEP]
                block[done * _STEP : (done + size) * _STEP] += part * self.volume
                words = clip.words or words
                done += size
                self._position += size
                if self._position == len(clip.reference):
                    self._clips.popleft()
                    self._position = 0
        if self._tap:
            self._tap(reference, words)
        return block
