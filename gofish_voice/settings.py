"""The values that the conversation changes and storage keeps. Neither imports the other."""

from dataclasses import dataclass
from typing import Literal

from .engine import STANDARD, Match, Player, Rules

Hands = Literal["open", "private"]
Detail = Literal["brief", "normal", "teaching"]
Theme = Literal["plain", "light", "dark"]
Turns = Literal["all", "step", "summary"]

RATES = range(80, 501)
VOLUMES = range(10, 101)


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """What is remembered between games. None leaves a choice to the game."""

    players: tuple[Player, ...] = ()
    rules: Rules = STANDARD
    kids: bool = False
    hands: Hands | None = None
    answer: bool | None = None
    detail: Detail = "normal"
    turns: Turns = "all"
    voice: str | None = None
    rate: int = 170
    volume: int = 100
    sounds: bool = True
    push_to_talk: bool | None = None
    private_device: str | None = None
    screen_reader: bool | None = None
    reader_speech: bool = False
    braille: bool = False
    theme: Theme = "plain"

    @property
    def needs_talk_key(self) -> bool:
        """A screen reader's voice cannot be cancelled, so beside one we listen only on request."""
        return bool(self.screen_reader if self.push_to_talk is None else self.push_to_talk)


@dataclass(frozen=True, slots=True)
class Plan:
    """All that is settled before a deal."""

    players: tuple[Player, ...] = ()
    rules: Rules = STANDARD
    kids: bool = False
    hands: Hands | None = None


@dataclass(eq=False, slots=True)
class Sitting:
    """A match and how it is being played: what a save holds. Storage gives it its `key`."""

    match: Match
    kids: bool = False
    hands: Hands = "private"
    key: str | None = None

    @property
    def plan(self) -> Plan:
        return Plan(self.match.players, self.match.rules, self.kids, self.hands)

    @property
    def result(self) -> "Result":
        return Result(self.match.players, self.match.scores, self.match.winners)


@dataclass(frozen=True, slots=True)
class Result:
    """A finished match: each seat's books, and the seats that won."""

    players: tuple[Player, ...]
    books: tuple[int, ...]
    winners: tuple[int, ...]
