"""Plain descriptions of sound, for what must not depend on one recognizer's model."""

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
