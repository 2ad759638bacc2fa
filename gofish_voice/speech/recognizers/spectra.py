"""Plain descriptions of sound, for what must not depend on one recognizer's model."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from .recognition import RATE

_WINDOW = 512
_BANDS = 24
_RANGE = 1e-5  # Anything this far below the loudest counts as silence.


def log_bands(samples: NDArray[np.float32], hop: int) -> NDArray[np.float32]:
    """Log power in mel-spaced bands: one row for each `hop` samples."""
    padded = np.pad(np.nan_to_num(samples, posinf=0, neginf=0), _WINDOW // 2)
    windows = sliding_window_view(padded, _WINDOW)[::hop][: len(samples) // hop]
    power = np.abs(np.fft.rfft(windows * np.hanning(_WINDOW))) ** 2
    hertz = np.geomspace(700 + 100, 700 + RATE / 2, _BANDS + 1)[:-1] - 700
    bands = np.add.reduceat(power, (hertz * _WINDOW / RATE).astype(int), axis=1)
    logs: NDArray[np.float32] = np.log(bands + _RANGE * bands.max(initial=1e-12), dtype=np.float32)
    return logs


@cache
def mel_filters(bands: int, size: int) -> NDArray[np.float64]:
    """Triangles on Slaney's mel scale, which is linear up to 1 kHz and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    low, middle, high = edges[:-2, None], edges[1:-1, None], edges[2:, None]
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle))
    return np.asarray(np.maximum(triangles, 0) * 2 / (high - low))
