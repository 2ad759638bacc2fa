"""What the game says, as data: front ends deliver lines and never decide what is secret."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum

from ..engine import Ask, Event


class Priority(IntEnum):
    """How much a line matters when there is no time to say everything."""

    ASIDE = 0
    NEWS = 1
    PROMPT = 2
    OWN_CARDS = 3


@dataclass(frozen=True, slots=True)
class Line:
    """One or two sentences for `audience`: a seat, or None for everyone.

    `speaker` is the computer player who says it, or None for the narrator, and `character`
    numbers that voice (0 is the narrator's). `brief` is the shortest wording. `sound` names an
    effect to play first. `event` is what the line tells of. `clears` asks a shared screen to wipe
    itself first, because the hand on it belongs to someone who is giving up the machine.

    `key` and `slots` made its wording, and `about` is an ask that it suggests. Where seats have
    settings of their own, `reader` says whose telling of the reply it belongs to.
    """

    text: str
    audience: int | None = None
    speaker: str | None = None
    brief: str = ""
    sound: str | None = None
    priority: Priority = Priority.NEWS
    character: int = 0
    event: Event | None = None
    clears: bool = False
    key: str = ""
    about: Ask | None = None
    reader: str | None = None
    slots: Mapping[str, object] = field(default_factory=dict, compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.speaker}: {self.text}" if self.speaker else self.text
