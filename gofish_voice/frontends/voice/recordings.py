"""Sentences as clips, in the voice and at the rate in force, kept for the next time.

A game says the same few hundred sentences again and again, and a natural voice takes a tenth of a
second or more over each. Only the latest are kept, so memory stays flat however long it runs.
"""

import threading
from functools import cache, lru_cache

import numpy as np

from ...speech import models
from ...speech.audio.playback import Clip
from ...speech.audio.sounds import effect
from ...speech.errors import SpeechError, faults_told
from ...speech.voices import Sound, Voice, missing_voice, open_voice, voice_names
from ...speech.voices.text import Piece
from ...table import Table

CUE = "listening"
KEPT_SENTENCES = 100  # Each takes about 45 kB a second, at half precision.


@cache
def _effect_clip(name: str) -> Clip:
    """Effects are marked as speech, so the microphone ignores them. Players talk over the cue."""
    return Clip.of(effect(name), "" if name == CUE else "...")


class Recordings:
    """For one thread. The table is told of each fault, once."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._downloads: dict[str, threading.Thread] = {}
        self._choice: tuple[str | None, str] | None = None
        #: Whether a voice has yet to be opened, or a better one is being downloaded.
        self.voice_coming = True
        self.voice: Voice | None = None
        # A warning is spoken too, so it could otherwise cause itself for ever.
        self._warn_once = cache(table.notify)
        self._recorded = lru_cache(KEPT_SENTENCES)(_record)

    def use_voice(self, name: str | None, language: str) -> None:
        """Call it often. A missing voice is downloaded, and another stands in until it comes."""
        if (name, language) == self._choice and self.voice_coming == self._downloading():
            return
        self._choice, self.voice_coming = (name, language), True
        self.close()
        if missing := missing_voice(name, language):
            self._start_download(missing)
        downloading = self._downloading()
        self._open(None if missing else name, language, quietly=downloading)
        self.voice_coming = downloading

    def close(self) -> None:
        if self.voice:
            self.voice.close()
        self.voice = None
        self._recorded.cache_clear()

    def _downloading(self) -> bool:
        return any(thread.is_alive() for thread in self._downloads.values())

    def _start_download(self, name: str) -> None:
        def download() -> None:
            with faults_told(self._table.notify, "speaker"):
                models.fetch(name, self._table.notify)

        if name not in self._downloads:
            self._downloads[name] = threading.Thread(target=download, daemon=True)
            self._downloads[name].start()

    def _open(self, name: str | None, language: str, quietly: bool) -> None:
        def offer(in_use: str) -> None:
            self._table.equip(voices=tuple(dict.fromkeys([in_use, *voice_names(language)])))

        warn = (lambda fault: None) if quietly else self._warn_once
        try:
            self.voice = open_voice(name, warn, language)
        except SpeechError as fault:
            warn(fault)
        else:
            # Asking the system for its voices would hold up the greeting.
            threading.Thread(target=offer, args=[self.voice.name], daemon=True).start()

    def clip(self, what: Piece | str, character: int, words_per_minute: float) -> Clip | None:
        """An effect, or a sentence and the pause that follows it. None if it cannot be said."""
        if isinstance(what, str):
            return _effect_clip(what)
        if self.voice is None:
            return None
        try:
            sound = self._recorded(self.voice, what, character, words_per_minute)
        except SpeechError as fault:
            self._warn_once(fault)
            return None
        return Clip.of(Sound(sound.samples.astype(np.float32), sound.rate), what.text)


def _record(voice: Voice, sentence: Piece, character: int, words_per_minute: float) -> Sound:
    sound = voice.synthesize(sentence.text, words_per_minute, character)
    pause = round(sentence.pause_seconds(words_per_minute) * sound.rate)
    return Sound(np.pad(sound.samples, (0, pause)).astype(np.float16), sound.rate)
