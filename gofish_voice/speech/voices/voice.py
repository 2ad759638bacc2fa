"""What makes every voice behave alike: one pace, one loudness, the same cast of characters.

A subclass only has to say one short piece of plain text at about the pace asked for, and tell how
fast it really went. None covers the whole range of rates, so the rest is stretched here.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from ...language.language import REFERENCE, load_language
from ..audio.waveform import Sound, level, resample, trim
from ..errors import SpeechError
from .reshape import move_formants, stretch
from .text import SENTENCE_PAUSE, pieces

SLOWEST, NORMAL, FASTEST = 80, 170, 500
LONGEST_TEXT = 10_000

_SILENT_RATE = 22_050

# The characters that are made from the narrator: the semitones that its pitch moves by, and the
# factor for its formants, which above 1 sounds like a smaller throat. The earliest are heard most,
# so they are far from the narrator and from each other.
_FROM_HIGH = [(4.5, 1.18), (-6, 0.86), (-3, 1.04), (8, 1.3), (-9, 0.8), (2.3, 0.88)]
_FROM_DEEP = [(8, 1.2), (-2.7, 0.88), (5.3, 1.06), (11, 1.3), (-5.2, 0.82), (2.7, 1.14)]


class Voice(ABC):
    """For one thread at a time."""

    name: str
    #: A man's voice, roughly: its characters lie mostly above it, not below.
    is_deep = False
    #: How many characters, the narrator first, have a real voice. The rest derive from the first.
    speakers = 1

    @abstractmethod
    def _render(self, text: str, words_per_minute: float, speaker: int) -> tuple[Sound, float]:
        """One piece of text, and the words a minute that this setting gives on ordinary lines."""

    @abstractmethod
    def close(self) -> None: ...

    def synthesize(self, text: str, words_per_minute: float, character: int = 0) -> Sound:
        """With no silence at either end. Character 0 is the narrator, and 1 to 6 are others."""
        if len(text) > LONGEST_TEXT:
            raise SpeechError("models.voices.too_long", characters=LONGEST_TEXT)
        pace = min(max(words_per_minute, SLOWEST), FASTEST)
        character = character and 1 + (character - 1) % len(_FROM_HIGH)
        parts, rate = [], _SILENT_RATE
        for piece in pieces(text):
            sound = self._say(piece.text, pace, character)
            if len(sound.samples):
                rate = sound.rate
                pause = np.zeros(round(piece.pause_seconds(pace) * rate), np.float32)
                parts += [sound.samples, pause]
        return Sound(np.concatenate(parts[:-1]) if parts else np.zeros(0, np.float32), rate)

    def _say(self, text: str, pace: float, character: int) -> Sound:
        speaker, semitones, formants = character, 0.0, 1.0
        if character >= self.speakers:
            made = _FROM_DEEP if self.is_deep else _FROM_HIGH
            speaker, (semitones, formants) = 0, made[character - self.speakers]
        # Playing a sound faster raises its pitch, so it is rendered that much slower.
        pitch = 2 ** (semitones / 12)
        sound, achieved = self._render(text, pace / pitch, speaker)
        sound = trim(sound)
        if not len(sound.samples):
            return sound
        if semitones:
            sound = move_formants(sound, formants / pitch)
            sound = resample(Sound(sound.samples, round(sound.rate * pitch)), sound.rate)
        return level(trim(stretch(sound, achieved * pitch / pace)))


def measure_pace(say: Callable[[str], Sound], language: str = REFERENCE) -> float:
    """The words a minute at which `say` reads a passage of everyday sentences, with pauses put in.

    A voice keeps that pace for every line. Fitting each line to its own word count would gabble
    "elephants" and drawl "go on".
    """
    passage = load_language(language).text("models.voices.passage")
    sentences = [piece.text for piece in pieces(passage)]
    seconds = sum(trim(say(sentence)).seconds for sentence in sentences)
    beats = len(passage.split()) - SENTENCE_PAUSE * (len(sentences) - 1)
    return 60 * beats / max(seconds, 1.0)
