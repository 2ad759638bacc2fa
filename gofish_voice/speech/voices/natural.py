"""Piper's neural voices, run in this process with ONNX Runtime kept quiet, small and idle."""

import ctypes
import json
import logging
import os
import sys
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from .. import libraries, models
from ..audio.waveform import Samples, Sound
from ..errors import SpeechError


class _Profile(NamedTuple):
    is_deep: bool
    #: Words a minute at each of LENGTH_SCALES. `benchmarks/voices.py --calibrate` measures them.
    paces: tuple[float, ...]


#: Piper slurs below the first and drawls above the last, and is far from linear between them.
LENGTH_SCALES = (0.7, 0.85, 1.0, 1.25, 1.6)
_PROFILES = {
    "ljspeech": _Profile(False, (230, 200, 178, 150, 121)),
    "john": _Profile(True, (216, 191, 170, 141, 116)),
    "cori": _Profile(False, (265, 229, 205, 176, 146)),
}
_MOST_PHONEMES = 200


class PiperEngine:
    speakers = 1

    def __init__(self, name: str) -> None:
        self.is_deep, self._paces = _PROFILES[name]
        onnxruntime, piper = libraries.load("onnxruntime"), libraries.load("piper")
        logging.getLogger("piper").setLevel(logging.ERROR)
        folder, espeak = models.require(name), espeak_data()
        try:
            weights = next(folder.glob("*.onnx"))
            config = json.loads(weights.with_suffix(".onnx.json").read_bytes())
            self._piper = piper.PiperVoice(
                open_session(onnxruntime, weights), piper.PiperConfig.from_dict(config), espeak
            )
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise models.damaged(folder, name) from error
        self._run_options = onnxruntime.RunOptions()
        # Otherwise the memory of the longest sentence so far is held for good.
        self._run_options.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")
        self.say("Hi.", 1.0)  # Loads the dictionary now, so the first real line is not late.

    def render(self, text: str, words_per_minute: float, speaker: int = 0) -> tuple[Sound, float]:
        pace = min(max(words_per_minute, self._paces[-1]), self._paces[0])
        length_scale = np.interp(1 / pace, 1 / np.array(self._paces), LENGTH_SCALES)
        return self.say(text, float(length_scale)), pace

    def say(self, text: str, length_scale: float) -> Sound:
        try:
            # Digits and foreign letters are spelt out, so a short text can still be long.
            parts = [
                self._infer(sentence[start : start + _MOST_PHONEMES], length_scale)
                for sentence in self._piper.phonemize(text)
                for start in range(0, len(sentence), _MOST_PHONEMES)
            ]
        except Exception as error:
            raise SpeechError("models.voices.natural_failed") from error
        give_back_memory()
        samples = np.concatenate([np.zeros(0, np.float32), *parts])
        return Sound(samples, self._piper.config.sample_rate)

    def close(self) -> None:
        del self._piper
        give_back_memory()

    def _infer(self, phonemes: list[str], length_scale: float) -> Samples:
        config, ids = self._piper.config, self._piper.phonemes_to_ids(phonemes)
        scales = [config.noise_scale, length_scale, config.noise_w_scale]
        inputs = {
            "input": np.array([ids], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": np.array(scales, np.float32),
        }
        # A copy, as the result lies in the arena and would keep it from shrinking.
        return np.array(self._piper.session.run(None, inputs, self._run_options)[0]).ravel()


def espeak_data() -> str:
    """eSpeak ends the whole process if it cannot open this folder."""
    return libraries.openable(libraries.load("piper.phonemize_espeak").ESPEAK_DATA_DIR)


def give_back_memory() -> None:
    """Unless asked, glibc keeps some 80 MB of what ONNX Runtime has freed."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def open_session(onnxruntime: Any, weights: Path) -> Any:
    onnxruntime.disable_telemetry_events()
    onnxruntime.set_default_logger_severity(4)
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.enable_mem_pattern = False  # Every sentence has another shape.
    options.intra_op_num_threads = min(os.cpu_count() or 1, 2)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(
        str(weights), options, providers=["CPUExecutionProvider"], enable_fallback=False
    )
