"""Every setting, declared once.

A field's type, default and limits give its line in settings.ini, its flag and its range in play.
Its words are in each language's files: `cli.flags` and `wording.setting`.
"""

from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar

from .engine import STANDARD, Player, Rules
from .plan import Hands

Detail = Literal["brief", "normal", "teaching"]
Theme = Literal["plain", "light", "dark"]
Turns = Literal["all", "step", "summary"]

T = TypeVar("T")


def _setting(
    default: T, *, own: bool = False, limits: tuple[float, float] | None = None, units: str = ""
) -> T:
    """An `own` setting can differ from seat to seat. `units` may be typed after a number."""
    return field(default=default, metadata={"own": own, "limits": limits, "units": units})


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """What is remembered between games. None leaves a choice to the game."""

    players: tuple[Player, ...] = ()
    rules: Rules = STANDARD
    kids: bool = False
    hands: Hands | None = None
    cards: str | None = None  # a deck's name
    language: str | None = _setting(None, own=True)  # a code; None is the system's
    practice: bool = False
    answer: bool | None = _setting(None, own=True)
    detail: Detail = _setting("normal", own=True)
    turns: Turns = _setting("all", own=True)
    voice: str | None = None
    rate: int = _setting(170, own=True, limits=(80, 500), units="wpm|words a minute")
    volume: int = _setting(100, own=True, limits=(10, 100), units="%|percent")
    sounds: bool = _setting(True, own=True)
    microphone: str | None = None
    speaker: str | None = None
    patience: int = _setting(100, limits=(100, 300), units="%|percent")  # of the usual pauses
    check_asks: bool = False
    by_name: bool = False
    push_to_talk: bool | None = None
    private_device: str | None = None
    screen_reader: bool | None = _setting(None, own=True)
    reader_speech: bool = False
    braille: bool = _setting(False, own=True)
    theme: Theme = _setting("plain", own=True)
    scan: bool = _setting(False, own=True)
    switches: int = _setting(1, own=True, limits=(1, 2))
    scan_seconds: float = _setting(2.0, own=True, limits=(0.5, 30), units="s|secs?|seconds?")
    # How loud a sound must be to count as the switch.
    scan_sound: int | None = _setting(None, limits=(1, 100), units="%|percent")
    nicknames: tuple[tuple[str, str], ...] = ()  # (nickname, name)
    name_sounds: tuple[tuple[str, str], ...] = ()  # (name, how it is said)
    keys: tuple[tuple[str, str], ...] = ()  # (action, key)

    @property
    def reader_talks(self) -> bool:
        """Whether a screen reader speaks in place of the game's voice."""
        return bool(self.screen_reader or self.reader_speech)

    @property
    def needs_talk_key(self) -> bool:
        """A screen reader's voice cannot be cancelled, so beside one we listen only on request."""
        return bool(self.screen_reader if self.push_to_talk is None else self.push_to_talk)


def _declared(part: str) -> dict[str, Any]:
    return {each.name: each.metadata[part] for each in fields(Settings) if each.metadata.get(part)}


OWN_SETTINGS = frozenset(_declared("own"))
LIMITS = _declared("limits")
UNITS = _declared("units")
