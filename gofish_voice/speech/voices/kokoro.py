"""Kokoro: one model with many speakers in several languages, which kokoro.toml lists."""

import json
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .. import models
from .natural import NaturalVoice, phonemize

NAME = "kokoro"
_STYLE_SIZE = 256
_FACTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
CASTS = _FACTS["casts"]


class KokoroVoice(NaturalVoice):
    name = NAME
    sample_rate = 24_000
    length_scales = (1 / 1.3, 1 / 0.75)

    def __init__(self, language: str) -> None:
        cast, folder = CASTS[language], models.require(NAME)
        self._accents = list(cast["speakers"].values())
        self.speakers = len(self._accents)
        self.paces = [cast["pace"] / scale for scale in self.length_scales]
        with models.loading(folder, NAME):
            self._ids = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
            self._styles = [
                np.fromfile(folder / f"{speaker}.bin", np.float32).reshape(-1, 1, _STYLE_SIZE)
                for speaker in cast["speakers"]
            ]
            self._load(folder / "model.onnx")

    def _phonemes(self, text: str, speaker: int) -> list[list[str]]:
        accent = self._accents[speaker]
        spelling = respelled(" ".join(map("".join, phonemize(text, accent))), accent)
        return [[phoneme for phoneme in spelling if phoneme in self._ids]]

    def _inputs(self, phonemes: Sequence[str], length_scale: float, speaker: int) -> dict[str, Any]:
        ids = [self._ids[phoneme] for phoneme in phonemes]
        return {
            "input_ids": np.array([[0, *ids, 0]], np.int64),
            "style": self._styles[speaker][len(ids)],  # A speaker has a style for each length.
            "speed": np.array([1 / length_scale], np.float32),
        }


def respelled(phonemes: str, accent: str) -> str:
    """eSpeak's phonemes, in the symbols that Kokoro was trained on."""
    spellings = _FACTS["spellings"][accent]
    longest_first = "|".join(sorted(spellings, key=len, reverse=True))
    return re.sub(longest_first, lambda found: spellings[found[0]], phonemes)
