"""Brings any sound to one level and cuts its long silences, which only cost a recognizer time."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .recognition import LONGEST_SECONDS, RATE, Array

_HOP = RATE // 100
_KEPT_QUIET = 25  # hops on each side of a sound


class Tidy(NamedTuple):
    """`cut` is how many seconds were taken off the end."""

    samples: Array
    cut: float


def tidy(samples: Array) -> Tidy | None:
    """None if all is silence, or if more than `LONGEST_SECONDS` are left."""
    hops = np.nan_to_num(samples[: len(samples) // _HOP * _HOP], posinf=0, neginf=0)
    hops = hops.reshape(-1, _HOP)
    strength = hops.std(axis=1)
    if not len(hops) or strength.max() < 1e-4:
        return None
    peak, floor = strength.max(), np.percentile(strength, 10)
    audible = strength > np.clip(2 * floor, peak / 100, peak / 10)
    near = sliding_window_view(np.pad(audible, _KEPT_QUIET), 2 * _KEPT_QUIET + 1).any(axis=1)
    kept = hops[near].ravel() - hops.mean()
    # A word that starts with the very first sample is often missed.
    lead = max(_KEPT_QUIET - int(audible.argmax()), 0)
    kept = np.pad(kept * (0.5 / np.abs(kept).max()), (lead * _HOP, 0))
    cut = int(np.flip(near).argmax()) * _HOP / RATE
    return Tidy(kept, cut) if len(kept) <= LONGEST_SECONDS * RATE else None
