"""Kokoro: one model with many speakers in several languages. Piper's eSpeak gives its phonemes."""

import json
from typing import Any, NamedTuple

import numpy as np

from .. import libraries, models
from ..audio.waveform import Samples, Sound
from ..errors import SpeechError
from .natural import espeak_data, give_back_memory, open_session
from .phonemes import respelled

NAME = "kokoro"
_RATE = 24_000
_STYLE_SIZE = 256
_MOST_PHONEMES = 200
_SPEEDS = (0.75, 1.3)  # It drawls and slurs outside these.


class _Cast(NamedTuple):
    accent: str
    #: Words a minute at speed 1. `benchmarks/voices.py --calibrate` measures it.
    pace: float
    #: The narrator, and then the computers' characters in order, as far as there are speakers.
    speakers: tuple[str, ...]


CASTS = {
    "en": _Cast(
        "en-us",
        212,
        ("af_heart", "am_michael", "bf_emma", "bm_george", "af_sky", "am_puck", "af_bella"),
    ),
    "es": _Cast("es-419", 160, ("ef_dora", "em_alex")),
    "fr": _Cast("fr", 211, ("ff_siwis",)),
}


class KokoroEngine:
    is_deep = False

    def __init__(self, language: str) -> None:
        self._cast = cast = CASTS[language]
        self.speakers = len(cast.speakers)
        self._phonemizer = libraries.load("piper.phonemize_espeak").EspeakPhonemizer(espeak_data())
        onnxruntime, folder = libraries.load("onnxruntime"), models.require(NAME)
        try:
            self._ids = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
            self._styles = [
                np.fromfile(folder / f"{speaker}.bin", np.float32).reshape(-1, 1, _STYLE_SIZE)
                for speaker in cast.speakers
            ]
            self._session: Any = open_session(onnxruntime, folder / "model.onnx")
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise models.damaged(folder, NAME) from error

    def render(self, text: str, words_per_minute: float, speaker: int = 0) -> tuple[Sound, float]:
        speed = float(np.clip(words_per_minute / self._cast.pace, *_SPEEDS))
        return self.say(text, speed, speaker), speed * self._cast.pace

    def say(self, text: str, speed: float = 1.0, speaker: int = 0) -> Sound:
        try:
            ids = [self._ids[each] for each in self.phonemes(text, speaker) if each in self._ids]
            parts = [
                self._infer(ids[start : start + _MOST_PHONEMES], speed, speaker)
                for start in range(0, len(ids), _MOST_PHONEMES)
            ]
        except Exception as error:
            raise SpeechError("models.voices.natural_failed") from error
        return Sound(np.concatenate([np.zeros(0, np.float32), *parts]), _RATE)

    def phonemes(self, text: str, speaker: int = 0) -> str:
        is_british = self._cast.speakers[speaker].startswith("b")
        accent = "en" if is_british else self._cast.accent
        sentences = self._phonemizer.phonemize(accent, text)
        return respelled(" ".join(map("".join, sentences)), accent)

    def close(self) -> None:
        del self._session
        give_back_memory()

    def _infer(self, ids: list[int], speed: float, speaker: int) -> Samples:
        inputs = {
            "input_ids": np.array([[0, *ids, 0]], np.int64),
            "style": self._styles[speaker][len(ids)],  # A speaker has a style for each length.
            "speed": np.array([speed], np.float32),
        }
        return np.array(self._session.run(None, inputs)[0]).ravel()
