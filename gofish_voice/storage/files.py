"""Where things are kept, and how a file is replaced so that a crash leaves the old or the new."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

_TRIES = 5
_FOLDERS = (".", "games", "results", "voices", "history")
_DRAFT = re.compile(r".+\.(json|ini)\.\d+\.tmp")


def home_folder() -> Path:
    override = os.environ.get("GOFISH_HOME")
    return Path(
        override or platformdirs.user_data_dir("gofish-voice", appauthor=False)
    ).expanduser()


def write_atomically(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Windows refuses while another program, such as a virus scanner, is reading the old file.
    # And a second copy of the game sweeps drafts away as it starts.
    for _ in range(_TRIES - 1):
        with suppress(PermissionError, FileNotFoundError):
            return _write(path, text)
        time.sleep(0.02)
    return _write(path, text)


def sweep_drafts(home: Path) -> None:
    """Delete what was being written when a copy of the game was killed."""
    for folder in _FOLDERS:
        with suppress(OSError):
            for path in (home / folder).glob("*.tmp"):
                if _DRAFT.fullmatch(path.name):
                    path.unlink()


def _write(path: Path, text: str) -> None:
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
