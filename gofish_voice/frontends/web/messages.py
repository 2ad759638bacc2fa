"""Every message that a page may send, and which pages may send it."""

from enum import StrEnum
from typing import Annotated, ClassVar, Literal

import msgspec

from ...decks import Decks
from ...dialogue import Attendance, check_plan
from ...engine import MAX_SEATS, Player, Rank, Rules, SetupError, Suit, parse_players
from ...language import Language
from ...plan import Hands, Plan, with_cards
from .guards import RefusedError


class Role(StrEnum):
    SHARED = "shared"  # The one device that everybody plays on.
    HOST = "host"  # The serving computer's own page, beside phones: the table and the codes.
    SEAT = "seat"
    WATCHER = "watcher"
    STRANGER = "stranger"  # Has yet to give a code.


PLAYERS = frozenset({Role.SHARED, Role.SEAT})
HOSTS = frozenset({Role.SHARED, Role.HOST})


class PageMessage(msgspec.Struct, tag=str.lower, rename="camel", forbid_unknown_fields=True):
    """In JSON, "type" holds the name of the class in lower case."""

    senders: ClassVar[frozenset[Role]] = frozenset(Role)


class Hello(PageMessage):
    """`tokens` are tried in turn. `feed` and `seen` say which line the page had last.

    `language` is that of the words that the page has, and `wanted` are those it would like.
    """

    device: str
    tokens: list[str] = []
    language: str | None = None
    wanted: list[str] = []
    feed: str | None = None
    seen: int = 0


class Ping(PageMessage):
    speaking: bool


class Speak(PageMessage):
    """Asks for the sound of a line's `text`, or else of the `effect` that comes before it."""

    text: str = ""
    character: int = 0
    effect: str | None = None


class Join(PageMessage):
    senders = frozenset({Role.STRANGER, Role.WATCHER})
    code: str


class Renew(PageMessage):
    senders = frozenset({Role.HOST})
    name: str | None  # None is the code for watching.


class ChooseLanguage(PageMessage, tag="language"):
    senders = PLAYERS | HOSTS
    code: str


class Hush(PageMessage):
    senders = HOSTS


class Speech(PageMessage):
    """The query of a request whose body is sound. A new `listening` starts afresh."""

    senders = PLAYERS
    listening: str
    moment: int
    prompt_id: str | None = None
    hands_free: bool = False
    finish: bool = False  # The talk button was pressed again.


class Move(PageMessage):
    """It is refused if the table has moved on since the scene with this `moment`."""

    senders = PLAYERS | HOSTS
    moment: int


class Ask(Move):
    senders = PLAYERS
    rank: Rank
    suit: Suit | None
    target: Annotated[int, msgspec.Meta(ge=0)]


class Say(Move):
    text: str
    prompt_id: str | None = None  # The question on the screen, which alone a yes may answer.


class Press(Move, tag="command"):
    verb: Literal["hint", "repeat", "help", "pause"]


class Pick(PageMessage):
    """A press of a switch. `offer` is the scanId that was on show."""

    senders = PLAYERS
    offer: int
    steps: bool


class Attend(Move):
    senders = PLAYERS | HOSTS | {Role.WATCHER}
    offer: Attendance


class Deal(Move):
    senders = HOSTS
    players: Annotated[list[Player], msgspec.Meta(max_length=MAX_SEATS)]
    rules: Rules
    kids: bool
    hands: Hands | None
    cards: str | None = None
    practice: bool | None = None

    def plan(self, language: Language) -> Plan:
        """Checked here as well as by the dialogue, so that the reason goes to the form alone."""
        # Player refuses commas and colons, so the flag's parser only tidies the spaces.
        players = tuple(parse_players(str(player))[0] for player in self.players)
        plan = Plan(players, self.rules, self.kids, self.hands)
        if self.cards:
            plan = with_cards(plan, Decks().named(self.cards, language))
        check_plan(plan, language)
        return plan


_DECODER: msgspec.json.Decoder[PageMessage] = msgspec.json.Decoder(
    (Hello | Ping | Speak | Join | Renew | ChooseLanguage | Hush)
    | (Ask | Say | Press | Pick | Attend | Deal)
)


def read_message(data: bytes, query: dict[str, str]) -> PageMessage:
    try:
        return msgspec.convert(query, Speech, strict=False) if query else _DECODER.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        # A bad name, and rules that cannot be played together, have a sentence of their own.
        cause = error.__cause__
        raise (cause if isinstance(cause, SetupError) else RefusedError("malformed")) from None
