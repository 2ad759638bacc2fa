"""Carries what the speaker plays over to the microphone's side, for the echo canceller.

The two devices keep their own clocks. The canceller can find any steady delay, provided that a
sound reaches it before its echo does. So the queue is kept as short as it can be without running
dry, and each adjustment is reported, since the canceller may stumble over it.
"""

import threading
from collections import deque
from dataclasses import dataclass

import numpy as np

from .frames import FRAME, RATE, SOUNDING_DB, frames_in, level_of
from .waveform import Samples

_SILENCE = np.zeros(FRAME, np.float32)
_SPARE = frames_in(0.03)
_REVIEW = frames_in(1)
_UNCANCELLED_TAIL = frames_in(0.25)


@dataclass(frozen=True, slots=True)
class Played:
    samples: Samples
    #: The sentence being said, if speech has gone to the speaker that may be in the air by now.
    #: That includes speech still queued here, so that a backlog never lets its echo pass.
    words: str = ""
    #: How many frames the reference has just jumped ahead by, or fallen behind if negative.
    slip: int = 0
    #: While another speaker is speaking, whose echo is not cancelled: its last second of sound.
    elsewhere: Samples | None = None


class Reference:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._frames: deque[Samples] = deque(maxlen=frames_in(1))
        self._rest = _SILENCE[:0]
        self._words = ""
        self._after_words = 0  # Frames pushed since the last that held speech.
        self._frames_read = 0
        self._fewest = 0
        self._dry = 0
        self._elsewhere = np.zeros(RATE, np.float32)
        self._elsewhere_frames = 0

    def push(self, samples: Samples, words: str) -> None:
        """The main playback's tap."""
        with self._lock:
            samples = np.concatenate([self._rest, samples])
            whole = len(samples) - len(samples) % FRAME
            self._rest = samples[whole:]
            for frame in samples[:whole].reshape(-1, FRAME):
                self._frames.append(frame)
                self._after_words += 1
                if words and level_of(frame) > SOUNDING_DB:
                    self._words, self._after_words = words, 0

    def push_elsewhere(self, samples: Samples, words: str) -> None:
        """Any other playback's tap."""
        self._elsewhere = np.concatenate([self._elsewhere, samples])[-RATE:]
        if words and samples.any():
            self._elsewhere_frames = _UNCANCELLED_TAIL

    def next_frame(self) -> Played:
        """What was played during the frame that has just been recorded."""
        with self._lock:
            elsewhere = self._elsewhere if self._elsewhere_frames else None
            self._elsewhere_frames = max(self._elsewhere_frames - 1, 0)
            words = self._words if self._after_words < len(self._frames) else ""
            skipped = self._trim()
            if not self._frames:
                self._dry += 1
                return Played(_SILENCE, words, elsewhere=elsewhere)
            slip, self._dry = skipped - self._dry, 0
            return Played(self._frames.popleft(), words, slip, elsewhere)

    def _trim(self) -> int:
        self._frames_read += 1
        self._fewest = min(self._fewest, len(self._frames))
        # It fills up while no microphone is open.
        full = len(self._frames) == self._frames.maxlen
        if self._frames_read % _REVIEW and not full:
            return 0
        standing = len(self._frames) if full else self._fewest
        excess = standing - _SPARE if standing > 2 * _SPARE else 0
        for _ in range(excess):
            self._frames.popleft()
        self._fewest = len(self._frames)
        return excess
