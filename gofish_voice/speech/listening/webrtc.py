"""WebRTC's echo canceller and voice detector, and what stands in where they have no build."""

import logging
from collections.abc import Callable
from typing import Any

import numpy as np

from .. import libraries
from ..audio.frames import FRAME, RATE
from ..audio.waveform import Samples
from ..errors import SpeechError

_WINDOW = 4 * FRAME
_PERIODS = slice(RATE // 500, RATE // 70)  # From a small child's pitch to a deep man's.
_PERIODIC = 0.45
_BAND = slice(8, 240)  # 100 to 3,000 Hz: above hum and rumble.


def echo_canceller() -> Callable[[Samples, Samples], Samples] | None:
    """Given a frame that was heard and one that was played, gives the first without echo."""
    library = _library()
    return library.EchoCanceller(RATE).process if library else None


def voice_detector() -> Callable[[Samples], bool]:
    """Says of each frame in turn whether it holds a voice."""
    if not (library := _library()):
        return _PitchDetector()
    # Only for its neural detector: the library's other one takes tones and hiss for speech.
    controller = library.GainController(RATE)

    def voiced(samples: Samples) -> bool:
        controller.process(samples)
        return bool(controller.speech_probability > 0.5)

    return voiced


class _PitchDetector:
    """Takes whatever has a pitch for a voice, so music too."""

    def __init__(self) -> None:
        self._recent = np.zeros(_WINDOW, np.float32)

    def __call__(self, samples: Samples) -> bool:
        self._recent = np.concatenate([self._recent[len(samples) :], samples])
        spectrum = np.zeros(_WINDOW + 1)
        spectrum[_BAND] = np.abs(np.fft.rfft(self._recent, 2 * _WINDOW)[_BAND]) ** 2
        correlation = np.fft.irfft(spectrum)
        return bool(correlation[_PERIODS].max() > _PERIODIC * correlation[0])


def _library() -> Any:
    try:
        return libraries.load("pywebrtc_audio")
    except SpeechError:
        logging.getLogger(__name__).info("No echo canceller", exc_info=True)
        return None
