"""What an input can mean, and who sent it."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import ClassVar, Literal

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
    NAMING = "naming"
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
    # Never parsed: front ends send these for a take of a voice and a press of a switch.
    TAKE = "take"
    PICK = "pick"

    HAND = "hand"
    BOOKS = "books"
    COUNTS = "counts"
    TURN = "turn"
    PLAYERS = "players"
    HISTORY = "history"
    EARLIER = "earlier"
    LATER = "later"
    HINT = "hint"
    WHY = "why"  # The reason for the last hint.
    REVIEW = "review"  # How someone played the game that has just ended.
    RECORD = "record"
    REPEAT = "repeat"
    HELP = "help"
    MORE_HELP = "more-help"
    RULES = "rules"
    SETTINGS = "settings"
    LAST_DRAW = "last-draw"
    REMAINING = "remaining"  # The ranks not yet booked.
    KNOWN = "known"  # What is known of a hand.
    WORDS = "words"  # Which cards' words each person has asked for.
    MIC_CHECK = "mic-check"
    REMARK = "remark"
    CANNOT = "cannot"  # A wish that the game cannot grant.

    LEAVE = "leave"
    JOIN = "join"
    SKIP_PLAYER = "skip-player"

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
    HIDE_HAND = "hide-hand"  # From the screen: it is heard, or read in braille.
    SHOW_HAND = "show-hand"
    SLOWER = "slower"
    FASTER = "faster"
    LOUDER = "louder"
    QUIETER = "quieter"
    NEXT_VOICE = "next-voice"
    MORE_DETAIL = "more-detail"
    LESS_DETAIL = "less-detail"
    NEXT_MICROPHONE = "next-microphone"
    MORE_TIME = "more-time"
    LESS_TIME = "less-time"
    LEARN_VOICE = "learn-voice"
    FORGET_VOICE = "forget-voice"


class Topic(StrEnum):
    """What a question is about. The grammar's other topics only name the wording of a reply."""

    KEYS = "keys"

    PROGRESS = "progress"  # The score, and the games before.
    RECAP = "recap"
    OWN = "own"  # The speaker's own asks, or what others know of their hand.
    ASKED_OF = "asked-of"
    REFUSED = "refused"

    IN_FORCE = "in-force"
    CARDS = "cards"
    DECKS = "decks"


@dataclass(frozen=True, slots=True)
class AskFor:
    """An ask, or as much of one as was said. `target` is a seat."""

    rank: Rank | None = None
    suit: Suit | None = None
    target: int | None = None
    sure: bool = True
    in_sentence: bool = field(default=True, compare=False)  # False for "ducks, please".
    instead_of: Rank | None = field(default=None, compare=False)  # "Not fives, sevens".
    verb: ClassVar[Verb] = Verb.ASK


@dataclass(frozen=True, slots=True)
class Command:
    """A reply, a question or an order, with the rank or the seat that it is about."""

    verb: Verb
    rank: Rank | None = None
    target: int | None = None
    sure: bool = True
    topic: str | None = None
    count: int | None = None  # How many moves to tell.
    level: str | None = None  # The level whose results to tell.
    name: str | None = None  # Whose game to resume.
    other: int | None = None  # The seat that `target` asked.


@dataclass(frozen=True, slots=True)
class Attendance:
    """Someone leaves, joins or misses a turn. With no `name`, it is the speaker.

    `target` is their seat, or for a joiner the seat that was named. `way` is where the hand goes
    to or comes from, if that was said.
    """

    verb: Verb
    name: str | None = None
    target: int | None = None
    way: Literal["computer", "pond", "team"] | None = None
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
    """The form of who plays and how, with all that has been said so far. Nothing is checked yet.

    Among `people`, "" is the speaker and a number is someone else whose name has not been said.
    A computer may lack a name or a level.
    """

    people: tuple[str, ...] = ()
    computers: tuple[tuple[str | None, str | None], ...] | None = None
    seats: str | None = None  # The whole table in the form of --players.
    sure: bool = True
    ages: tuple[tuple[str, int], ...] = ()
    teams: tuple[tuple[str, ...], ...] = ()
    changes: Changes = ()  # The deck, the rules, the hands and who starts.
    speaker: str | None = field(default=None, compare=False)
    doubtful: tuple[str, ...] = ()  # People whose names may be only words.
    verb: ClassVar[Verb] = Verb.LINEUP

    @property
    def unnamed(self) -> tuple[str, ...]:
        return tuple(name for name in self.people if not name or name.isdigit())


@dataclass(frozen=True, slots=True)
class Naming:
    """A nickname for someone, or how their name sounds. `name` is None if it was not said."""

    name: str | None
    nickname: str | None = None
    sound: str | None = None
    sure: bool = True
    verb: ClassVar[Verb] = Verb.NAMING


@dataclass(frozen=True, slots=True)
class Several:
    """Two or three things in one breath. Only the last may be an ask."""

    intents: tuple["Intent", ...]
    sure: bool = True

    @property
    def verb(self) -> Verb:
        return self.intents[0].verb


Intent = AskFor | Command | Attendance | RuleChange | SettingChange | Lineup | Naming | Several

REPLIES = frozenset({Verb.YES, Verb.NO, Verb.GO_FISH, Verb.HAND_OVER})
DURING_A_TAKE = frozenset({Verb.STOP, Verb.SKIP, Verb.QUIT, Verb.REPEAT, Verb.HELP})
ALWAYS_CONFIRMED = frozenset({Verb.NEW_GAME, Verb.QUIT, Verb.CHANGE_PLAYERS})
# A misheard one of these changes nothing, so answering is quicker than checking.
HARMLESS = frozenset(
    {Verb.HAND, Verb.BOOKS, Verb.COUNTS, Verb.TURN, Verb.PLAYERS, Verb.HINT, Verb.RECORD}
    | {Verb.REPEAT, Verb.HISTORY, Verb.EARLIER, Verb.LATER, Verb.DONT_KNOW}
    | {Verb.HELP, Verb.MORE_HELP, Verb.RULES, Verb.SETTINGS, Verb.STOP, Verb.WAKE}
    | {Verb.LAST_DRAW, Verb.REMAINING, Verb.KNOWN, Verb.WORDS, Verb.WHY, Verb.REVIEW}
    | {Verb.MIC_CHECK, Verb.REMARK, Verb.CANNOT}
)
