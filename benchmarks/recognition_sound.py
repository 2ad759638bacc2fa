"""Synthetic voices, and the rooms that the recognition benchmark puts them in."""

import hashlib
import subprocess
from functools import cache

import numpy as np
import soxr

from gofish_voice.speech import models
from gofish_voice.speech.audio.files import read_audio
from gofish_voice.speech.recognizers.recognition import RATE
from gofish_voice.speech.voices import open_voice

FLITE = ("slt", "rms", "awb", "kal16")
PIPER = ("ljspeech", "john", "cori")
SIGNAL_TO_NOISE = 12  # decibels


def speak(words, voice, folder):
    """Piper never says a thing the same way twice, so clips are kept in `folder` between runs."""
    path = folder / f"{voice}-{hashlib.sha256(words.encode()).hexdigest()[:16]}.npy"
    if not path.exists():
        if voice in FLITE:
            wav = path.with_suffix(".wav")
            subprocess.run(["flite", "-voice", voice, "-t", words, "-o", wav], check=True)
            samples = read_audio(wav)
            wav.unlink()
        else:
            sound = _piper(voice).synthesize(words, 170)
            samples = soxr.resample(sound.samples, sound.rate, RATE)
        np.save(path, samples)
    return np.pad(np.load(path), RATE // 5)


@cache
def _piper(voice):
    models.fetch(voice)
    return open_voice(voice)


def clean(samples, rng, talk):
    return samples


def noisy(samples, rng, talk):
    """Pitch and formants up by 15 to 30%, an echoing room, and then noise and distant talk."""
    near = _in_room(soxr.resample(samples, rng.uniform(1.15, 1.3), 1), rng, direct=3)
    talker = talk[rng.integers(len(talk))]
    far = _in_room(np.resize(talker[len(talker) // 4 :], len(near)), rng, direct=-3)
    noise = _unit(coloured(len(near), rng, 1)) + _unit(far)
    mixed = _unit(near) + _unit(noise) * 10 ** (-SIGNAL_TO_NOISE / 20)
    return _peak(mixed, 0.5)


def quiet(samples, rng, talk):
    """A peak 45 dB below full scale, in 16 bits, over a microphone's hiss."""
    faint = _peak(samples, 10 ** (-45 / 20)) + rng.normal(0, 10 ** (-78 / 20), len(samples))
    return (np.rint(faint * 32768) / 32768).astype(np.float32)


def shouted(samples, rng, talk):
    """Higher, brighter, and 18 dB too loud for the microphone."""
    raised = soxr.resample(samples, 1.15, 1)
    return np.clip(_peak(raised - 0.6 * np.roll(raised, 1), 8), -1, 1)


def coloured(length, rng, slope):
    """Noise whose power falls as frequency to the `slope`: 0 is white, 1 pink and 2 brown."""
    spectrum = np.fft.rfft(rng.normal(size=length))
    hertz = np.maximum(np.fft.rfftfreq(length, 1 / RATE), 50)
    return np.fft.irfft(spectrum / hertz ** (slope / 2), length)


def no_speech(seconds, rng):
    """Stretches of silence, noise, hum, beeps, tunes, sirens and knocks, at many levels."""
    while seconds > 0:
        length = min(rng.uniform(0.4, 6), max(seconds, 0.4))
        seconds -= length
        yield _peak(_sound(np.arange(int(length * RATE)) / RATE, rng), 10 ** rng.uniform(-2.5, 0))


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


def _in_room(samples, rng, direct):
    """An echo that dies in 0.3 to 0.5 s, `direct` decibels below the sound that comes straight."""
    time = np.arange(RATE // 2) / RATE
    response = rng.normal(size=len(time)) * 10 ** (-3 * time / rng.uniform(0.3, 0.5))
    response *= 10 ** (-direct / 20) / np.linalg.norm(response)
    response[0] = 1
    size = len(samples) + len(response)
    return np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size))[: len(samples)]


def _unit(samples):
    return samples / (samples.std() + 1e-12)


def _peak(samples, peak):
    return (samples * peak / (np.abs(samples).max() + 1e-12)).astype(np.float32)
