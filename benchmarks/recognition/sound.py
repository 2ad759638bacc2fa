"""What happens to speech on its way to the microphone. Each function takes and gives samples."""

from functools import cache

import numpy as np
import soxr
from scipy.signal import fftconvolve

from gofish_voice.speech.audio.files import read_audio
from gofish_voice.speech.recognizers.recognition import RATE

from .split import SIGNAL_TO_NOISE

_STUTTER = RATE // 5

_read = cache(read_audio)


def close(samples, rng, part):
    return samples


def in_room(samples, rng, part, signal_to_noise=SIGNAL_TO_NOISE):
    """One of the part's measured rooms, with one of its household noises."""
    response = _read(rng.choice(part.rooms()))
    response = response[max(np.abs(response).argmax() - 40, 0) :]
    heard = fftconvolve(np.pad(samples, RATE // 4), response)[: len(samples) + RATE * 2 // 3]
    level = heard[RATE // 4 :][: len(samples)].std()
    stretch = _stretch_of_noise(len(heard), rng, part)
    return _peak(heard + _unit(stretch) * level * 10 ** (-signal_to_noise / 20), 0.5)


def varied(samples, rng, part):
    """For fitting: another size of speaker, mostly in a room, with more or less noise."""
    samples = soxr.resample(samples, rng.uniform(0.92, 1.25), 1)
    if rng.random() < 0.25:
        samples = soxr.resample(soxr.resample(samples, 2, 1), 1, 2)  # as over a telephone
    return in_room(samples, rng, part, rng.uniform(8, 22)) if rng.random() < 0.8 else samples


def stuttered(samples, rng, part):
    """The first 0.2 s of the speech twice before it, each at its own level and with its own gap."""
    speech = samples[np.argmax(np.abs(samples) > 0.02 * np.abs(samples).max()) :]
    gaps = rng.uniform(0, 0.25, 2) * RATE * rng.integers(2)
    starts = (np.pad(speech[:_STUTTER] * rng.uniform(0.7, 1), (0, int(gap))) for gap in gaps)
    joined = np.pad(np.concatenate([*starts, speech]), RATE // 5)
    return _peak(joined + rng.normal(0, joined.std() / 100, len(joined)), 0.5)


def household(samples, rng, part):
    """A second or two of noise, and no speech."""
    return _peak(_stretch_of_noise(int(rng.uniform(0.5, 2.5) * RATE), rng, part), 0.5)


def scrap(samples, rng, part):
    """What the listener cuts out of a noise: under a second, round its loudest moment."""
    noise = _stretch_of_noise(2 * RATE, rng, part)
    start = max(np.abs(noise).argmax() - int(rng.uniform(0.1, 0.4) * RATE), 0)
    return _peak(noise[start:][: int(rng.uniform(0.4, 1) * RATE)], 0.5)


def scrap_of_talk(samples, rng, part):
    """What the listener cuts out of halting talk in a room: its first or last word or two."""
    loud = np.flatnonzero(np.abs(samples) > 0.1 * np.abs(samples).max())
    speech, length = samples[loud[0] : loud[-1]], int(rng.uniform(0.3, 1) * RATE)
    return in_room(speech[:length] if rng.integers(2) else speech[-length:], rng, part)


def coloured(length, rng, slope):
    """Noise whose power falls as frequency to the `slope`: 0 is white, 1 pink and 2 brown."""
    spectrum = np.fft.rfft(rng.normal(size=length))
    hertz = np.maximum(np.fft.rfftfreq(length, 1 / RATE), 50)
    return np.fft.irfft(spectrum / hertz ** (slope / 2), length)


def no_speech(samples, rng, part):
    """Silence, noise, hum, beeps, a tune, a siren or knocks, at any level."""
    time = np.arange(int(rng.uniform(0.4, 4) * RATE)) / RATE
    return _peak(_sound(time, rng), 10 ** rng.uniform(-2.5, 0))


def _stretch_of_noise(length, rng, part):
    noise = _read(rng.choice(part.noises()))
    # Some of the recordings are mostly digital silence.
    stretches = (np.resize(np.roll(noise, rng.integers(len(noise))), length) for _ in range(999))
    return next(each for each in stretches if each.std() > noise.std() / 3)


def _sound(time, rng):
    pitch, beat = rng.uniform(150, 1500), rng.uniform(1, 6)
    hiss = _unit(coloured(len(time), rng, rng.integers(3)))
    notes = pitch * 2 ** (rng.integers(12, size=40)[(time * beat).astype(int)] / 12)
    sweep = pitch * (1 + 0.3 * np.sin(beat * time))
    since_beat = time * beat % 1
    sounds = (
        0 * time,
        hiss,
        hiss * np.sin(np.pi * time / time[-1]) ** 2,
        hiss * np.exp(-20 * since_beat),
        sum(np.sin(2 * np.pi * 60 * n * time) / n for n in range(1, 8)),
        np.sin(2 * np.pi * pitch * time),
        np.sin(2 * np.pi * pitch * time) * (since_beat < 0.5),
        sum(np.sin(2 * np.pi * notes * n * time) / n for n in (1, 2)) * np.exp(-3 * since_beat),
        np.sin(2 * np.pi * np.cumsum(sweep) / RATE),
    )
    return sounds[rng.integers(len(sounds))]


def _unit(samples):
    return samples / (samples.std() + 1e-12)


def _peak(samples, peak):
    return (samples * peak / (np.abs(samples).max() + 1e-12)).astype(np.float32)
