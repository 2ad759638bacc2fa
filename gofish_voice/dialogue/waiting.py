"""All that the game can wait for, as frozen values. `transitions` says what ends each."""

from dataclasses import dataclass, field
from typing import ClassVar

from ..engine import Ask
from ..plan import Plan
from ..saved import SavedGame
from .beats import Beat
from .intents import AskFor, Intent
from .narration.phrases import Words
from .scene import Phase
from .understanding import Expecting


@dataclass(frozen=True)
class Wait:
    """A question. `choices` name the likely replies, which a screen shows as buttons.

    It gets its `id` when it is first put. A button sends that back, to say what it answers.
    """

    prompt: Beat
    id: str = field(default="", kw_only=True)

    expecting: ClassVar[Expecting] = Expecting.YES_NO
    choices: ClassVar[tuple[str, ...]] = ("yes", "no")
    phase: ClassVar[Phase] = Phase.PLAYING

    def is_for(self, seat: int | None) -> bool:
        return True


@dataclass(frozen=True)
class SeatWait(Wait):
    """Only `seat` may answer."""

    seat: int

    def is_for(self, seat: int | None) -> bool:
        return seat == self.seat


class _Ready(Wait):
    expecting = Expecting.READY
    choices: ClassVar[tuple[str, ...]] = ("ready",)


# Before a deal.


class DownloadOffer(Wait):
    phase = Phase.SETUP


class Names(Wait):
    expecting, phase = Expecting.NAMES, Phase.SETUP
    choices: ClassVar[tuple[str, ...]] = ()


class SameNames(Names):
    """Last time's players are on offer."""

    choices = ("yes",)


class NameCheck(Wait):
    """Whether the form's first doubtful word is someone's name."""

    phase = Phase.SETUP


class Opponents(Wait):
    expecting, phase = Expecting.OPPONENTS, Phase.SETUP


class TableCheck(Wait):
    """The whole table has been read back, and a "yes" deals it."""

    phase = Phase.SETUP


class HandStyle(Wait):
    expecting, choices, phase = Expecting.HANDS, ("team", "open", "private"), Phase.SETUP


@dataclass(frozen=True)
class ResumeOffer(Wait):
    """The first of `games` is on offer."""

    games: tuple[SavedGame, ...]

    phase = Phase.SETUP


# In a round.


@dataclass(frozen=True)
class Cover(_Ready):
    """The shared screen hides its hand until `holder` has it."""

    holder: int
    ask: Ask | None = None  # A person's ask, which the holder must then answer.

    phase = Phase.COVERED


class Turn(SeatWait):
    expecting, choices = Expecting.ASK, ()


class ChildTurn(Turn):
    """A "yes" is enough to be offered a move."""


class LessonTurn(Turn):
    """The prompt names the ask that the lesson wants."""


@dataclass(frozen=True)
class Answer(SeatWait):
    """`seat` has been asked, and says "Go fish!" or "Here you go" for themselves."""

    asker: int
    ask: Ask

    expecting, choices = Expecting.ANSWER, ("hand-over", "go-fish")


class NextAsk(_Ready):
    choices = ("next", "skip")


# After a round.


class NextRound(_Ready):
    phase = Phase.OVER


@dataclass(frozen=True)
class LevelOffer(Wait):
    plan: Plan

    phase = Phase.OVER


@dataclass(frozen=True)
class Rematch(Wait):
    """`staying` and `going` are the people who have answered so far."""

    staying: tuple[str, ...] = ()
    going: tuple[str, ...] = ()

    phase = Phase.OVER


@dataclass(frozen=True)
class RollCall(Rematch):
    """One keyboard or microphone cannot tell whose "no" it was, so each is asked by name."""

    name: str = ""


class Resting(Rematch):
    choices, phase = ("again",), Phase.RESTING


class Closed(Wait):
    expecting, choices, phase = Expecting.ASK, (), Phase.CLOSED


# Asides: passing questions to one speaker, which leave the main wait standing.


@dataclass(frozen=True)
class HalfAsk(SeatWait):
    """An ask that lacks its rank."""

    half: AskFor

    expecting, choices = Expecting.RANK, ()


class HalfAskWhom(HalfAsk):
    expecting = Expecting.TARGET


class HalfAskSuit(HalfAsk):
    expecting = Expecting.SUIT


@dataclass(frozen=True)
class AskCheck(SeatWait):
    """A whole ask that may have been misheard."""

    ask: Ask


class AskOffer(AskCheck):
    """An ask that the game suggests. A "no" brings the next."""


class Hinted(AskCheck):
    """An ask that a hint has just named. A different ask borrows no part of it."""


@dataclass(frozen=True)
class Guess(Wait):
    """A "yes" counts as saying `intent`, and a "no" brings `otherwise`."""

    intent: Intent
    otherwise: "Guess | None" = None


class Consent(Guess):
    """`intent` was said, and is hard to undo, so it needs a "yes"."""


class OtherGameOffer(ResumeOffer):
    pass


@dataclass(frozen=True)
class WordToSay(Wait):
    """`player` is teaching the game their voice, and `words` are still to be said."""

    player: str
    words: tuple[str, ...]

    expecting, choices = Expecting.TAKE, ("skip", "stop")

    @property
    def word(self) -> str:
        return self.words[0]


@dataclass(frozen=True)
class KeepLearningOffer(Wait):
    player: str


class HeadphonesCheck(Wait):
    """Whether secret cards may be spoken."""


# Over all the rest.


@dataclass(frozen=True)
class Proposal(Wait):
    """The seat `by` wants something that is the table's. The `voters` or the host may answer.

    `about` is the seat that it would skip or take out.
    """

    intent: Intent
    by: int
    wish: Words
    voters: frozenset[int]
    about: int | None = None


class Pause(_Ready):
    choices, phase = ("continue",), Phase.PAUSED
