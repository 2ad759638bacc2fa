"""How each player says the words that they have taught: a recognizer's features, never sound.

One JSON file a player. Each take names the model that made it, since only one model's takes can be
compared.
"""

import hashlib
import json
import threading
import unicodedata
from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ..message import MessageError
from .files import home_folder, write_atomically

TAKES_NEEDED = 3
MOST_TAKES = 6
MOST_WORDS = 100
_VERSION = 1

_lock = threading.Lock()  # The table forgets on one thread, and the microphone adds on another.


class Take(NamedTuple):
    """One saying of a word: a row of `width` signed bytes for each moment."""

    model: str
    width: int
    features: bytes


class VoicePrintError(MessageError):
    """A voice print that cannot be read, or has no room."""


@dataclass
class VoicePrint:
    """`takes` are by word, and the oldest come first."""

    keeps_learning: bool = False
    takes: dict[str, list[Take]] = field(default_factory=dict)


class VoicePrints:
    """Names match in any letter case. Writing raises OSError if the disk fails."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or home_folder() / "voices"

    def load(self, name: str) -> VoicePrint:
        """An empty one for a player who has none."""
        path = self.path(name)
        try:
            data = json.loads(path.read_bytes())
            if data["version"] > _VERSION:
                raise VoicePrintError("hearing.prints.newer", name=name)
            takes = {word: list(map(_decoded, each)) for word, each in data["takes"].items()}
            return VoicePrint(data["keeps_learning"] is True, takes)
        except (FileNotFoundError, NotADirectoryError):
            return VoicePrint()
        except (AttributeError, KeyError, OSError, RecursionError, TypeError, ValueError) as error:
            raise VoicePrintError("hearing.prints.damaged", name=name, path=path) from error

    def takes(self, names: Iterable[str]) -> dict[str, list[Take]]:
        """By word, of everyone who plays one hand."""
        pooled: dict[str, list[Take]] = {}
        for name in names:
            for word, takes in self.load(name).takes.items():
                pooled.setdefault(word, []).extend(takes)
        return pooled

    def add(self, name: str, word: str, take: Take) -> int:
        """How many takes by that model the word now has. The oldest makes way for the newest."""
        with _lock:
            voice = self.load(name)
            if word not in voice.takes and len(voice.takes) >= MOST_WORDS:
                raise VoicePrintError("hearing.prints.full", name=name, most=MOST_WORDS)
            takes = [*voice.takes.get(word, ()), take]
            kept = [each for each in takes if each.model == take.model][-MOST_TAKES:]
            voice.takes[word] = [each for each in takes if each.model != take.model] + kept
            self._save(name, voice)
        return len(kept)

    def keep_learning(self, name: str, allowed: bool) -> None:
        """The player's answer to whether their confirmed asks may be added."""
        with _lock:
            voice = self.load(name)
            if voice.keeps_learning != allowed:
                self._save(name, VoicePrint(allowed, voice.takes))

    def words(self, name: str) -> dict[str, int]:
        """How many takes each word has."""
        return {word: len(takes) for word, takes in self.load(name).takes.items()}

    def forget(self, name: str) -> bool:
        """False if there was nothing to forget."""
        with _lock:
            existed = self.path(name).exists()
            self.path(name).unlink(missing_ok=True)
        return existed

    def path(self, name: str) -> Path:
        """Hashed, since a name may hold anything and a file's name may not."""
        key = unicodedata.normalize("NFC", " ".join(name.casefold().split()))
        return (
            self._folder / f"{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:16]}.json"
        )

    def _save(self, name: str, voice: VoicePrint) -> None:
        takes = {word: list(map(_encoded, each)) for word, each in voice.takes.items()}
        data = {"version": _VERSION, "player": name, "keeps_learning": voice.keeps_learning}
        write_atomically(self.path(name), json.dumps(data | {"takes": takes}))


def _encoded(take: Take) -> dict[str, object]:
    return take._asdict() | {"features": b64encode(take.features).decode()}


def _decoded(entry: Any) -> Take:
    width, features = int(entry["width"]), b64decode(entry["features"], validate=True)
    if width < 1 or not features or len(features) % width:
        raise ValueError("the features are not whole rows")
    return Take(str(entry["model"]), width, features)
