"""What an input can mean, and who sent it."""

from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import ClassVar

from ..engine import Rank, Suit


class Origin(Enum):
    """Senders that are not one seat's own device."""

    ROOM = "room"  # The microphone: anyone in earshot, who may not be talking to the game.
    HOST = "host"  # The keys and the page of the computer that runs the game.


Sender = Origin | int


class Verb(StrEnum):
    """The values are the intents of `gofish hear --json`, and of the grammar file."""

    ASK = "ask"
    LINEUP = "lineup"
    CHANGE_RULES = "change-rules"
    CHANGE_SETTING = "change-setting"

    YES = "yes"
    NO = "no"
    GO_FISH = "go-fish"
    HAND_OVER = "hand-over"
    DONT_KNOW = "dont-know"
    CONTINUE = "continue"
    SKIP = "skip"
    SAME_PLAYERS = "same-players"

    HAND = "hand"
    BOOKS = "books"
    COUNTS = "counts"
    TURN = "turn"
    PLAYERS = "players"
    HISTORY = "history"
    EARLIER = "earlier"
    LATER = "later"
    HINT = "hint"
    RECORD = "record"
    REPEAT = "repeat"
    HELP = "help"
    MORE_HELP = "more-help"
    RULES = "rules"
    SETTINGS = "settings"

    UNDO = "undo"
    STOP = "stop"
    PAUSE = "pause"
    SLEEP = "sleep"
    WAKE = "wake"
    NEW_GAME = "new-game"
    RESUME = "resume"
    QUIT = "quit"
    CHANGE_PLAYERS = "change-players"
    ADD_COMPUTER = "add-computer"
    HARDER = "harder"
    EASIER = "easier"
    TEACH = "teach"

    HEADPHONES = "headphones"
    NO_HEADPHONES = "no-headphones"
    SLOWER = "slower"
    FASTER = "faster"
    LOUDER = "louder"
    QUIETER = "quieter"
    NEXT_VOICE = "next-voice"
    MORE_DETAIL = "more-detail"
    LESS_DETAIL = "less-detail"


@dataclass(frozen=True, slots=True)
class AskFor:
    """An ask, or as much of one as was said. `target` is a seat."""

    rank: Rank | None = None
    suit: Suit | None = None
    target: int | None = None
    sure: bool = True
    verb: ClassVar[Verb] = Verb.ASK


@dataclass(frozen=True, slots=True)
class Command:
    """A reply, a question or an order, with the rank or the seat that it is about."""

    verb: Verb
    rank: Rank | None = None
    target: int | None = None
    sure: bool = True


Changes = tuple[tuple[str, bool | int | str | None], ...]


@dataclass(frozen=True, slots=True)
class RuleChange:
    changes: Changes
    sure: bool = True
    verb: ClassVar[Verb] = Verb.CHANGE_RULES


@dataclass(frozen=True, slots=True)
class SettingChange:
    changes: Changes
    sure: bool = True
    verb: ClassVar[Verb] = Verb.CHANGE_SETTING


@dataclass(frozen=True, slots=True)
class Lineup:
    """Names as they were given, not yet checked. A computer may lack a name or a level."""

    people: tuple[str, ...] = ()
    computers: tuple[tuple[str | None, str | None], ...] | None = None
    seats: str | None = None  # The whole table in the form of --players.
    sure: bool = True
    verb: ClassVar[Verb] = Verb.LINEUP


Intent = AskFor | Command | RuleChange | SettingChange | Lineup

REPLIES = frozenset({Verb.YES, Verb.NO, Verb.GO_FISH, Verb.HAND_OVER})
ALWAYS_CONFIRMED = frozenset({Verb.NEW_GAME, Verb.QUIT, Verb.CHANGE_PLAYERS})
# A misheard one of these changes nothing, so answering is quicker than checking.
HARMLESS = frozenset(
    {Verb.HAND, Verb.BOOKS, Verb.COUNTS, Verb.TURN, Verb.PLAYERS, Verb.HINT, Verb.RECORD}
    | {Verb.REPEAT, Verb.HISTORY, Verb.EARLIER, Verb.LATER, Verb.UNDO, Verb.DONT_KNOW}
    | {Verb.HELP, Verb.MORE_HELP, Verb.RULES, Verb.SETTINGS, Verb.STOP, Verb.WAKE}
)
