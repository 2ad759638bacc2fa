"""Sentences as clips, in the voice and at the rate in force, kept for the next time.

A game says the same few hundred sentences again and again, and a natural voice takes a tenth of a
second or more over each. Only the latest are kept, so memory stays flat however long it runs.
"""

import threading
from functools import cache, lru_cache

import numpy as np

from ...speech import libraries, models
from ...speech.audio.playback import OUTPUT_RATE, Clip
from ...speech.audio.sounds import effect
from ...speech.errors import SpeechError
from ...speech.voices import Sound, Voice, open_voice, voice_names
from ...speech.voices.text import Piece
from ...table import Table

CUE = "listening"
KEPT_SENTENCES = 100  # Each takes about 45 kB a second, at half precision.


@cache
def effect_clip(name: str) -> Clip:
    """Effects are marked as speech, so the microphone ignores them. Players talk over the cue."""
    return Clip.of(effect(name, OUTPUT_RATE), "" if name == CUE else "...")


class Recordings:
    """For one thread. The table is told of each fault, once."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._downloads: dict[str, threading.Thread] = {}
        self._closed = False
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
        self._drop_voice()
        if missing := _missing_voice(name, language):
            self._start_download(missing)
        downloading = self._downloading()
        self._open(None if missing else name, language, quietly=downloading)
        self.voice_coming = downloading

    def close(self) -> None:
        self._closed = True
        self._drop_voice()

    def _downloading(self) -> bool:
        return any(thread.is_alive() for thread in self._downloads.values())

    def _start_download(self, name: str) -> None:
        def download() -> None:
            try:
                models.fetch(name, self._table.notify, lambda: self._closed)
            except SpeechError as fault:
                self._table.notify(fault)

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

    def _drop_voice(self) -> None:
        if self.voice:
            self.voice.close()
        self.voice = None
        self._recorded.cache_clear()

    def clip(self, sentence: Piece, character: int, words_per_minute: float) -> Clip | None:
        """The sentence and the pause that follows it, or None if it cannot be said."""
        if self.voice is None:
            return None
        try:
            sound = self._recorded(self.voice, sentence, character, words_per_minute)
        except SpeechError as fault:
            self._warn_once(fault)
            return None
        return Clip.of(Sound(sound.samples.astype(np.float32), sound.rate), sentence.text)


def _record(voice: Voice, sentence: Piece, character: int, words_per_minute: float) -> Sound:
    sound = voice.synthesize(sentence.text, words_per_minute, character)
    pause = round(sentence.pause_seconds(words_per_minute) * sound.rate)
    return Sound(np.pad(sound.samples, (0, pause)).astype(np.float16), sound.rate)


def _missing_voice(chosen: str | None, language: str) -> str | None:
    """The natural voice to download for this setting, if any."""
    name = (chosen or models.DEFAULT_VOICE).strip().casefold()
    model = models.CATALOG.get(name)
    natural = model and model.kind == "voice" and language in model.speaks
    return name if natural and libraries.installed("piper") and not models.find(name) else None
