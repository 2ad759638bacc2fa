import numpy as np


def semitones(sound):
    """The median pitch, by autocorrelation of the frames that have one."""
    size, shortest, longest = sound.rate // 16, sound.rate // 500, sound.rate // 50
    frames = np.lib.stride_tricks.sliding_window_view(sound.samples, size)[:: size // 4]
    echoes = np.fft.irfft(np.abs(np.fft.rfft(frames, 2 * size)) ** 2)
    likeness = echoes[:, shortest:longest] / (echoes[:, :1] + 1e-9)
    periods = shortest + likeness.argmax(axis=1)[likeness.max(axis=1) > 0.5]
    return 12 * np.log2(sound.rate / np.median(periods))
