"""Short sounds that mark what happens, computed from sine waves and noise.

Nothing is recorded, so there is no file to ship or license, and each is made at the speaker's own
rate. The notes all come from C major's pentatonic scale, so any two sound well together.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from .waveform import SPEECH_LOUDNESS, Sound, fade, level

_Wave = NDArray[np.float64]
_Score = list[tuple[float, _Wave]]

_G4, _C5, _D5, _E5, _G5, _A5, _C6 = 392.0, 523.3, 587.3, 659.3, 784.0, 880.0, 1046.5

# A pure tone seems louder than speech of the same strength. The cue comes at every turn.
_BELOW_SPEECH = 3.0
_CUE_BELOW_SPEECH = 12.0


def _envelope(rate: int, seconds: float, attack: float) -> _Wave:
    time = np.arange(round(seconds * rate)) / rate
    decay = np.exp(-4 * time / seconds) * (1 - (time / seconds) ** 4)
    return np.asarray(np.minimum(time / attack, 1) * decay)


def _note(rate: int, hertz: float, seconds: float, attack: float = 0.004) -> _Wave:
    """A struck bar, like a marimba's: the overtones die away first."""
    envelope = _envelope(rate, seconds, attack)
    phase = 2 * np.pi * hertz * np.arange(len(envelope)) / rate
    overtones = 0.3 * np.sin(2 * phase) + 0.1 * np.sin(3 * phase)
    return np.asarray(envelope * (np.sin(phase) + envelope * overtones))


def _bubble(rate: int, hertz: float, seconds: float) -> _Wave:
    """A drop of water, whose pitch rises as it fades."""
    envelope = _envelope(rate, seconds, 0.003)
    glide = np.geomspace(hertz, 2.2 * hertz, len(envelope))
    return np.asarray(envelope * np.sin(2 * np.pi * np.cumsum(glide) / rate))


def _swish(rate: int, hertz: float, seconds: float, attack: float) -> _Wave:
    """Noise in an octave or two around `hertz`."""
    envelope = _envelope(rate, seconds, attack)
    spectrum = np.fft.rfft(np.random.default_rng(round(hertz)).standard_normal(len(envelope)))
    octaves = np.log2((np.fft.rfftfreq(len(envelope), 1 / rate) + 1) / hertz)
    noise = np.fft.irfft(spectrum * np.exp(-(octaves**2)), len(envelope))
    return np.asarray(envelope * noise / (3 * noise.std()))


def _tune(rate: int, notes: list[float], step: float, last: float, start: float = 0) -> _Score:
    lengths = [2.5 * step] * (len(notes) - 1) + [last]
    return [
        (start + number * step, _note(rate, hertz, seconds))
        for number, (hertz, seconds) in enumerate(zip(notes, lengths, strict=True))
    ]


def _deal(rate: int) -> _Score:
    return [(0.09 * card, _swish(rate, 1700 + 130 * card, 0.08, 0.012)) for card in range(5)]


def _splash(rate: int) -> _Score:
    drops = [(0.2, 620), (0.29, 840), (0.39, 720)]
    return [
        (0, _bubble(rate, 260, 0.16)),
        (0.03, 0.8 * _swish(rate, 1400, 0.45, 0.03)),
        *[(start, 0.35 * _bubble(rate, hertz, 0.08)) for start, hertz in drops],
    ]


def _win(rate: int) -> _Score:
    chord = [(0.62, 0.55 * _note(rate, hertz, 0.8)) for hertz in (_C5, _E5, _G5, _C6)]
    return [*_tune(rate, [_G4, _C5, _E5, _G5, _A5], 0.11, 0.25), *chord]


_SCORES: dict[str, Callable[[int], _Score]] = {
    "deal": _deal,
    "hit": lambda rate: _tune(rate, [_E5, _A5], 0.09, 0.28),
    "splash": _splash,
    "catch": lambda rate: [
        (0, _bubble(rate, 340, 0.14)),
        *_tune(rate, [_G5, _A5, _C6], 0.07, 0.3, start=0.12),
    ],
    "book": lambda rate: _tune(rate, [_C5, _E5, _G5, _C6], 0.09, 0.45),
    "turn": lambda rate: _tune(rate, [_G5, _D5], 0.12, 0.26),
    "win": _win,
    "listening": lambda rate: [(0, _note(rate, _A5, 0.11, attack=0.015))],
}
EFFECTS = tuple(_SCORES)


@cache
def effect(name: str, rate: int) -> Sound:
    """One of EFFECTS, at 8,000 samples a second or more. The samples are shared, so read-only."""
    parts = [(round(start * rate), wave) for start, wave in _SCORES[name](rate)]
    mix = np.zeros(max(start + len(wave) for start, wave in parts), np.float32)
    for start, wave in parts:
        mix[start : start + len(wave)] += wave
    below = _CUE_BELOW_SPEECH if name == "listening" else _BELOW_SPEECH
    sound = level(Sound(fade(mix, rate // 500), rate), SPEECH_LOUDNESS - below)
    sound.samples.flags.writeable = False
    return sound
