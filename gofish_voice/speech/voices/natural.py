"""What Piper and Kokoro share: eSpeak's phonemes go into a network, and samples come out.

They run in this process, with ONNX Runtime kept quiet, small and idle.
"""

import ctypes
import os
import sys
import threading
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from .. import libraries
from ..audio.waveform import Samples, Sound
from ..errors import SpeechError
from .voice import Voice

_MOST_PHONEMES = 200
_espeak_in_use = threading.Lock()  # eSpeak has one accent at a time for the whole process.


class NaturalVoice(Voice):
    sample_rate: int
    #: How much the network may lengthen speech. It slurs below the first and drawls above the last.
    length_scales: Sequence[float]
    #: Words a minute at each of those. `benchmarks/voices.py --calibrate` measures them.
    paces: Sequence[float]

    @abstractmethod
    def _phonemes(self, text: str, speaker: int) -> Iterable[Sequence[str]]:
        """Each run of phonemes that the network should say in one breath."""

    @abstractmethod
    def _inputs(self, phonemes: Sequence[str], length_scale: float, speaker: int) -> dict[str, Any]:
        """What to give the network."""

    def say(self, text: str, length_scale: float = 1.0, speaker: int = 0) -> Sound:
        try:
            # Digits and foreign letters are spelt out, so a short text can still be long.
            parts = [
                self._run(self._inputs(run[start : start + _MOST_PHONEMES], length_scale, speaker))
                for run in self._phonemes(text, speaker)
                for start in range(0, len(run), _MOST_PHONEMES)
            ]
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise SpeechError("models.voices.natural_failed") from error
        _give_back_memory()
        return Sound(np.concatenate([np.zeros(0, np.float32), *parts]), self.sample_rate)

    def close(self) -> None:
        del self._session
        _give_back_memory()

    def _render(self, text: str, words_per_minute: float, speaker: int) -> tuple[Sound, float]:
        pace = min(max(words_per_minute, self.paces[-1]), self.paces[0])
        length_scale = np.interp(1 / pace, 1 / np.array(self.paces), self.length_scales)
        return self.say(text, float(length_scale), speaker), pace

    def _load(self, weights: Path) -> None:
        threads = min(os.cpu_count() or 1, 2)
        # Every sentence has another shape, so no pattern of memory is worth keeping.
        self._session = libraries.onnx_session(weights, threads, enable_mem_pattern=False)
        self._run_options = libraries.load("onnxruntime").RunOptions()
        with _espeak_in_use:
            _espeak()  # A voice that cannot speak should fail as it is opened.

    def _run(self, inputs: dict[str, Any]) -> Samples:
        # A copy, as the result lies in the arena and would keep it from shrinking.
        return np.array(self._session.run(None, inputs, self._run_options)[0]).ravel()


def phonemize(text: str, accent: str) -> list[list[str]]:
    """eSpeak's phonemes for each sentence."""
    with _espeak_in_use:
        return list(_espeak().phonemize(accent, text))


@cache
def _espeak() -> Any:
    """Only one for the process: started a second time, eSpeak gives nonsense or crashes."""
    library = libraries.load("piper.phonemize_espeak")
    # eSpeak ends the whole process if it cannot open this folder.
    return library.EspeakPhonemizer(libraries.openable(library.ESPEAK_DATA_DIR))


def _give_back_memory() -> None:
    """Unless asked, glibc keeps some 80 MB of what ONNX Runtime has freed."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
