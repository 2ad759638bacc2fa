"""Two ways to compare what a microphone heard with what a speaker played.

Neither needs the two to line up to the sample, so they still work where the echo canceller has
lost track of the delay.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..audio.frames import FRAME, frames_in
from ..audio.waveform import Samples

LONGEST_DELAY = frames_in(0.6)
_EARLIEST = frames_in(0.1)  # After a hiccup the reference can trail its own echo.
_WINDOW = np.hanning(4 * FRAME).astype(np.float32)
_BAND = slice(4, 140)  # 100 to 3,500 Hz, where a voice's harmonics are.
_SMOOTHING = 9


def echo_delay(heard: list[float], played: list[float]) -> int | None:
    """By how many frames the loudness of `heard` follows that of `played`, if it does."""
    if len(heard) < 2 * LONGEST_DELAY:
        return None
    echo = _unit(_envelope(heard[LONGEST_DELAY:]))
    source = _envelope(played)
    fit = _unit(sliding_window_view(source, len(echo)))[::-1] @ echo
    return int(fit.argmax()) if fit.max() > 0.6 else None


def likeness(heard: Samples, played: Samples, frames: list[int]) -> float:
    """How well the harmonics in those frames of `heard` match `played`, at the best delay.

    Near 0 for another voice, and up to 1 for a copy.
    """
    echo, source = _harmonics(heard), _harmonics(played)
    at = np.clip(np.array(frames) - 2, 0, len(echo) - 1)
    fits = echo[at] @ source.T
    delayed = np.clip(at - np.arange(-_EARLIEST, LONGEST_DELAY)[:, None], 0, len(source) - 1)
    return float(fits[np.arange(len(at)), delayed].mean(axis=1).max())


def _envelope(levels: list[float]) -> Samples:
    return np.asarray(10 ** (np.array(levels) / 40), np.float32)


def _harmonics(samples: Samples) -> Samples:
    """Each frame's spectrum without its broad shape, which rooms change and voices share."""
    windows = sliding_window_view(samples, len(_WINDOW))[::FRAME] * _WINDOW
    spectrum = np.sqrt(np.abs(np.fft.rfft(windows)[:, _BAND])).astype(np.float32)
    shape = sliding_window_view(spectrum, _SMOOTHING, axis=1).mean(axis=2)
    return _unit(spectrum[:, _SMOOTHING // 2 : -(_SMOOTHING // 2)] - shape)


def _unit(rows: Samples) -> Samples:
    centred = rows - rows.mean(axis=-1, keepdims=True)
    scaled: Samples = centred / (np.linalg.norm(centred, axis=-1, keepdims=True) + 1e-9)
    return scaled
