"""The game's own voice and effects as WAV, for a page to play. Nothing is ever downloaded for it.

A page sends the text that it wants spoken, so it can hear no more than it was told. The sound
libraries load at the first request, on a thread of their own.
"""

import asyncio
import io
import wave
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import TYPE_CHECKING

from ...dialogue import Scene
from ...language import as_pronounced
from ...speech.errors import SpeechError

if TYPE_CHECKING:
    from ...speech.voices import Sound, Voice

_EFFECT_RATE = 22_050
_CLIPS_KEPT = 64


class Sounds:
    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="page-voice")
        # For each language, the name that was asked for and the voice that it gave.
        self._voices: dict[str, tuple[str | None, Voice | None]] = {}
        self._remembered = lru_cache(_CLIPS_KEPT)(self._speak)

    async def speech(self, text: str, character: int, scene: Scene, public: bool) -> bytes | None:
        """None without a voice. Only `public` lines are kept: a quick reply would betray others."""
        speak = self._remembered if public else self._speak
        text, voice = as_pronounced(text, scene.deck), scene.settings.voice
        job = self._worker.submit(speak, text, character, scene.rate, voice, scene.language.code)
        return await asyncio.wrap_future(job)

    async def effect(self, name: str) -> bytes | None:
        return await asyncio.wrap_future(self._worker.submit(_effect, name))

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
        for language in list(self._voices):
            self._close_voice(language)

    def _speak(
        self, text: str, character: int, rate: int, name: str | None, language: str
    ) -> bytes | None:
        try:
            voice = self._voice(name, language)
            return _wav(voice.synthesize(text, rate, character)) if voice else None
        except SpeechError:
            return None

    def _voice(self, name: str | None, language: str) -> "Voice | None":
        if language in self._voices and self._voices[language][0] != name:
            self._close_voice(language)
        if language not in self._voices:
            voice = _open(name, language) or (_open(None, language) if name else None)
            self._voices[language] = name, voice
        return self._voices[language][1]

    def _close_voice(self, language: str) -> None:
        if voice := self._voices.pop(language)[1]:
            voice.close()


def _open(name: str | None, language: str) -> "Voice | None":
    try:
        from ...speech.voices import open_voice

        return open_voice(name, language=language)
    except (SpeechError, ImportError):
        return None


def _effect(name: str) -> bytes | None:
    from ...speech.audio.sounds import EFFECTS, effect

    return _wav(effect(name, _EFFECT_RATE)) if name in EFFECTS else None


def _wav(sound: "Sound") -> bytes:
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, sound.rate, 0, "NONE", ""))
        file.writeframes((sound.samples.clip(-1, 1) * 32767).astype("int16").tobytes())
    return data.getvalue()
