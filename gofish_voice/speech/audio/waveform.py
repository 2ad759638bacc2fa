"""A whole sound in memory, and what voices, effects and files all do to one."""

from dataclasses import dataclass

import miniaudio
import numpy as np
from numpy.typing import NDArray

from .. import libraries

Samples = NDArray[np.float32]

#: What every voice is levelled to, in decibels below full scale. It leaves room for the peaks.
SPEECH_LOUDNESS = -19.0

_FRAME_SECONDS = 0.02
_SILENCE = 1e-4
_KNEE = 0.75


@dataclass(frozen=True, eq=False)
class Sound:
    """Mono samples in -1..1, and how many of them make a second."""

    samples: Samples
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate


def loudness(sound: Sound) -> float:
    """Decibels below full scale, weighted for the ear and ignoring pauses, much as LUFS is."""
    frames = _frames(sound)
    hertz = np.fft.rfftfreq(frames.shape[1], 1 / sound.rate)
    weights = hertz**2 / (hertz**2 + 60**2) * (1 + 1.5 * hertz**2 / (hertz**2 + 1700**2))
    power = 2 * (np.abs(np.fft.rfft(frames)) ** 2 * weights).sum(axis=1) / frames.shape[1] ** 2
    return float(10 * np.log10(power[power >= power.mean() / 10].mean() + 1e-12))


def level(sound: Sound, target: float = SPEECH_LOUDNESS) -> Sound:
    """The sound at the target loudness, with any peak that would clip rounded off."""
    samples = sound.samples * 10 ** ((target - loudness(sound)) / 20)
    excess = np.maximum(np.abs(samples) - _KNEE, 0)
    room = 0.99 - _KNEE
    samples -= np.sign(samples) * (excess - room * np.tanh(excess / room))
    return Sound(samples.astype(np.float32), sound.rate)


def trim(sound: Sound) -> Sound:
    """The sound less the silence at its ends. A frame is spared at each, for a soft "f" or "s"."""
    frames = _frames(sound)
    strength, size = frames.std(axis=1), frames.shape[1]
    audible = np.flatnonzero(strength > max(strength.max() / 100, _SILENCE))
    if not len(audible):
        return Sound(sound.samples[:0], sound.rate)
    kept = sound.samples[max(audible[0] - 1, 0) * size : (audible[-1] + 2) * size]
    return Sound(fade(kept, size // 8), sound.rate)


def fade(samples: Samples, length: int) -> Samples:
    """Ramp both ends to nothing, so that neither clicks."""
    steps = np.arange(len(samples), dtype=np.float32)
    ramp = np.minimum(np.minimum(steps, steps[::-1]) / length, 1)
    return (samples * ramp).astype(np.float32)


def resample(sound: Sound, rate: int) -> Sound:
    if libraries.installed("soxr"):
        return Sound(libraries.load("soxr").resample(sound.samples, sound.rate, rate), rate)
    # soxr has no wheel for Windows on ARM. miniaudio's converter is duller, and runs anywhere.
    form, data = miniaudio.SampleFormat.FLOAT32, sound.samples.tobytes()
    converted = miniaudio.convert_frames(form, 1, sound.rate, data, form, 1, rate)
    return Sound(np.frombuffer(converted, np.float32), rate)


def _frames(sound: Sound) -> Samples:
    size = round(sound.rate * _FRAME_SECONDS)
    return np.pad(sound.samples, (0, size - len(sound.samples) % size)).reshape(-1, size)
