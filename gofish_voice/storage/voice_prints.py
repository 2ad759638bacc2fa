"""How each player says the words that they have taught: a recognizer's features, never sound.

One JSON file a player. Each take names the model that made it, since only one model's takes can be
compared.
"""

import hashlib
import threading
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from ..message import MessageError
from .files import DAMAGE, home_folder, write_atomically

TAKES_NEEDED = 3
MOST_TAKES = 6
MOST_WORDS = 100
_VERSION = 1

_lock = threading.Lock()  # The table forgets on one thread, and the microphone adds on another.


class Take(msgspec.Struct, frozen=True):
    """One saying of a word: a row of `width` signed bytes for each moment."""

    model: str
    width: int
    features: bytes

    def __post_init__(self) -> None:
        if self.width < 1 or not self.features or len(self.features) % self.width:
            raise ValueError("the features are not whole rows")


class VoicePrintError(MessageError):
    """A voice print that cannot be read or written, or has no room."""


class VoicePrint(msgspec.Struct):
    """`takes` are by word, and the oldest come first."""

    version: int
    player: str
    keeps_learning: bool
    takes: dict[str, list[Take]]


@contextmanager
def _changing() -> Iterator[None]:
    try:
        with _lock:
            yield
    except OSError as error:
        raise VoicePrintError("hearing.prints.cannot_save", cause=error.strerror) from error


class VoicePrints:
    """Names match in any letter case. Every fault is a VoicePrintError."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or home_folder() / "voices"

    def load(self, name: str) -> VoicePrint:
        """An empty one for a player who has none."""
        path = self.path(name)
        try:
            saved = msgspec.json.decode(path.read_bytes())
            if saved["version"] > _VERSION:
                raise VoicePrintError("hearing.prints.newer", name=name)
            return msgspec.convert(saved, VoicePrint)
        except (FileNotFoundError, NotADirectoryError):
            return VoicePrint(_VERSION, name.encode(errors="replace").decode(), False, {})
        except (OSError, *DAMAGE) as error:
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
        with _changing():
            voice = self.load(name)
            if word not in voice.takes and len(voice.takes) >= MOST_WORDS:
                raise VoicePrintError("hearing.prints.full", name=name, most=MOST_WORDS)
            takes = [*voice.takes.get(word, ()), take]
            kept = [each for each in takes if each.model == take.model][-MOST_TAKES:]
            voice.takes[word] = [each for each in takes if each.model != take.model] + kept
            write_atomically(self.path(name), msgspec.json.encode(voice))
        return len(kept)

    def keep_learning(self, name: str, allowed: bool) -> None:
        """The player's answer to whether their confirmed asks may be added."""
        with _changing():
            voice = self.load(name)
            if voice.keeps_learning != allowed:
                voice.keeps_learning = allowed
                write_atomically(self.path(name), msgspec.json.encode(voice))

    def words(self, name: str) -> dict[str, int]:
        """How many takes each word has."""
        return {word: len(takes) for word, takes in self.load(name).takes.items()}

    def forget(self, name: str) -> bool:
        """False if there was nothing to forget."""
        with _changing():
            existed = self.path(name).exists()
            self.path(name).unlink(missing_ok=True)
        return existed

    def path(self, name: str) -> Path:
        """Hashed, since a name may hold anything and a file's name may not."""
        key = unicodedata.normalize("NFC", " ".join(name.casefold().split()))
        digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()
        return self._folder / f"{digest[:16]}.json"
