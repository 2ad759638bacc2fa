"""Where things are kept, and how a file is replaced so that a crash leaves the old or the new."""

import os
import time
from pathlib import Path

import platformdirs

_REPLACE_TRIES = 5


def home_folder() -> Path:
    override = os.environ.get("GOFISH_HOME")
    return Path(
        override or platformdirs.user_data_dir("gofish-voice", appauthor=False)
    ).expanduser()


def write_atomically(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _replace(draft: Path, path: Path) -> None:
    # Windows refuses while another program, such as a virus scanner, is reading the old file.
    for _ in range(_REPLACE_TRIES - 1):
        try:
            draft.replace(path)
        except PermissionError:
            time.sleep(0.02)
        else:
            return
    draft.replace(path)
