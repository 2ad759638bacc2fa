"""A frozen picture of the table for one viewer. It holds nothing that the viewer may not know."""

from dataclasses import dataclass
from enum import Enum, StrEnum

from ..engine import Card, Rank, Suit
from ..language import Deck, Language
from ..settings import Plan, Settings
from .understanding import Context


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


@dataclass(frozen=True, slots=True)
class Group:
    """The cards of one rank in a hand."""

    rank: Rank
    cards: tuple[Card, ...]
    label: str  # "two sevens"
    plural: str  # "sevens"


@dataclass(frozen=True, slots=True)
class Choice:
    """A likely reply. Submitting `phrase` as typed text makes it."""

    label: str
    phrase: str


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
    choices: tuple[Choice, ...]
    seats: tuple[SeatScene, ...]
    pond: int
    turn: int | None
    seat: int | None
    hand: tuple[Group, ...]
    targets: tuple[int, ...]
    rank_names: tuple[tuple[Rank, str], ...]
    suit_names: tuple[tuple[Suit, str], ...]
    secret: bool
    headphones: bool
    asleep: bool
    rate: int  # Words a minute, slowed for young children.
    likely: tuple[str, ...]

    @property
    def language(self) -> Language:
        return self.context.language

    @property
    def deck(self) -> Deck:
        return self.context.deck
