"""Whisper's input: a log-mel spectrogram, padded with silence to a short window.

Whisper was trained on 30 s windows, and the encoder's time grows with the window. A phrase takes
two seconds, so nearly all of that work would be spent on padding.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..recognition import Array
from ..spectra import mel_filters

HOP = 160
_LONGEST_WINDOW = 3000  # frames
# A lone word is heard as well in the shorter window. A sentence loses its first word in it.
_USUAL_WINDOWS = (400, 600)
_WINDOW_A_FRAME = 3.5
_CLOSING_SILENCE = 200  # Without it Whisper expects more, and repeats itself.
_FFT = 400
_DYNAMIC_RANGE = 8.0  # in powers of ten
_SILENCE = 1e-10


def log_mel(samples: Array, bands: int) -> Array:
    windows = sliding_window_view(np.pad(samples, (_FFT // 2, _FFT)), _FFT)[::HOP][:_LONGEST_WINDOW]
    spectra = np.abs(np.fft.rfft(windows * np.hanning(_FFT + 1)[:-1])) ** 2
    # Not a matrix product, which would wake BLAS's threads just as the encoder wants the cores.
    power = np.einsum("bf,tf->bt", mel_filters(bands, _FFT), spectra)
    length = power.shape[1]
    usual = int(np.clip(_WINDOW_A_FRAME * length, *_USUAL_WINDOWS))
    frames = np.clip(length + _CLOSING_SILENCE, usual, _LONGEST_WINDOW)
    mel = np.log10(np.pad(power, ((0, 0), (0, frames - length))).clip(_SILENCE), dtype=np.float32)
    scaled: Array = (np.maximum(mel, mel.max() - _DYNAMIC_RANGE) + 4) / 4
    return np.ascontiguousarray(scaled)
