"""What makes every engine behave alike: one pace, one loudness, the same cast of characters.

An engine only has to say one short piece of plain text at about the pace asked for, and tell how
fast it really went. No engine covers the whole range of rates, so the rest is stretched here.
"""

import threading
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..audio.waveform import Sound, level, resample, trim
from ..errors import SpeechError
from .reshape import move_formants, stretch
from .text import pieces

SLOWEST, NORMAL, FASTEST = 80, 170, 500
LONGEST_TEXT = 10_000

#: A pause after a sentence, and after a part of one, as a share of the time one word takes.
SENTENCE_PAUSE, CLAUSE_PAUSE = 0.6, 0.2

_SILENT_RATE = 22_050


class Engine(Protocol):
    #: A man's voice, roughly: its characters lie mostly above it, not below.
    is_deep: bool
    #: How many characters, the narrator first, have a real voice. The rest derive from the first.
    speakers: int

    def render(self, text: str, words_per_minute: float, speaker: int = 0) -> tuple[Sound, float]:
        """One piece of text, and the words a minute that this setting gives on ordinary lines."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class _Character:
    semitones: float
    #: Above 1 sounds like a smaller throat, below 1 like a larger one.
    formants: float
    speaker: int = 0


# The earliest are heard most, so they are far from the narrator and from each other.
_FROM_HIGH = [(0, 1), (4.5, 1.18), (-6, 0.86), (-3, 1.04), (8, 1.3), (-9, 0.8), (2.3, 0.88)]
_FROM_DEEP = [(0, 1), (8, 1.2), (-2.7, 0.88), (5.3, 1.06), (11, 1.3), (-5.2, 0.82), (2.7, 1.14)]


class Voice:
    """Any thread may call it, and calls take turns."""

    def __init__(self, name: str, engine: Engine) -> None:
        self.name = name
        self._engine: Engine | None = engine
        made = [_Character(*each) for each in (_FROM_DEEP if engine.is_deep else _FROM_HIGH)]
        real = [_Character(0, 1, at) for at in range(engine.speakers)]
        self._cast = [*real, *made[1:]][: len(made)]
        self._lock = threading.Lock()

    def synthesize(self, text: str, words_per_minute: float, character: int = 0) -> Sound:
        """With no silence at either end. Character 0 is the narrator, and 1 to 6 are others."""
        if len(text) > LONGEST_TEXT:
            raise SpeechError("models.voices.too_long", characters=LONGEST_TEXT)
        pace = min(max(words_per_minute, SLOWEST), FASTEST)
        role = self._cast[character and 1 + (character - 1) % (len(self._cast) - 1)]
        parts, rate = [], _SILENT_RATE
        for piece in pieces(text):
            sound = self._say(piece.text, pace, role)
            if len(sound.samples):
                rate = sound.rate
                pause = (SENTENCE_PAUSE if piece.ends_sentence else CLAUSE_PAUSE) * 60 / pace
                parts += [sound.samples, np.zeros(round(pause * rate), np.float32)]
        return Sound(np.concatenate(parts[:-1]) if parts else np.zeros(0, np.float32), rate)

    def close(self) -> None:
        with self._lock:
            if self._engine:
                self._engine.close()
            self._engine = None

    def _say(self, text: str, pace: float, role: _Character) -> Sound:
        # Playing a sound faster raises its pitch, so the engine is asked to be that much slower.
        pitch = 2 ** (role.semitones / 12)
        with self._lock:
            if self._engine is None:
                raise SpeechError("models.voices.closed", name=self.name)
            sound, achieved = self._engine.render(text, pace / pitch, role.speaker)
        sound = trim(sound)
        if not len(sound.samples):
            return sound
        if role.semitones:
            sound = move_formants(sound, role.formants / pitch)
            sound = resample(Sound(sound.samples, round(sound.rate * pitch)), sound.rate)
        return level(trim(stretch(sound, achieved * pitch / pace)))
