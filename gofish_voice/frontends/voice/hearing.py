"""A recognizer joined to the dialogue's grammar: samples in, a verdict out.

Play, `gofish hear` and the benchmark all come through here.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from ...dialogue import Context
from ...speech import models
from ...speech.audio.waveform import Samples
from ...speech.errors import SpeechError
from ...speech.recognizers.false_starts import without_false_starts
from ...speech.recognizers.recognition import Outrun, Recognition, Recognizer, never
from ...storage.voice_prints import Take
from .judging import NO_CLUES, Calibration, Clues, Heard, judge
from .judging.takes import take_of
from .recognizers import RECOGNIZERS, choose_recognizer
from .vocabulary import vocabulary

__all__ = ["Heard", "Interpretation", "Interpreter", "choose_recognizer", "open_interpreter"]


class Interpreter:
    """Use it from one thread at a time. Samples are mono, at 16 kHz."""

    def __init__(self, recognizer: Recognizer, calibration: Calibration) -> None:
        self.recognizer, self.calibration = recognizer, calibration

    def start(self, context: Context, clues: Clues = NO_CLUES) -> "Interpretation":
        return Interpretation(self, context, clues)

    def hear(self, samples: Samples, context: Context, clues: Clues = NO_CLUES) -> Heard:
        interpretation = self.start(context, clues)
        interpretation.feed(samples)
        return interpretation.heard()

    def take(self, samples: Samples) -> Take | None:
        """For a voice print. None unless it could be one word."""
        return take_of(self.recognizer.describe(samples), self.calibration.frames_by)


class Interpretation:
    """One utterance, fed as it arrives. `heard` may be asked at each pause."""

    def __init__(self, interpreter: Interpreter, context: Context, clues: Clues) -> None:
        self._interpreter, self._context, self._clues = interpreter, context, clues
        self._vocabulary = vocabulary(context)
        self._decoding = interpreter.recognizer.start(self._vocabulary)
        self._fed = [np.zeros(0, np.float32)]

    def feed(self, samples: Samples) -> None:
        self._fed.append(samples)
        self._decoding.feed(samples)

    def heard(self, outrun: Outrun = never) -> Heard:
        return best_verdict(
            self._versions(outrun), self._context, self._interpreter.calibration, self._clues
        )

    def _versions(self, outrun: Outrun) -> Iterator[Recognition]:
        """The sound as it is, and then without its stutter, if it has one."""
        yield self._decoding.result(outrun)
        if not outrun() and (fluent := without_false_starts(np.concatenate(self._fed))) is not None:
            decoding = self._interpreter.recognizer.start(self._vocabulary)
            decoding.feed(fluent)
            yield decoding.result(outrun)


def best_verdict(
    versions: Iterable[Recognition], context: Context, calibration: Calibration, clues: Clues
) -> Heard:
    """The first that is sure, so that clear speech is heard only once; or else the likeliest."""
    verdicts = []
    for version in versions:
        verdicts.append(heard := judge(version, context, calibration, clues))
        if heard.sure:
            return heard
    return max(verdicts, key=lambda each: each.chances[0].probability if each.intent else 0)


def open_interpreter(
    recognizer: str | None, model: Path | None, threads: int | None = None
) -> Interpreter:
    """Load a recognizer, from `model` or from among the downloads. Downloads nothing."""
    kind = RECOGNIZERS[choose_recognizer(recognizer, model)]
    if model is None:
        model = models.find(kind.name) or models.require(kind.name)
    elif not model.is_dir():
        raise SpeechError("hearing.faults.no_folder", folder=model)
    loaded = kind.load(model, threads)
    return Interpreter(loaded, Calibration.load(kind.calibration, loaded.frames_by))
