"""Sentences as clips, in the voice and at the rate in force, kept for the next time.

A game says the same few hundred sentences again and again, and a natural voice takes a tenth of a
second or more over each. The store is bounded by size, so memory stays flat however long it runs.
"""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from ...language import Message
from ...speech.audio.playback import OUTPUT_RATE, Clip
from ...speech.audio.sounds import effect
from ...speech.errors import SpeechError
from ...speech.voices import Sound, Voice, open_voice
from ...speech.voices.text import pieces
from ...speech.voices.voice import CLAUSE_PAUSE, SENTENCE_PAUSE

CUE = "listening"
KEPT_SECONDS = 100  # About 4 MB, in the voice's own rate and at half precision.


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    character: int = 0
    pause: float = SENTENCE_PAUSE


def sentences(text: str, character: int = 0) -> list[Sentence]:
    return [
        Sentence(piece.text, character, SENTENCE_PAUSE if piece.ends_sentence else CLAUSE_PAUSE)
        for piece in pieces(text)
    ]


@cache
def effect_clip(name: str) -> Clip:
    """Sounds are kept out of the microphone as speech is, but for the cue: answers overlap it."""
    return Clip.of(effect(name, OUTPUT_RATE), "" if name == CUE else "...")


class Recordings:
    """For one thread. `warn` is told of each fault, once."""

    def __init__(self, warn: Callable[[Message | str], None]) -> None:
        self._warn = warn
        self._warned: set[str] = set()
        self._voice: Voice | None = None
        self._sounds: OrderedDict[tuple[Sentence, float], Sound] = OrderedDict()
        self._seconds = 0.0

    @property
    def voice_name(self) -> str | None:
        return self._voice.name if self._voice else None

    def open(self, name: str | None, language: str, quietly: bool = False) -> None:
        """Change to the named voice, or failing that to the best that works."""
        self.close()
        warn = (lambda fault: None) if quietly else self._warn_once
        for choice in dict.fromkeys([name, None]):
            try:
                self._voice = open_voice(choice, warn, language)
                return
            except SpeechError as fault:
                warn(fault)

    def close(self) -> None:
        if self._voice:
            self._voice.close()
        self._voice = None
        self._sounds.clear()
        self._seconds = 0.0

    def clip(self, sentence: Sentence, words_per_minute: float) -> Clip | None:
        """The sentence and the pause that follows it, or None if it cannot be said."""
        key = sentence, words_per_minute
        if key not in self._sounds and (made := self._synthesize(*key)):
            self._seconds += made.seconds
            while self._sounds and self._seconds > KEPT_SECONDS:
                self._seconds -= self._sounds.popitem(last=False)[1].seconds
            self._sounds[key] = made
        if not (sound := self._sounds.get(key)):
            return None
        self._sounds.move_to_end(key)
        pause = round(sentence.pause * 60 / words_per_minute * sound.rate)
        samples = np.pad(sound.samples, (0, pause)).astype(np.float32)
        return Clip.of(Sound(samples, sound.rate), sentence.text)

    def _synthesize(self, sentence: Sentence, words_per_minute: float) -> Sound | None:
        if self._voice is None:
            return None
        try:
            sound = self._voice.synthesize(sentence.text, words_per_minute, sentence.character)
        except SpeechError as fault:
            self._warn_once(fault)
            return None
        return Sound(sound.samples.astype(np.float16), sound.rate)

    def _warn_once(self, fault: Message | str) -> None:
        # A warning is spoken too, so it could otherwise cause itself for ever.
        if str(fault) not in self._warned:
            self._warned.add(str(fault))
            self._warn(fault)
