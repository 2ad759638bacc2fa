"""Finds a stutter's repeated beginnings in the sound itself, so in any word and any language.

Recognizers write "fi-fi-fives" as "555" or "bye bye", and no rule on text gets that back. Some
words really do repeat a sound ("cuckoo"), so the uncut version is always tried first.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from .recognition import RATE
from .spectra import log_bands

_HOP = RATE // 100
_COMPARED = 16  # frames
_LAGS = range(4, 70)
_SHORTEST_LAG = 14
_MOST_UNLIKE = 1.1  # squared nats a band
_ALIKE = 0.15  # as a share of how much the sound differs in between
_AUDIBLE = 6.0  # nats below the loudest frame
_MOST_REPEATS = 4
_LONGEST = 6 * RATE


def without_false_starts(samples: NDArray[np.float32]) -> NDArray[np.float32] | None:
    """None if there are none."""
    fluent = samples
    for _ in range(_MOST_REPEATS if len(samples) <= _LONGEST else 0):
        if (repeat := _first_repeat(fluent)) is None:
            break
        fluent = np.delete(fluent, repeat)
    return None if fluent is samples else fluent


def _first_repeat(samples: NDArray[np.float32]) -> slice | None:
    """From the start of a sound that comes twice to where it comes again."""
    bands = log_bands(samples, _HOP)
    if len(bands) < _SHORTEST_LAG + _COMPARED:
        return None
    level = np.logaddexp.reduce(bands, axis=1)
    later = np.pad(bands, ((0, _LAGS.stop), (0, 0)), constant_values=bands.min())
    # A repeat may be louder or softer, so only the spread of the differences counts.
    gaps = np.stack([bands - later[lag : lag + len(bands)] for lag in _LAGS])
    mean, square = (_over_windows(each.mean(axis=2)) for each in (gaps, gaps**2))
    unlike = square - 0.8 * mean**2
    between = np.cumsum(unlike, axis=0) / np.arange(1, len(_LAGS) + 1)[:, None]
    ratio = (unlike + 1e-3) / (between + 1e-3)
    ratio[: _SHORTEST_LAG - _LAGS.start] = np.inf
    ratio[:, _over_windows(level) < level.max() - _AUDIBLE] = np.inf
    ratio[unlike > _MOST_UNLIKE] = np.inf
    lag, start = np.unravel_index(ratio.argmin(), ratio.shape)
    if not ratio[lag, start] < _ALIKE:
        return None
    return slice(int(start) * _HOP, (int(start) + _LAGS[lag]) * _HOP)


def _over_windows(values: NDArray[np.float32]) -> NDArray[np.float32]:
    means: NDArray[np.float32] = sliding_window_view(values, _COMPARED, axis=-1).mean(axis=-1)
    return means
