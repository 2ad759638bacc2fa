"""What the world outside can do for the conversation, and what it is asked to do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from ..language import Deck
from ..saved import Result, SavedGame


@dataclass(frozen=True, slots=True)
class Equipment:
    """Among voices and microphones, the one in use comes first."""

    voices: tuple[str, ...] = ()
    microphones: tuple[str, ...] = ()
    decks: tuple[str, ...] = ()  # The family's own.
    hearing: bool = True  # False while the microphone gives only dead silence.
    keys: str = ""  # The terminal's keys, in a sentence.
    serving: bool = False  # Pages may be open, so the table stays open after a game.
    typing: bool = False  # Nothing listens, so examples are to be typed.
    saving: bool = True
    offers_download: bool = False  # A better recognizer could be downloaded.


class Archive(Protocol):
    """Games and decks from before."""

    def unfinished_games(self) -> Sequence[SavedGame]:
        """Those that nobody is playing now, newest first."""

    def results(self) -> Sequence[Result]:
        """Every finished game, oldest first."""

    def own_decks(self) -> Sequence[Deck]:
        """Those that the family has made."""


class Errand(NamedTuple):
    """A player's answer, for the table to carry out: the conversation itself touches no file."""

    task: Literal["download", "forget-voice", "keep-learning"]
    wanted: bool = True
    player: str = ""
