"""Where models are kept, and whether one is still whole.

Native libraries may crash or talk nonsense on a damaged file, so each installed folder carries a
list of its files' sizes and checksums. CRC-32 is enough to find damage, and quick enough for every
start; SHA-256 has already vouched for the download.
"""

import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from platformdirs import user_data_path

from .. import libraries
from ..errors import SpeechError
from .catalog import LIGHT_RECOGNIZER, RECOGNIZERS, lookup, obstacle

_MANIFEST = "checksums.json"
_PROJECT = Path(__file__).parents[3]


def download_folder() -> Path:
    if chosen := os.environ.get("GOFISH_MODELS"):
        return Path(chosen).expanduser().absolute()
    return user_data_path("gofish-voice", appauthor=False) / "models"


def note(event: str) -> None:
    """Remember that something which is said only once on this computer has been said."""
    with suppress(OSError):
        download_folder().mkdir(parents=True, exist_ok=True)
        (download_folder() / f".{event}").touch()


def is_noted(event: str) -> bool:
    return os.access(download_folder() / f".{event}", os.F_OK)


def find(name: str) -> Path | None:
    """The folder of a model that is present. Its files are not read: see `verify`."""
    model = lookup(name)
    in_checkout = (_PROJECT / "run.py").is_file()
    for root in (download_folder(), *([_PROJECT / "models"] if in_checkout else [])):
        try:
            others = sorted(root.glob(model.other_folders)) if model.other_folders else []
            for folder in (root / model.name, *others):
                if folder.is_dir() and any(folder.iterdir()):
                    return folder
        except OSError:
            continue
    return None


def require(name: str) -> Path:
    """As `find`, but a model that is absent is a fault."""
    model = lookup(name)
    if folder := find(name):
        return folder
    raise model.fault(f"models.absent.{model.kind}")


def choose_recognizer(asked: str | None, folder: Path | None) -> str:
    """The one asked for; else the kind in `folder`; else the best that is ready to use."""
    if folder:
        fitting = (name for name in RECOGNIZERS if (folder / lookup(name).marker).is_file())
    else:
        fitting = (name for name in RECOGNIZERS if find(name) and not obstacle(name))
    return asked or next(fitting, LIGHT_RECOGNIZER)


def open_recognizer(name: str, folder: Path, threads: int) -> Any:
    model = lookup(name)
    libraries.load(model.libraries[0])
    with loading(folder, name):
        return resolve_name(model.recognizer)(folder, threads)


def verify(folder: Path, name: str) -> None:
    if not is_intact(folder):
        raise _damaged(folder, name)


@contextmanager
def loading(folder: Path, name: str) -> Iterator[None]:
    """Keep a damaged copy of the model `name` from a library, and explain a failure to load it."""
    verify(folder, name)
    try:
        yield
    except SpeechError:
        raise
    except Exception as error:  # The libraries' errors share no narrower base.
        raise _damaged(folder, name) from error


def _damaged(folder: Path, name: str) -> SpeechError:
    if folder == download_folder() / name:
        # `models get` replaces only a folder that fails its checksums, so the advice differs.
        key = "models.unloadable" if is_intact(folder) else "models.damaged"
        return SpeechError(key, name=name)
    return SpeechError("models.foreign", folder=folder, name=name)


def is_intact(folder: Path) -> bool:
    """Whether the files are as installed. A folder that we did not install is taken on trust."""
    try:
        if not (folder / _MANIFEST).exists():
            return folder.is_dir()
        listed = json.loads((folder / _MANIFEST).read_bytes())
        return all(_fingerprint(folder / name) == value for name, value in listed.items())
    except (OSError, ValueError, AttributeError):
        return False


def seal(folder: Path) -> None:
    """Record what a new folder holds, and see that all of it has reached the disk."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    listed = {path.relative_to(folder).as_posix(): _fingerprint(path) for path in files}
    (folder / _MANIFEST).write_text(json.dumps(listed, indent=1), encoding="utf-8")
    for path in (*files, folder / _MANIFEST):
        with path.open("r+b") as file:
            os.fsync(file.fileno())


def _fingerprint(path: Path) -> dict[str, int]:
    size = checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            size += len(block)
            checksum = zlib.crc32(block, checksum)
    return {"size": size, "crc32": checksum}
