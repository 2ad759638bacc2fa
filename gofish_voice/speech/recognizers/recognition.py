"""What every recognizer is handed and hands back.

A recognizer does not decide anything. It is told what is likely to be said, and returns rival
wordings with scores, so that its caller, who knows what the words mean, can tell a doubt that
matters ("fives" or "nines") from one that does not ("got any" or "have any").
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
SLOT = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Vocabulary:
    """What is likely to be said.

    `phrases` are templates such as "{name}, do you have any {things}?", and `slots` maps each
    slot's name to its alternatives. With `open_ended`, words outside the vocabulary are just as
    welcome, as when a person gives their name. `pieces` make up many more sentences than could be
    listed: one template from each stage, joined in order.
    """

    phrases: Sequence[str]
    slots: Mapping[str, Sequence[str]] = field(default_factory=dict)
    open_ended: bool = False
    pieces: Sequence[Sequence[str]] = ()


@dataclass(frozen=True)
class Hypothesis:
    """One wording of what was said. Empty text stands for "none of these".

    `score` is a log-likelihood in nats, and only differences within one utterance count: a lead
    of 3 means twenty times as likely. A lone hypothesis has no rival, and so is certain.
    """

    text: str
    score: float


class Stream(Protocol):
    """One utterance, which a streaming recognizer decodes while it is still being said."""

    def feed(self, samples: NDArray[np.float32]) -> None:
        """Add the next mono samples, at `RATE` and in -1..1."""

    def hypotheses(self) -> list[Hypothesis]:
        """Rival wordings of all that was fed, best first; none if there was no speech.

        More may be fed afterwards, since a pause is not always the end.
        """


class Recognizer(Protocol):
    """A loaded model. Use it from one thread at a time."""

    def start(self, vocabulary: Vocabulary) -> Stream:
        """Begin an utterance."""
