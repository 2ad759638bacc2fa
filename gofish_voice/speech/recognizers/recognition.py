"""What every recognizer is handed and hands back.

A recognizer decides nothing. It returns its best few transcripts with scores, so that its caller,
who knows what the words mean, can tell a doubt that matters ("fives" or "nines") from one that does
not ("got any" or "have any").
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Array = NDArray[np.float32]

RATE = 16_000
FRAME_SECONDS = 0.02
LONGEST_SECONDS = 30
_MOST_LONE_WORDS = 2


@dataclass(frozen=True)
class Vocabulary:
    """What a table tells a recognizer. Anything else may still be said, and is written as it was.

    `language` is a two-letter code, and `letters` are its alphabet in lower case. The search looks
    harder for `usual` words, and hardest for `favoured` ones, of which names have a capital. When
    only a word or two is said, `awaited` are scored outright.
    """

    language: str
    letters: str
    favoured: tuple[str, ...] = ()
    awaited: tuple[str, ...] = ()
    usual: frozenset[str] = frozenset()


class Hypothesis(NamedTuple):
    """One transcript, and its log-probability in nats. Empty text means that nobody spoke."""

    text: str
    score: float


@dataclass(frozen=True, eq=False)
class Recognition:
    """All that a recognizer made of an utterance. `hypotheses` come best first.

    `frames` describe the sound in even steps, and `loudness` is its power for each `FRAME_SECONDS`.
    `after_words` is how many seconds of it follow the last word, if the recognizer can tell.
    """

    hypotheses: Sequence[Hypothesis] = ()
    frames: Array = field(default_factory=lambda: np.zeros((0, 0), np.float32))
    loudness: Array = field(default_factory=lambda: np.zeros(0, np.float32))
    after_words: float | None = None

    @property
    def transcript(self) -> str:
        return self.hypotheses[0].text if self.hypotheses else ""


class Recognizer(Protocol):
    """A loaded model. Use it from one thread at a time. Samples are mono, at `RATE`, in -1..1."""

    @property
    def frames_by(self) -> str:
        """Names what makes its frames. Only frames of one maker can be compared."""

    def recognize(self, samples: Array, vocabulary: Vocabulary) -> Recognition:
        """No hypotheses for silence, or for more than `LONGEST_SECONDS` of sound."""

    def describe(self, samples: Array) -> Recognition:
        """Only the frames and the loudness, which take no decoding."""


def as_heard(text: str) -> str:
    """The text less what cannot be heard: capitals, accents and punctuation."""
    letters = unicodedata.normalize("NFD", text.casefold().replace("-", " "))
    return re.sub(r"[^\w ]", "", letters)


def is_lone(text: str) -> bool:
    """Whether a transcript is short enough to be one word, misheard."""
    return len(as_heard(text).split()) <= _MOST_LONE_WORDS


def pooled(
    hypotheses: Iterable[Hypothesis], combine: Callable[[float, float], float] = np.logaddexp
) -> list[Hypothesis]:
    """Best first, with transcripts that sound the same combined under the likeliest of them."""
    found: dict[str, Hypothesis] = {}
    for each in sorted(hypotheses, key=lambda each: -each.score):
        sound = " ".join(as_heard(each.text).split())
        same = found.get(sound)
        score = float(combine(same.score, each.score)) if same else each.score
        found[sound] = Hypothesis((same or each).text if sound else "", score)
    return sorted(found.values(), key=lambda each: -each.score)


def loudness_of(samples: Array) -> Array:
    """Each frame's power, with the highs lifted so that hum counts for less and an "s" for more."""
    size = int(RATE * FRAME_SECONDS)
    lifted = samples - 0.9 * np.roll(samples, 1)
    power: Array = lifted[: len(lifted) // size * size].reshape(-1, size).var(axis=1)
    return power


def loud_span(loudness: Array) -> slice:
    """From the first frame that stands out from the background to the last."""
    if not len(loudness):
        return slice(0, 0)
    # A click may be louder than the word, and is much shorter.
    loudness = np.median(sliding_window_view(np.pad(loudness, 2, "edge"), 5), axis=1)
    peak, floor = loudness.max(), np.percentile(loudness, 20)
    [loud] = np.nonzero(loudness >= np.clip(4 * floor, peak / 300, peak / 15))
    return slice(int(loud[0]), int(loud[-1]) + 1)
