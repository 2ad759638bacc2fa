"""The game's own voice and effects as WAV, for a page to play. Nothing is ever downloaded for it.

A page sends the text that it wants spoken, so it can hear no more than it was told. The sound
libraries load at the first request, on a thread of their own. The volume is applied to the samples,
because iOS ignores that of an audio element.
"""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import TYPE_CHECKING

from aiohttp import web

from ...dialogue import Scene
from ...language import as_pronounced
from ...speech.errors import SpeechError
from .guards import RefusedError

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
        text, voice = (
            as_pronounced(text, scene.deck, scene.settings.name_sounds),
            scene.settings.voice,
        )
        job = self._worker.submit(speak, text, character, scene.rate, voice, scene.language.code)
        sound = await asyncio.wrap_future(job)
        return _wav(sound, scene.settings.volume) if sound else None

    async def effect(self, request: web.Request) -> web.Response:
        """iOS plays only from a server that answers a request for a range of bytes."""
        sound = await asyncio.to_thread(_effect, request.match_info["name"])
        try:
            wav, wanted = _wav(sound, int(request.query.get("volume", 100))), request.http_range
        except (ValueError, OverflowError):
            raise RefusedError("malformed") from None
        span = range(len(wav))[wanted]
        if not span:
            raise web.HTTPRequestRangeNotSatisfiable(
                headers={"Content-Range": f"bytes */{len(wav)}"}
            )
        headers = {"Content-Type": "audio/wav", "Accept-Ranges": "bytes"}
        if is_part := "Range" in request.headers:
            headers["Content-Range"] = f"bytes {span[0]}-{span[-1]}/{len(wav)}"
        return web.Response(body=wav[wanted], status=206 if is_part else 200, headers=headers)

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
        for language in list(self._voices):
            self._close_voice(language)

    def _speak(
        self, text: str, character: int, rate: int, name: str | None, language: str
    ) -> "Sound | None":
        try:
            voice = self._voice(name, language)
            return voice.synthesize(text, rate, character) if voice else None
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


def _effect(name: str) -> "Sound":
    from ...speech.audio.sounds import EFFECTS, effect

    if name not in EFFECTS:
        raise RefusedError("not_found", 404)
    return effect(name, _EFFECT_RATE)


def _wav(sound: "Sound", volume: int) -> bytes:
    import soundfile

    data = io.BytesIO()
    soundfile.write(data, sound.samples * (volume / 100), sound.rate, format="WAV")
    return data.getvalue()
