"""Learns the path from speaker to microphone, and subtracts the echo that it predicts.

WebRTC's canceller is far better at leaving no echo, but it does so by muting, and takes most of a
short word with it. Its own subtracting stage is not exposed. This one, a Kalman filter over the
spectra of the last frames played, leaves a little echo and the player's voice untouched.
"""

import numpy as np

from ..audio.frames import FRAME
from ..audio.waveform import Samples
from .likeness import LONGEST_DELAY

_DRIFT = 0.01  # How much of the path is thought to change in a frame.
_LEAST_CHANGE = 1e-3
_FIRST_DOUBT = 0.1
_TIDIED_EVERY = 6  # frames: it is the costliest step.


class Subtractor:
    def __init__(self) -> None:
        shape = LONGEST_DELAY, FRAME + 1
        self._played = np.zeros(shape, np.complex64)
        self._path = np.zeros(shape, np.complex64)
        self._doubt = np.full(shape, _FIRST_DOUBT, np.float32)
        self._unexplained = np.zeros(FRAME + 1, np.float32)
        self._last = np.zeros(FRAME, np.float32)
        self._count = 0

    def process(self, heard: Samples, played: Samples) -> Samples:
        """One frame of the microphone, less the echo of what has been played."""
        self._played[1:] = self._played[:-1]
        self._played[0] = np.fft.rfft(np.concatenate([self._last, played]))
        self._last = played
        echo = np.fft.irfft((self._path * self._played).sum(axis=0))[FRAME:]
        rest = (heard - echo).astype(np.float32)
        self._learn(rest)
        return rest

    def _learn(self, rest: Samples) -> None:
        error = np.fft.rfft(np.concatenate([np.zeros_like(rest), rest]))
        # A player's voice shows up here, and slows the learning while it lasts.
        self._unexplained += (np.abs(error) ** 2 - self._unexplained) / 2
        power = np.abs(self._played) ** 2
        gain = self._doubt / ((self._doubt * power).sum(axis=0) + 2 * self._unexplained + 1e-7)
        self._path += gain * self._played.conj() * error.astype(np.complex64)
        self._count += 1
        rows = slice(self._count % _TIDIED_EVERY, None, _TIDIED_EVERY)
        response = np.fft.irfft(self._path[rows])
        response[:, FRAME:] = 0  # Each row stands for one frame of delay, and no more.
        self._path[rows] = np.fft.rfft(response)
        self._doubt *= (1 - gain * power / 2) * (1 - _DRIFT)
        self._doubt += _DRIFT * (np.abs(self._path) ** 2 + _LEAST_CHANGE)
