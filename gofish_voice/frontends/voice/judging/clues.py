"""What the table knows beside the sound, and how that shifts the odds.

The numbers here are assumptions about play, of which there are no recordings to fit them to.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ....dialogue import AskFor, Intent
from ....engine import Rank
from ....storage.voice_prints import Take
from .evidence import gist

# Other talk is twice as likely for each of these since the prompt, up to a limit.
_DOUBLING_SECONDS = 30.0
_MOST_DOUBLINGS = 2
# A second try at a meaning that the first was sure of counts this many times over. It is low,
# since one voice in one room is apt to be misheard the same way twice.
_TRIED_BEFORE = 4.0
_REFUSED = 0.02  # Not nothing: the "no" may have been a slip, or misheard.
_NOT_HELD = 0.07  # About one ask in ten is for one of the eight or so ranks that a child lacks.


class Chance(NamedTuple):
    text: str
    intent: Intent
    probability: float


@dataclass(frozen=True)
class Clues:
    """`held` is None if the hand is not to be used. `earlier` are the odds of a try that came to
    nothing. `takes` are the speaker's voice print, by word; `take` is this sound in the same form,
    and `matches` are the probabilities that it is each of those words.
    """

    seconds_since_prompt: float = 0.0
    held: frozenset[Rank] | None = None
    earlier: Sequence[Chance] = ()
    refused: frozenset[Intent] = frozenset()
    takes: Mapping[str, Sequence[Take]] = field(default_factory=dict)
    take: Take | None = None
    matches: Mapping[str, float] = field(default_factory=dict)


NO_CLUES = Clues()


def with_public_clues(chances: Sequence[Chance], clues: Clues) -> list[Chance]:
    """Best first."""
    refused = set(map(gist, clues.refused))
    earlier = {gist(each.intent): each.probability for each in clues.earlier}
    left = max(1 - sum(earlier.pop(intent, 0) for intent in refused), 1e-6)

    def weight(intent: Intent) -> float:
        tried = min(earlier.get(intent, 0) / left, 1)
        return _REFUSED if intent in refused else 1 + (_TRIED_BEFORE - 1) * tried

    weighed = [each.probability * weight(gist(each.intent)) for each in chances]
    doublings = min(max(clues.seconds_since_prompt, 0) / _DOUBLING_SECONDS, _MOST_DOUBLINGS)
    total = sum(weighed) + for_nobody(chances) * 2**doublings
    shifted = (c._replace(probability=w / total) for c, w in zip(chances, weighed, strict=True))
    return sorted(shifted, key=lambda each: -each.probability)


def for_nobody(chances: Sequence[Chance]) -> float:
    """The probability that it was not meant for the game."""
    return max(1 - sum(each.probability for each in chances), 0)


def likeliest_ask(chances: Sequence[Chance], held: frozenset[Rank]) -> tuple[str, AskFor]:
    asks = [
        (probability * (1 if intent.rank in held else _NOT_HELD), text, intent)
        for text, intent, probability in chances
        if isinstance(intent, AskFor) and intent.rank
    ]
    return max(asks, key=lambda each: each[0])[1:]
