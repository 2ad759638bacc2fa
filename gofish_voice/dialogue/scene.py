"""A frozen picture of the table for one viewer. It holds nothing that the viewer may not know."""

from dataclasses import dataclass
from enum import Enum, StrEnum

from ..engine import Ask, Card, Rank
from ..language import Deck, Language
from ..plan import Plan
from ..settings import Settings
from .intents import Attendance, Intent
from .understanding import Context
from .waiting import WordToSay


class Place(Enum):
    """Viewers that are not one seat's own device."""

    MACHINE = "machine"  # The shared keyboard, screen and loudspeaker.
    PUBLIC = "public"  # A display that shows no hand.


Viewer = int | Place


class Phase(StrEnum):
    SETUP = "setup"
    PLAYING = "playing"
    COVERED = "covered"
    PAUSED = "paused"
    OVER = "over"
    RESTING = "resting"  # Nobody wants another game for now, but the table stays open.
    CLOSED = "closed"


@dataclass(frozen=True, slots=True)
class SeatScene:
    name: str
    level: str | None
    cards: int
    books: tuple[Rank, ...]
    score: int
    summary: str  # "Sam has five cards and one book."
    won: bool
    owner: str  # Whose books they are: another name than `name` while a computer stands in.
    away: tuple[str, ...]  # Those of its people who have left.
    empty: bool  # Its cards went into the pond, and nobody plays it.


@dataclass(frozen=True, slots=True)
class Group:
    """The cards of one rank in a hand."""

    rank: Rank
    cards: tuple[Card, ...]
    label: str  # "two sevens"
    plural: str  # "sevens"


@dataclass(frozen=True, slots=True)
class Choice:
    """A likely reply. Submitting `intent`, or `phrase` as typed text, makes it."""

    label: str
    phrase: str
    intent: Intent


@dataclass(frozen=True, slots=True)
class Scene:
    """`hand` is that of `seat`, and is empty for a viewer who may see none.

    `moment` changes whenever the table waits for something new. `targets` are the seats that
    the viewer may ask now, and is empty when it is not theirs to ask. `secret` is true when
    lines with an audience must be kept from the room. `likely` holds the lines that may well
    open the next reply, for a voice to prepare.
    """

    phase: Phase
    moment: int
    settings: Settings
    plan: Plan
    context: Context
    prompt: str
    prompt_id: str  # Names that question, for a reply to send back.
    choices: tuple[Choice, ...]
    seats: tuple[SeatScene, ...]
    pond: int
    turn: int | None
    seat: int | None
    hand: tuple[Group, ...]
    targets: tuple[int, ...]
    secret: bool
    hidden_seats: frozenset[int]  # Their lines are never shown, and others' are never spoken.
    headphones: bool
    asleep: bool
    rate: int  # Words a minute, slowed for young children.
    likely: tuple[str, ...]
    key: str | int | None  # Names the game, as its save does.
    waiting_for: int | None  # The seat that must ask, answer or take the screen.
    question: tuple[int, Ask] | None  # Who asks what, while a person has yet to answer.
    offers: tuple[Attendance, ...]  # Who could skip, leave or join now. A newcomer has no name.
    free_take_back: bool  # An ask made now could be taken back with nobody's consent.
    learning: WordToSay | None  # The first of its words is about to be said, for a voice print.
    word_counts: tuple[tuple[str, str, int], ...]  # After a game: who, which word, how often.
    scanning: bool  # Any key or tap is the switch, and sends a SwitchPress.
    scan: Choice | None  # What the switch would pick now.
    scan_id: int  # Names that offer, and is 0 while there is none.
    scan_stopped: bool  # The switch stopped the scanning, and a press would start it again.

    def shows(self, audience: int | None) -> bool:
        return audience not in self.hidden_seats

    def speaks(self, audience: int | None) -> bool:
        return audience is None or not self.hidden_seats or audience in self.hidden_seats

    @property
    def language(self) -> Language:
        return self.context.language

    @property
    def deck(self) -> Deck:
        return self.context.deck
