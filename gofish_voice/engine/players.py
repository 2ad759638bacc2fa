"""Who sits where, and the one-line form ("Ada,Sam:hard,Ben+Mia") that flags and settings use."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from .errors import SetupError

LEVELS = ("easy", "medium", "hard", "expert", "master")
MAX_NAME_LENGTH = 30
MAX_TEAM_SIZE = 6

# Zero-width joiners are part of ordinary spelling in Persian and Indic names.
_JOINERS = "\u200c\u200d"


@dataclass(frozen=True, slots=True)
class Player:
    """A seat's occupant: a person, a team ("Ben+Mia"), or with a level a computer."""

    name: str
    level: str | None = None

    def __post_init__(self) -> None:
        for member in self.members:
            check_name(member)
        if self.level is not None:
            check_level(self.level)
        if self.level and len(self.members) > 1:
            raise SetupError("engine.players.computer_team", name=self.name)
        if len(self.members) > MAX_TEAM_SIZE:
            raise SetupError("engine.players.big_team", most=MAX_TEAM_SIZE)

    @property
    def members(self) -> tuple[str, ...]:
        return tuple(self.name.split("+"))

    @property
    def is_computer(self) -> bool:
        return self.level is not None

    def __str__(self) -> str:
        return f"{self.name}:{self.level}" if self.level else self.name


def parse_players(text: str) -> tuple[Player, ...]:
    players = []
    for entry in text.split(","):
        name, colon, level = entry.partition(":")
        members = (" ".join(filter(None, member.split(" "))) for member in name.split("+"))
        name = unicodedata.normalize("NFC", "+".join(members))
        players.append(Player(name, level.strip().lower() if colon else None))
    return tuple(players)


def format_players(players: Sequence[Player]) -> str:
    return ",".join(map(str, players))


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise SetupError("engine.players.level", level=level[:20], levels=", ".join(LEVELS))


def check_name(name: str) -> None:
    categories = {unicodedata.category(letter) for letter in name if letter not in _JOINERS}
    if categories & {"Cc", "Cf", "Cs", "Zl", "Zp"}:
        raise SetupError("engine.players.control")
    if len(name) > MAX_NAME_LENGTH:
        raise SetupError("engine.players.long", most=MAX_NAME_LENGTH)
    if not any(letter.isalpha() for letter in name):
        raise SetupError("engine.players.no_letter")
    if "," in name or ":" in name:
        raise SetupError("engine.players.punctuation", name=name)
