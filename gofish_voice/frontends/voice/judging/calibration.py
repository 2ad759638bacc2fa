"""A recognizer's fitted weights. benchmarks/recognition_fit.py writes their files."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import exp, log
from pathlib import Path

import numpy as np

from ....dialogue import Context
from ....speech.recognizers.recognition import Recognition
from .classifier import Classifier
from .evidence import Classified
from .takes import take_of

Weights = Mapping[str, float]

# The classifier of speech was fitted to even odds, and the judge to one noise in twenty sounds.
_ODDS_OF_NOISE = 1 / 19


@dataclass(frozen=True)
class Calibration:
    """`meanings` weigh the measures of a meaning, and `takes` those of a word in a voice print."""

    frames_by: str
    meanings: Weights
    takes: Weights
    classifiers: Sequence[Classifier] = ()

    @classmethod
    def load(cls, stem: Path, frames_by: str) -> "Calibration":
        """A classifier is of use only with the model whose frames it was fitted to."""
        data = json.loads(stem.with_suffix(".json").read_bytes())
        found = map(Classifier.load, sorted(stem.parent.glob(f"{stem.name}-*.safetensors")))
        return cls(
            frames_by,
            data["meanings"],
            data["takes"],
            [k for k in found if k.frames_by == frames_by],
        )

    def classify(self, recognition: Recognition, context: Context) -> Classified:
        found, deck = Classified(), {card.word for card in context.deck.cards}
        is_short = take_of(recognition, self.frames_by) is not None
        for each in self.classifiers if len(recognition.frames) else ():
            if not each.language:
                [speech] = each(recognition).values()
                against = log(1.001 - exp(speech)) - max(speech, -7)
                spoken = 1 / (1 + _ODDS_OF_NOISE * exp(against))
                found = found._replace(not_speech=against, spoken=spoken)
            elif is_short and each.language == context.language.code and deck <= set(each.words):
                scores = each(recognition)
                found = found._replace(words={word: scores[word] for word in deck})
        return found


def probabilities(weights: Weights, rivals: Sequence[Mapping[str, float]]) -> list[float]:
    """One for each rival, from its measures. What is left of 1 is for none of them."""
    logits = [sum(weights.get(name, 0) * x for name, x in each.items()) for each in rivals]
    return [float(each) for each in np.exp(logits - np.logaddexp.reduce([0.0, *logits]))]
