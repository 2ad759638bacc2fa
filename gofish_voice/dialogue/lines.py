"""A beat in one listener's words. Front ends deliver lines, and never decide what is secret."""

from dataclasses import dataclass, field

from ..engine import Ask, Event
from .beats import Priority
from .scene import Scene


@dataclass(frozen=True, slots=True)
class Line:
    """One or two sentences for `audience`: a seat, or None for everyone.

    `speaker` is the computer player who says it, or None for the narrator, and `character`
    numbers that voice (0 is the narrator's). `brief` is the shortest wording. `sound` names an
    effect to play first. `event` is what the line tells of. `clears` asks a shared screen to wipe
    itself first, because the hand on it belongs to someone who is giving up the machine.

    `key` names its wording, and `about` is an ask that it puts or suggests. `scene` is the table
    as it stood at this line, as the viewer that it was worded for may see it.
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
    scene: Scene | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.speaker}: {self.text}" if self.speaker else self.text
