"""Whisper's input: a log-mel spectrogram, padded with silence to a short window.

Whisper was trained on 30 s windows, and the encoder's time grows with the window. A phrase takes
two seconds, so nearly all of that work would be spent on padding.
"""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ..recognition import RATE

Array = NDArray[np.float32]

HOP = 160
LONGEST_WINDOW = 3000  # frames
# A lone word is heard as well in the shorter window. A sentence loses its first word in it.
_USUAL_WINDOWS = (400, 600)
_WINDOW_A_FRAME = 3.5
_CLOSING_SILENCE = 200  # Without it Whisper expects more, and repeats itself.
_FFT = 400
_DYNAMIC_RANGE = 8.0  # in powers of ten
_KEPT_QUIET = 25  # frames on each side of a sound
_SILENCE = 1e-10

_DEEPER = 1.2
_ALTERED_RANGE = 6.0
_NOISE_PERCENTILE = 15  # A band's quietest frames are taken for its steady noise.
_NOISE_MARGIN = 1.5
_LEAST_GAIN = 0.15


def tidy(samples: Array) -> Array:
    """The samples at one level, with long silences cut short; none if all is silence."""
    frames = np.nan_to_num(samples[: len(samples) // HOP * HOP], posinf=0, neginf=0)
    frames = frames.reshape(-1, HOP)
    strength = frames.std(axis=1)
    if not len(frames) or strength.max() < 1e-4:
        return samples[:0]
    peak, floor = strength.max(), np.percentile(strength, 10)
    audible = strength > np.clip(2 * floor, peak / 100, peak / 10)
    near = sliding_window_view(np.pad(audible, _KEPT_QUIET), 2 * _KEPT_QUIET + 1).any(axis=1)
    kept: Array = frames[near].ravel() - frames.mean()
    kept *= 0.5 / np.abs(kept).max()
    # Whisper is apt to miss a word that starts with the very first frame.
    lead = max(_KEPT_QUIET - int(audible.argmax()), 0)
    return np.pad(kept, (lead * HOP, 0))


def log_mel(samples: Array, bands: int) -> Array:
    return _window(_mel_power(samples, bands, warp=1.0), _DYNAMIC_RANGE)


def altered_log_mel(samples: Array, bands: int) -> Array:
    """For hearing garbled speech again: a child made more like an adult, and the room quieter."""
    power = _mel_power(samples, bands, _DEEPER)
    smooth = sliding_window_view(np.pad(power, ((0, 0), (1, 1)), "edge"), 3, axis=1).mean(axis=2)
    noise = _NOISE_MARGIN * np.percentile(smooth, _NOISE_PERCENTILE, axis=1, keepdims=True)
    gain = np.maximum(1 - noise / (smooth + _SILENCE), _LEAST_GAIN)
    return _window(power * gain, _ALTERED_RANGE)


def _mel_power(samples: Array, bands: int, warp: float) -> NDArray[np.float64]:
    """A `warp` above 1 lowers pitch and formants."""
    windows = sliding_window_view(np.pad(samples, (_FFT // 2, _FFT)), _FFT)[::HOP][:LONGEST_WINDOW]
    power = np.abs(np.fft.rfft(windows * np.hanning(_FFT + 1)[:-1])) ** 2
    # Not a matrix product, which would wake BLAS's threads just as the encoder wants the cores.
    return np.asarray(np.einsum("bf,tf->bt", _filters(bands, warp), power))


def _window(power: NDArray[np.float64], dynamic_range: float) -> Array:
    length = power.shape[1]
    usual = int(np.clip(_WINDOW_A_FRAME * length, *_USUAL_WINDOWS))
    frames = np.clip(length + _CLOSING_SILENCE, usual, LONGEST_WINDOW)
    mel = np.log10(np.pad(power, ((0, 0), (0, frames - length))).clip(_SILENCE), dtype=np.float32)
    scaled: Array = (np.maximum(mel, mel.max() - dynamic_range) + 4) / 4
    return np.ascontiguousarray(scaled)


@cache
def _filters(bands: int, warp: float) -> NDArray[np.float64]:
    """Triangles on Slaney's mel scale, which is linear up to 1 kHz and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, bands + 2)
    edges = warp * np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))
    hertz = np.fft.rfftfreq(_FFT, 1 / RATE)
    low, middle, high = edges[:-2, None], edges[1:-1, None], edges[2:, None]
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle))
    return np.asarray(np.maximum(triangles, 0) * 2 / (high - low))
