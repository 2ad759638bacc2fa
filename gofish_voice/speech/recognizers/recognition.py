"""What every recognizer is handed and hands back.

A recognizer does not decide anything. It is told what is likely to be said, and returns rival
wordings with scores, so that its caller, who knows what the words mean, can tell a doubt that
matters ("fives" or "nines") from one that does not ("got any" or "have any").
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from .orthography import Orthography

RATE = 16_000
FRAME_SECONDS = 0.02
SLOT = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Vocabulary:
    """What is likely to be said.

    `phrases` are templates such as "{name}, do you have any {things}?", and `slots` maps each
    slot's name to its alternatives. With `open_ended`, words outside the vocabulary are just as
    welcome, as when a person gives their name. `pieces` make up many more sentences than could be
    listed: one template from each stage, joined in order. `awaited` are the words most likely to
    be said on their own.
    """

    orthography: Orthography
    phrases: Sequence[str]
    slots: Mapping[str, Sequence[str]] = field(default_factory=dict)
    open_ended: bool = False
    pieces: Sequence[Sequence[str]] = ()
    awaited: Sequence[str] = ()


@dataclass(frozen=True)
class Hypothesis:
    """One wording of what was said. Empty text stands for "none of these".

    `score` is a log-likelihood in nats, and only differences within one utterance count: a lead
    of 3 means twenty times as likely. An unclear word may be heard again in other ways, and
    `again` then holds its score in each.
    """

    text: str
    score: float
    again: tuple[float, ...] = ()


@dataclass(frozen=True, eq=False)
class Recognition:
    """All that a recognizer made of an utterance.

    `hypotheses` come best first, and there are none for silence. `transcript` is what it would
    write with no vocabulary, and `no_speech` its probability that nobody spoke. `frames` describe
    the sound, one row for each `FRAME_SECONDS`, and `loudness` is each row's power.
    """

    hypotheses: Sequence[Hypothesis] = ()
    transcript: str = ""
    no_speech: float = 0.0
    frames: NDArray[np.float32] = field(default_factory=lambda: np.zeros((0, 0), np.float32))
    loudness: NDArray[np.float32] = field(default_factory=lambda: np.zeros(0, np.float32))


#: Whether the speaker has gone on meanwhile, so that a result can no longer be final.
Outrun = Callable[[], bool]


def never() -> bool:
    return False


class Decoding(Protocol):
    """One utterance, which a streaming recognizer decodes while it is still being said."""

    def feed(self, samples: NDArray[np.float32]) -> None:
        """Add the next mono samples, at `RATE` and in -1..1."""

    def result(self, outrun: Outrun = never) -> Recognition:
        """Of all that was fed. More may be fed afterwards, since a pause is not always the end.

        Once `outrun`, a rough result will do: the next should not have to wait.
        """


class Recognizer(Protocol):
    """A loaded model. Use it from one thread at a time."""

    @property
    def frames_by(self) -> str:
        """Names what makes its frames. Only frames of one maker can be compared."""

    def start(self, vocabulary: Vocabulary) -> Decoding:
        """Begin an utterance."""

    def describe(self, samples: NDArray[np.float32]) -> Recognition:
        """Only the frames and their loudness, which take no decoding."""


def loudness_of(samples: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each frame's power, with the highs lifted so that hum counts for less and an "s" for more."""
    size = int(RATE * FRAME_SECONDS)
    lifted = samples - 0.9 * np.roll(samples, 1)
    power: NDArray[np.float32] = lifted[: len(lifted) // size * size].reshape(-1, size).var(axis=1)
    return power
