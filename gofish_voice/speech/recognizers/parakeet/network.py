"""Runs Parakeet's three graphs, which graphs.toml describes.

Parakeet guesses the language from the sound, and takes most short phrases for English. So each
language has a *leaning*: a vector that is added before each of the encoder's upper layers.
benchmarks/recognition/leanings.py fits them.
"""

import json
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from safetensors.numpy import load_file

from ...libraries import onnx_session
from ..recognition import Array
from ..spectra import mel_filters

FRAME = 1280  # samples
LEANINGS = Path(__file__).with_name("leanings.safetensors")
LAYERS, WIDTH, HEADS = 24, 1024, 8
LOWER_LAYERS = 12  # Half way up, frames still tell of sounds more than of spelling.
FARTHEST = 127  # Frames that are further apart than this, ten seconds, count as this far.
_KERNEL = 9
_STATE = 4 * 640
_HOP, _WINDOW, _FFT, _BANDS = 160, 400, 512, 128


class Network:
    def __init__(self, folder: Path, threads: int) -> None:
        #: The pieces of text. The number after the last is the blank, which writes nothing.
        self.pieces: list[str] = json.loads((folder / "pieces.json").read_bytes())
        self.blank = len(self.pieces)
        self.first_state = np.zeros(_STATE, np.float32)
        self._encoder = onnx_session(folder / "encoder.onnx", threads)
        # Their steps are too short to be worth sharing out.
        self._predictor = onnx_session(folder / "predictor.onnx", 1)
        self._joint = onnx_session(folder / "joint.onnx", 1)
        self._leanings = load_file(LEANINGS)
        self.encode(np.zeros(FRAME, np.float32))  # The first pass is slow, and shows any damage.

    def encode(self, samples: Array, language: str = "") -> list[Array]:
        """For each frame, what the joint needs, and a description of its sound."""
        mel = _log_mel(samples)
        frames = np.arange(-(-len(mel) * _HOP // FRAME))
        distances = (frames[:, None] - frames).clip(-FARTHEST, FARTHEST) + FARTHEST
        nearby = frames[:, None] + np.arange(_KERNEL) - _KERNEL // 2
        leaning = self._leanings.get(language, np.zeros((LAYERS - LOWER_LAYERS, WIDTH)))
        inputs = {
            "leaning": leaning.astype(np.float32),
            "mel": mel[None, None],
            "distances": np.tile(distances, (HEADS, 1, 1)).astype(np.int64),
            # Beyond either end is one more frame, of zeros.
            "neighbours": nearby.clip(-1, len(frames)).astype(np.int64),
        }
        return list(self._encoder.run(None, inputs))

    def predict(self, pieces: list[int], states: list[Array]) -> list[Array]:
        """After each piece is written in its state: the predictions, and the new states."""
        inputs = {"pieces": np.array(pieces, np.int64), "states": np.array(states)}
        return list(self._predictor.run(None, inputs))

    def join(self, sound: Array, predictions: list[Array], bars: Array) -> list[Array]:
        """For each prediction, the log-probability of each piece, and of moving 0 to 4 frames."""
        return list(self._joint.run(None, {"sums": sound + np.array(predictions), "bars": bars}))


def _log_mel(samples: Array) -> Array:
    """Each band is normalized over the utterance, as it was in training."""
    lifted = np.append(samples[:1], samples[1:] - 0.97 * samples[:-1])
    windows = sliding_window_view(np.pad(lifted, _WINDOW // 2), _WINDOW)[::_HOP][:-1]
    power = np.abs(np.fft.rfft(windows * np.hanning(_WINDOW), _FFT)) ** 2
    # Not a matrix product, which would wake BLAS's threads just as the encoder wants the cores.
    logs = np.log(np.einsum("bf,tf->tb", mel_filters(_BANDS, _FFT), power) + 2**-24)
    return np.asarray((logs - logs.mean(axis=0)) / (logs.std(axis=0, ddof=1) + 1e-5), np.float32)
