"""Changing how long speech takes and who it sounds like, one without the other.

Neither method tracks pitch, so neither has a tracker's ways of going wrong on an unknown voice.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..audio.waveform import Samples, Sound

_HOP_SECONDS = 0.012
_SEARCH_SECONDS = 0.008  # Either way, so a whole period of a deep voice is searched.
_UNNOTICED = 0.03
_ENVELOPE_SECONDS = 0.002  # Shorter than any pitch period, so harmonics stay out of the envelope.
_HARMONIC_HERTZ = 200
_MOST_GAIN = 2.5  # In nepers, about 22 dB.


def stretch(sound: Sound, factor: float) -> Sound:
    """The same speech, at the same pitch, taking `factor` times as long.

    This is WSOLA: overlapping frames are each taken from near their place in time, wherever the
    wave best continues the frame before.
    """
    if abs(factor - 1) < _UNNOTICED:
        return sound
    hop, search = round(sound.rate * _HOP_SECONDS), round(sound.rate * _SEARCH_SECONDS)
    length = round(len(sound.samples) * factor)
    source = np.pad(sound.samples, (hop + search, round(hop / factor) + 3 * hop + 2 * search))
    window = _hann(2 * hop)
    result = np.zeros(length + 3 * hop, np.float32)
    follows = search
    for place in range(0, length + hop, hop):
        earliest = round(place / factor)
        nearby = source[earliest : earliest + 2 * hop + 2 * search]
        start = earliest + int(np.correlate(nearby, source[follows : follows + 2 * hop]).argmax())
        result[place : place + 2 * hop] += source[start : start + 2 * hop] * window
        follows = start + hop
    return Sound(result[hop : hop + length], sound.rate)


def move_formants(sound: Sound, factor: float) -> Sound:
    """The same speech, at the same pitch, with its resonances `factor` times as high."""
    hop = 1 << round(np.log2(sound.rate * 0.007))
    size, window = 4 * hop, _hann(4 * hop)
    frames = sliding_window_view(np.pad(sound.samples, size), size)[::hop]
    spectra = np.fft.rfft(frames * window)

    # The envelope rests on the harmonics' peaks; the valleys between them hold only noise.
    reach = round(_HARMONIC_HERTZ * size / sound.rate / 2)
    strengths = np.pad(np.abs(spectra), ((0, 0), (reach, reach)))
    peaks = sliding_window_view(strengths, 2 * reach + 1, axis=1).max(axis=2)
    cepstra = np.fft.irfft(np.log(peaks + 1e-5))
    detail = round(sound.rate * _ENVELOPE_SECONDS)
    cepstra[:, detail : 1 - detail] = 0
    envelopes = np.fft.rfft(cepstra).real
    bins = np.arange(spectra.shape[1])
    moved = envelopes[:, np.minimum(np.rint(bins / factor).astype(int), bins[-1])]
    spectra *= np.exp(np.minimum(moved - envelopes, _MOST_GAIN))

    quarters = (np.fft.irfft(spectra) * window).reshape(len(frames), 4, hop)
    result = np.zeros((len(frames) + 3, hop), np.float32)
    for quarter in range(4):
        result[quarter : quarter + len(frames)] += quarters[:, quarter]
    result /= 1.5  # What four overlapping windows, each applied twice, add up to.
    return Sound(result.ravel()[size : size + len(sound.samples)], sound.rate)


def _hann(size: int) -> Samples:
    return np.hanning(size + 1)[:-1].astype(np.float32)
