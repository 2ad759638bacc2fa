"""All that the game can wait for, as frozen values. `transitions` says what ends each."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from ..engine import Ask
from ..message import Message
from ..saved import SavedGame
from .beats import Beat
from .intents import AskFor, Command, Intent, Verb
from .understanding import Expecting


@dataclass(frozen=True)
class Wait:
    """A question. `choices` name the likely replies, which a screen shows as buttons.

    It gets its `id` when it is first put. A button sends that back, to say what it answers.
    """

    prompt: Beat
    id: str = field(default="", kw_only=True)

    expecting = Expecting.YES_NO
    choices: ClassVar[tuple[str, ...]] = ("yes", "no")
    takes_doubtful_no = True  # If it is a check or a guess, where a "no" costs no move.

    def is_for(self, seat: int | None) -> bool:
        return True

    def is_about(self, seat: int) -> bool:
        """Whether a command that names this seat can be an answer."""
        return True


@dataclass(frozen=True)
class SeatWait(Wait):
    """Only `seat` may answer."""

    seat: int

    def is_for(self, seat: int | None) -> bool:
        return seat == self.seat


# Before a deal.


class DownloadOffer(Wait):
    """Whether to download the recognizer that hears best."""


class Names(Wait):
    expecting = Expecting.NAMES
    choices: ClassVar[tuple[str, ...]] = ()


class SameNames(Names):
    """Last time's players are on offer."""

    choices = ("yes",)


class NameCheck(Wait):
    """Whether the form's first doubtful word is someone's name."""


class Opponents(Wait):
    expecting = Expecting.OPPONENTS


class TableCheck(Wait):
    """The whole table has been read back, and a "yes" deals it."""


class HandStyle(Wait):
    expecting, choices = Expecting.HANDS, ("team", "open", "private")


@dataclass(frozen=True)
class ResumeOffer(Wait):
    """The first of `games` is on offer."""

    games: tuple[SavedGame, ...]


# In a round.


@dataclass(frozen=True)
class Cover(Wait):
    """The shared screen hides its hand until `holder` has it."""

    holder: int
    ask: Ask | None = None  # A person's ask, which the holder must then answer.

    expecting, choices = Expecting.READY, ("ready",)


class Turn(SeatWait):
    expecting, choices = Expecting.ASK, ()


class ChildTurn(Turn):
    """A "yes" is enough to be offered a move."""


@dataclass(frozen=True)
class LessonTurn(Turn):
    ask: Ask  # The one that the lesson wants.


@dataclass(frozen=True)
class Answer(SeatWait):
    """`seat` has been asked, and says "Go fish!" or "Here you go" for themselves."""

    asker: int
    ask: Ask

    expecting, choices = Expecting.ANSWER, ("hand-over", "go-fish")


class NextAsk(Wait):
    expecting, choices = Expecting.READY, ("next", "skip")


# After a round.


class NextRound(Wait):
    expecting, choices = Expecting.READY, ("ready",)


@dataclass(frozen=True)
class LevelOffer(Wait):
    level: str


@dataclass(frozen=True)
class Rematch(Wait):
    """`answers` says whether each person who has answered so far will stay."""

    answers: Mapping[str, bool] = field(default_factory=dict)


class RollCall(Rematch):
    """One keyboard or microphone cannot tell whose "no" it was, so each is asked by name."""


class Resting(Rematch):
    choices = ("again",)


class Closed(Wait):
    expecting, choices = Expecting.ASK, ()


# Asides: passing questions to one speaker, which leave the main wait standing.


@dataclass(frozen=True)
class HalfAsk(SeatWait):
    """An ask that lacks the part that it is `expecting`: a rank, a target or a suit."""

    half: AskFor
    expecting: Expecting = Expecting.RANK

    choices = ()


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
    """A "yes" counts as saying `intent`, and a "no" brings the first of `others`."""

    intent: Intent
    others: tuple[tuple[Beat, Intent], ...] = ()


class Consent(Guess):
    """`intent` was said, and is hard to undo, so it needs a "yes"."""


class HideOffer(Consent):
    """To keep a hand off the screen. A "yes" that was misheard as "no" would have it shown."""

    takes_doubtful_no = False

    def is_about(self, seat: int) -> bool:
        return self.intent == Command(Verb.HIDE_HAND, target=seat)


class OtherGameOffer(ResumeOffer):
    """A "no" to the last of them goes back to what was being played."""


@dataclass(frozen=True)
class WordToSay(Wait):
    """`player` is teaching the game their voice, and `words` are still to be said."""

    player: str
    words: tuple[str, ...]

    expecting, choices = Expecting.TAKE, ("skip", "stop")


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
    wish: Message
    voters: frozenset[int]
    about: int | None = None


class Pause(Wait):
    expecting, choices = Expecting.READY, ("continue",)
