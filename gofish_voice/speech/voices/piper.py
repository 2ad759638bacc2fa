"""Piper's voices: a small model for each speaker."""

import json
import logging
from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import libraries, models
from .natural import NaturalVoice, phonemize


class PiperVoice(NaturalVoice):
    length_scales = (0.7, 0.85, 1.0, 1.25, 1.6)

    def __init__(self, model: models.Model) -> None:
        self.name, self.is_deep, self.paces = model.name, model.is_deep, model.paces
        logging.getLogger("piper").setLevel(logging.ERROR)
        self._piper, folder = libraries.load("piper"), models.require(self.name)
        with models.loading(folder, self.name):
            weights = next(folder.glob("*.onnx"))
            config = json.loads(weights.with_suffix(".onnx.json").read_bytes())
            self._config = self._piper.PiperConfig.from_dict(config)
            self._load(weights)
        self.sample_rate = self._config.sample_rate
        # Otherwise the memory of the longest sentence so far is held for good.
        self._run_options.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")
        self.say("Hi.")  # Loads the dictionary now, so the first real line is not late.

    def _phonemes(self, text: str, speaker: int) -> list[list[str]]:
        return phonemize(text, self._config.espeak_voice)

    def _inputs(self, phonemes: Sequence[str], length_scale: float, speaker: int) -> dict[str, Any]:
        config = self._config
        ids = self._piper.phoneme_ids.phonemes_to_ids(phonemes, config.phoneme_id_map)
        scales = [config.noise_scale, length_scale, config.noise_w_scale]
        return {
            "input": np.array([ids], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": np.array(scales, np.float32),
        }
