"""Short sounds that mark what happens, computed from sine waves and noise.

Nothing is recorded, so there is no file to ship or license, and each is made at the speaker's own
rate. Their scores are in sounds.toml.
"""

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .waveform import SPEECH_LOUDNESS, Sound, fade, level

_Wave = NDArray[np.float64]

_SCORES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
EFFECTS = tuple(_SCORES)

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


_INSTRUMENTS: dict[str, Callable[..., _Wave]] = {"note": _note, "bubble": _bubble, "swish": _swish}


def _part(rate: int, at: float, play: str, gain: float = 1, **shape: float) -> tuple[int, _Wave]:
    return round(at * rate), gain * _INSTRUMENTS[play](rate, **shape)


@cache
def effect(name: str, rate: int) -> Sound:
    """One of EFFECTS, at 8,000 samples a second or more. The samples are shared, so read-only."""
    parts = [_part(rate, **part) for part in _SCORES[name]]
    mix = np.zeros(max(start + len(wave) for start, wave in parts), np.float32)
    for start, wave in parts:
        mix[start : start + len(wave)] += wave
    below = _CUE_BELOW_SPEECH if name == "listening" else _BELOW_SPEECH
    sound = level(Sound(fade(mix, rate // 500), rate), SPEECH_LOUDNESS - below)
    sound.samples.flags.writeable = False
    return sound
