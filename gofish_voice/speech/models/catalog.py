"""The models that can be downloaded, which catalog.toml pins by revision, size and SHA-256.

A file that matches its pin is trusted whichever mirror or proxy it came from.
"""

import shutil
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Literal

from ...message import Message
from .. import libraries
from ..errors import SpeechError

HUB = "https://huggingface.co"
DEFAULT_VOICE = "ljspeech"
BEST_RECOGNIZER, LIGHT_RECOGNIZER = "parakeet", "whisper"
_COPY = partial(shutil.copytree, dirs_exist_ok=True)


@dataclass(frozen=True)
class RemoteFile:
    url: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]


@dataclass(frozen=True)
class Model:
    name: str
    kind: Literal["recognizer", "voice"]
    files: tuple[RemoteFile, ...]
    #: Makes the model's folder (second argument) out of the downloaded files (first argument).
    build: Callable[[Path, Path], object] = _COPY
    #: A glob for what else its folder may be called when someone puts it in place themselves.
    other_folders: str | None = None
    #: The class that runs a recognizer, and a file that only its kind of model has.
    recognizer: str = ""
    marker: str = ""
    #: The module that runs it, and any others that convert it.
    libraries: Sequence[str] = ()
    #: Its languages, or none for a recognizer that takes them all.
    speaks: Sequence[str] = ()
    #: Bytes of free memory that a game needs with it, where that could be too much.
    memory: int = 0
    #: For a Piper voice, the attributes of these names in `voices.natural.NaturalVoice`.
    is_deep: bool = False
    paces: Sequence[float] = ()

    @property
    def size(self) -> int:
        """Bytes to download."""
        return sum(file.size for file in self.files)

    @property
    def title(self) -> Message:
        return Message(f"models.title.{self.kind}", name=self.name)

    def fault(self, key: str, **details: object) -> SpeechError:
        return SpeechError(key, model=self.title, name=self.name, **details)


def _model(name: str, address: str, files: list[Any], build: str = "", **fields: Any) -> Model:
    pinned = tuple(RemoteFile(f"{address}/{path}", size, sha256) for path, size, sha256 in files)
    if build:  # It is imported only when called, since converters load heavy libraries.
        fields["build"] = lambda source, target: resolve_name(build)(source, target)
    return Model(name, files=pinned, **fields)


_ENTRIES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
CATALOG = {name: _model(name, **entry) for name, entry in _ENTRIES.items()}
RECOGNIZERS = [name for name, model in CATALOG.items() if model.kind == "recognizer"]


def lookup(name: str) -> Model:
    """The model of that name, in any letter case."""
    if model := CATALOG.get(name.strip().lower()):
        return model
    raise SpeechError("models.unknown", name=name, names=", ".join(CATALOG))


def obstacle(name: str) -> SpeechError | None:
    """Why this computer cannot run the model now, if it cannot. No library is loaded."""
    import psutil

    model = lookup(name)
    for module in model.libraries:
        if not libraries.installed(module):
            return libraries.fault("absent", module)
    if (free := psutil.virtual_memory().available) < model.memory:
        return model.fault("models.no_memory", needed=megabytes(model.memory), free=megabytes(free))
    return None


def default_names() -> tuple[str, ...]:
    """All that the best default game uses. Whisper also compares voice prints."""
    voices = (DEFAULT_VOICE,) if libraries.installed("piper") else ()
    return *voices, LIGHT_RECOGNIZER, *(() if obstacle(BEST_RECOGNIZER) else (BEST_RECOGNIZER,))


def megabytes(size: int) -> int:
    return round(size / 1e6)
