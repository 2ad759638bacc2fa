"""A reply before it is put into words.

Flows run once for each input, and write beats: what to tell, to whom, and how the table stood.
Each listener's lines are made from those beats afterwards, so wording can never steer play.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum

from ..engine import Ask, Event
from ..message import Message
from ..plan import Plan
from ..saved import SavedGame


class Priority(IntEnum):
    """How much a line matters. The terminal highlights all but NEWS."""

    NEWS = 1
    PROMPT = 2
    OWN_CARDS = 3


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The table at one point in a reply. `attending` is the person whom play last turned to."""

    plan: Plan
    game: SavedGame | None
    attending: int | None


@dataclass(frozen=True, slots=True)
class Beat:
    """One thing to tell `audience`: a seat, or None for everyone. `Line` explains shared fields.

    A `message` that is a string is a front end's own sentence, and is passed on as it is.
    """

    message: Message | str
    audience: int | None = None
    by: int | None = None  # The computer's seat that says it, if the narrator does not.
    sound: str | None = None
    priority: Priority = Priority.NEWS
    event: Event | None = None
    about: Ask | None = None
    clears: bool = False
    variant: int = 0  # Picks among wordings that vary.
    unless: frozenset[str] = frozenset()  # Left out for these values of `detail` and `turns`.
    table: Snapshot | None = None  # None is the table as it stands now.
    before: Event | None = None  # The first event of that table that is still to be told.

    @property
    def key(self) -> str:
        return "" if isinstance(self.message, str) else self.message.key.removeprefix("wording.")


SILENCE = Beat("")


class Script:
    """One reply as it is written. Beats are only ever added."""

    def __init__(
        self, told: Mapping[tuple[str, int | None], int], table_now: Callable[[], Snapshot]
    ) -> None:
        self.beats: list[Beat] = []
        self.told = Counter(told)
        self._table_now = table_now

    def add(self, beat: Beat) -> None:
        if beat.message:
            self.beats.append(replace(beat, table=self._table_now()))

    def count(self, topic: str, audience: int | None = None) -> int:
        """How often a topic has come up, this time included.

        Counted per audience, so that what one seat is told never changes what the others hear.
        """
        self.told[topic, audience] += 1
        return self.told[topic, audience]
