"""Where things are kept, and how a file is replaced so that a crash leaves the old or the new."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

import platformdirs
from charset_normalizer import from_bytes

_TRIES = 5
_FOLDERS = (".", "games", "results", "voices", "history", "decks", "pictures")
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_DRAFT = re.compile(r".+\.(json|ini|webp)\.\d+\.tmp")


def home_folder() -> Path:
    override = os.environ.get("GOFISH_HOME")
    return Path(
        override or platformdirs.user_data_dir("gofish-voice", appauthor=False)
    ).expanduser()


def decoded(data: bytes) -> str | None:
    """Text as an editor or a spreadsheet saved it."""
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100)
    # Not best(), which can take a Chinese name in UTF-8 for Windows-1252.
    first = min(readings, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    return None if first is None else str(first)


def write_atomically(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Windows refuses while another program, such as a virus scanner, is reading the old file.
    # And a second copy of the game sweeps drafts away as it starts.
    for _ in range(_TRIES - 1):
        with suppress(PermissionError, FileNotFoundError):
            return _write(path, content)
        time.sleep(0.02)
    return _write(path, content)


def sweep_drafts(home: Path) -> None:
    """Delete what was being written when a copy of the game was killed."""
    for folder in _FOLDERS:
        with suppress(OSError):
            for path in (home / folder).glob("*.tmp"):
                if _DRAFT.fullmatch(path.name):
                    path.unlink()


def _write(path: Path, content: str | bytes) -> None:
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content if isinstance(content, bytes) else _encoded(content))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _encoded(text: str) -> bytes:
    return text.replace("\n", os.linesep).encode()
