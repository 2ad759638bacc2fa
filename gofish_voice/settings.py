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
PATIENCES = range(100, 301)
SCAN_SECONDS = (0.5, 30.0)
SOUND_LEVELS = range(1, 101)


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
    microphone: str | None = None
    speaker: str | None = None
    patience: int = 100  # percent of the usual pauses
    check_asks: bool = False
    by_name: bool = False
    push_to_talk: bool | None = None
    private_device: str | None = None
    screen_reader: bool | None = None
    reader_speech: bool = False
    braille: bool = False
    theme: Theme = "plain"
    scan: bool = False
    scan_seconds: float = 2.0
    scan_sound: int | None = None  # how loud a sound must be to count as the switch
    keys: tuple[tuple[str, str], ...] = ()  # (action, key)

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
class SavedGame:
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


Sitting = SavedGame


@dataclass(frozen=True, slots=True)
class Result:
    """A finished match: each seat's books, and the seats that won."""

    players: tuple[Player, ...]
    books: tuple[int, ...]
    winners: tuple[int, ...]
