"""The game's own voice and effects, for a page to play. Nothing is ever downloaded for it.

A page sends the text that it wants spoken, so it can hear no more than it was told. The sound
libraries load at the first request, on a thread of their own. Each sound is a data URL, because
iOS plays a file only from a server that answers byte ranges. The volume is applied to the samples,
because iOS ignores that of an audio element.
"""

import asyncio
import base64
import io
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import TYPE_CHECKING

from ...dialogue import Scene
from ...language import as_pronounced
from ...speech.errors import SpeechError

if TYPE_CHECKING:
    from ...speech.voices import Sound, Voice

_CLIPS_KEPT = 64


class Sounds:
    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="page-voice")
        self._voice_name: str | None = None
        self._voices: dict[str, Voice | None] = {}  # By language.
        self._remembered = lru_cache(_CLIPS_KEPT)(self._speak)

    async def speech(self, text: str, character: int, scene: Scene, public: bool) -> str | None:
        """None without a voice. Only `public` lines are kept: a quick reply would betray others."""
        speak, settings = self._remembered if public else self._speak, scene.settings
        text = as_pronounced(text, scene.deck, settings.name_sounds)
        voice = settings.voice, scene.language.code
        job = self._worker.submit(speak, text, character, scene.rate, *voice)
        return _address(await asyncio.wrap_future(job), settings.volume)

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
        self._close_voices()

    def _speak(
        self, text: str, character: int, rate: int, name: str | None, language: str
    ) -> "Sound | None":
        if name != self._voice_name:
            self._voice_name = name
            self._close_voices()
        if language not in self._voices:
            self._voices[language] = _open(name, language)
        try:
            voice = self._voices[language]
            return voice.synthesize(text, rate, character) if voice else None
        except SpeechError:
            return None

    def _close_voices(self) -> None:
        for voice in filter(None, self._voices.values()):
            voice.close()
        self._voices.clear()


def _open(name: str | None, language: str) -> "Voice | None":
    try:
        from ...speech.voices import open_voice

        return open_voice(name, lambda fault: None, language)
    except (SpeechError, ImportError):
        return None


def effect_address(name: str, scene: Scene) -> str | None:
    from ...speech.audio.sounds import EFFECTS, effect

    return _address(effect(name) if name in EFFECTS else None, scene.settings.volume)


def _address(sound: "Sound | None", volume: int) -> str | None:
    if not sound:
        return None
    import soundfile

    wav = io.BytesIO()
    soundfile.write(wav, sound.samples * (volume / 100), sound.rate, format="WAV")
    return f"data:audio/wav;base64,{base64.b64encode(wav.getvalue()).decode()}"
