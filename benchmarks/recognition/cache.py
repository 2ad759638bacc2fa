"""Runs a recognizer over clips, and keeps each result: judging is quick, and hearing is not."""

import argparse
import hashlib
import pickle
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

from threadpoolctl import threadpool_limits

from gofish_voice.frontends.voice.hearing import recognitions
from gofish_voice.frontends.voice.vocabulary import vocabulary
from gofish_voice.speech import models
from gofish_voice.speech.models import RECOGNIZERS, open_recognizer

from .rows import context_of
from .split import Part


def options(description):
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("voices", type=Path)
    parser.add_argument("--recognizer", choices=RECOGNIZERS, default="parakeet")
    parser.add_argument("--model", type=Path, help="a model folder in place of the download")
    kept = Path(tempfile.gettempdir(), "gofish-recognition")
    parser.add_argument("--cache", type=Path, default=kept, help="for speech and results")
    return parser


@dataclass(frozen=True)
class Results:
    """Empty `folder`/`recognizer` after changing the recognizer or its vocabulary."""

    part: Part
    folder: Path
    recognizer: str
    model: Path | None = None

    def recognitions(self, clips):
        """For each clip, one of the sound as it is, and another if it has false starts to cut."""
        return self._each(_recognize, clips)

    def frames(self, clips):
        return self._each(_describe, clips)

    def samples(self, clip):
        (self.folder / "speech").mkdir(parents=True, exist_ok=True)
        return clip.samples(self.part, self.folder / "speech")

    def _each(self, work, clips):
        if missing := [clip for clip in clips if not self._path(work, clip).exists()]:
            with ProcessPoolExecutor(2, get_context("spawn")) as pool:
                list(pool.map(partial(self._keep, work), missing))
        return [pickle.loads(self._path(work, clip).read_bytes()) for clip in clips]

    def _keep(self, work, clip):
        path = self._path(work, clip)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            pickle.dumps(work(load(self.recognizer, self.model), self.samples(clip), clip.case))
        )

    def _path(self, work, clip):
        name = hashlib.sha256(f"{work.__name__} {clip.key}".encode()).hexdigest()[:24]
        return self.folder / self.recognizer / name


@cache
def load(name, model=None):
    threadpool_limits(1)
    return open_recognizer(name, model or models.fetch(name), 1)


def _recognize(recognizer, samples, case):
    return list(map(_smaller, recognitions(recognizer, samples, vocabulary(context_of(case)))))


def _describe(recognizer, samples, case):
    return _smaller(recognizer.describe(samples))


def _smaller(recognition):
    return replace(recognition, frames=recognition.frames.astype("float16"))
