"""A recognizer joined to the parser and the judge: samples in, a verdict out.

Play, pages, `gofish hear` and the benchmarks all come through here.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ...dialogue import Context, Expecting
from ...speech import models
from ...speech.audio.waveform import Samples
from ...speech.errors import SpeechError
from ...speech.recognizers.false_starts import without_false_starts
from ...speech.recognizers.recognition import Recognition, Recognizer, Vocabulary, as_heard, is_lone
from ...storage.voice_prints import Take
from .judging import NO_CLUES, Calibration, Clues, Heard, judge
from .judging.takes import Prints
from .vocabulary import vocabulary

_MOST_THREADS = 4


class Interpreter:
    """Use it from one thread at a time. Samples are mono, at 16 kHz."""

    def __init__(
        self, recognizer: Recognizer, calibration: Calibration, describer: Callable[[], Recognizer]
    ) -> None:
        self.recognizer, self.calibration, self._describer = recognizer, calibration, describer
        #: Told if voice prints cannot be used. Hearing goes on without them.
        self.on_fault: Callable[[SpeechError], None] = lambda _: None

    @cached_property
    def prints(self) -> Prints | None:
        """Loaded at the first need, since it may take a second model."""
        try:
            return Prints(self._describer())
        except SpeechError as fault:
            self.on_fault(fault)
            return None

    def hear(self, samples: Samples, context: Context, clues: Clues = NO_CLUES) -> Heard:
        needs_take = clues.takes or context.expecting == Expecting.TAKE
        if needs_take and self.prints and (take := self.take(samples)):
            clues = replace(clues, take=take, matches=self.prints.matches(take, clues.takes))
        found = recognitions(self.recognizer, samples, vocabulary(context))
        return best_verdict(found, context, self.calibration, clues)

    def take(self, samples: Samples) -> Take | None:
        """For a voice print. None unless it could be one word."""
        return self.prints.take(samples) if self.prints else None


def recognitions(
    recognizer: Recognizer, samples: Samples, words: Vocabulary
) -> Iterator[Recognition]:
    """Of the sound as it is, and then without its stutter, if it has one."""
    yield recognizer.recognize(samples, words)
    if (fluent := without_false_starts(samples)) is not None:
        yield recognizer.recognize(fluent, words)


def best_verdict(
    versions: Iterable[Recognition], context: Context, calibration: Calibration, clues: Clues
) -> Heard:
    """The first that is sure, so that clear speech is heard only once; or else the likeliest."""
    verdicts = []
    for version in versions:
        verdicts.append(heard := judge(version, context, calibration, clues))
        # Several different words are no stutter, though "two, three" may be cut like one.
        if heard.sure or not is_lone(" ".join(set(as_heard(version.transcript).split()))):
            break
    if heard.sure:
        return heard
    return max(verdicts, key=lambda each: each.chances[0].probability if each.intent else 0)


def open_interpreter(
    recognizer: str | None, model: Path | None, threads: int | None = None
) -> Interpreter:
    """Load a recognizer, from `model` or from among the downloads. Downloads nothing."""
    name = models.choose_recognizer(recognizer, model)
    if model and not model.is_dir():
        raise SpeechError("hearing.faults.no_folder", folder=model)
    threads = threads or min(os.cpu_count() or 1, _MOST_THREADS)
    loaded = models.open_recognizer(name, model or models.require(name), threads)

    def describer() -> Any:
        """Prints stay with Whisper, so that they hold when Parakeet comes or goes."""
        light = models.LIGHT_RECOGNIZER
        if name == models.BEST_RECOGNIZER:
            return models.open_recognizer(light, models.require(light), threads)
        return loaded

    return Interpreter(loaded, Calibration.load(name, loaded.frames_by), describer)
