"""All that the game can wait for, as frozen values. `transitions` says what ends each."""

from dataclasses import dataclass
from typing import ClassVar

from ..engine import Ask, Player
from ..settings import Plan, SavedGame
from .intents import AskFor, Intent
from .lines import Line
from .scene import Phase
from .understanding import Expecting


@dataclass(frozen=True)
class Wait:
    """`choices` name the likely replies, which a screen shows as buttons."""

    prompt: Line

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


class Names(Wait):
    expecting, phase = Expecting.NAMES, Phase.SETUP
    choices: ClassVar[tuple[str, ...]] = ()


class SameNames(Names):
    """Last time's players are on offer."""

    choices = ("yes",)


@dataclass(frozen=True)
class Opponents(Wait):
    people: tuple[Player, ...]

    expecting, phase = Expecting.OPPONENTS, Phase.SETUP


class HandStyle(Wait):
    expecting, choices, phase = Expecting.HANDS, ("team", "open", "private"), Phase.SETUP


@dataclass(frozen=True)
class ResumeOffer(Wait):
    saved: SavedGame

    phase = Phase.SETUP


# In a round.


@dataclass(frozen=True)
class Cover(_Ready):
    """The shared screen hides its hand until `holder` has it."""

    holder: int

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


class Rematch(Wait):
    phase = Phase.OVER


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


@dataclass(frozen=True)
class Guess(Wait):
    """A "yes" counts as saying `intent`."""

    intent: Intent


class Consent(Guess):
    """`intent` was said, and is too weighty to follow without a "yes"."""


@dataclass(frozen=True)
class OtherGameOffer(Wait):
    saved: SavedGame


class HeadphonesCheck(Wait):
    pass


# Over all the rest.


class Pause(_Ready):
    choices, phase = ("continue",), Phase.PAUSED
