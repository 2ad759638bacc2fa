"""The per-user folder, and the one way in which its files are written and its text is decoded."""

import os
import re
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import chardet
import platformdirs

from ..engine import SetupError

# What decoding a damaged file can raise.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
# What editors and spreadsheets write. With any more allowed, short word lists are misread.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")
_TRIES = 5
_DRAFT = re.compile(r".+\.(json|ini|webp|pem)\.\d+\.tmp")


def home_folder() -> Path:
    """If it exists, it is first closed to the computer's other users."""
    override = os.environ.get("GOFISH_HOME")
    home = Path(
        override or platformdirs.user_data_dir("gofish-voice", appauthor=False)
    ).expanduser()
    with suppress(OSError):
        mode = home.stat().st_mode
        # A sticky folder, such as /tmp, belongs to everyone. What we put in it is still private.
        if stat.S_ISDIR(mode) and mode & 0o077 and not mode & stat.S_ISVTX:
            home.chmod(mode & 0o700)
    return home


def make_folder(folder: Path) -> None:
    """Make a folder and its missing parents, for this user alone."""
    if not folder.parent.exists() and folder.parent != folder:
        make_folder(folder.parent)
    folder.mkdir(mode=0o700, exist_ok=True)


def encoding_of(data: bytes, *also: str) -> str | None:
    """None if the bytes are not text."""
    return chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS + also, no_match_encoding=None
    )["encoding"]


def decoded(data: bytes) -> str | None:
    """Text as an editor or a spreadsheet saved it, or None if the bytes are not text."""
    encoding = encoding_of(data)
    return data.decode(encoding, "replace") if encoding else None


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace a file, so that a crash or a full disk leaves either the old one or the new.

    The file is private to this user. A link stays a link, and its target keeps its permissions.
    Text is written as UTF-8. Raises OSError.
    """
    data = content if isinstance(content, bytes) else content.encode(errors="replace")
    make_folder(path.parent)
    # Windows refuses while another program, such as a virus scanner, is reading the old file.
    # And a second copy of the game sweeps drafts away as it starts.
    for _ in range(_TRIES - 1):
        with suppress(PermissionError, FileNotFoundError):
            return _write(path, data)
        time.sleep(0.02)
    return _write(path, data)


@contextmanager
def refused_as(key: str, path: Path) -> Iterator[None]:
    """Turns an OSError into a sentence with its cause."""
    try:
        yield
    except OSError as error:
        raise SetupError(key, path=path, cause=error.strerror) from None


def set_aside(path: Path) -> Path:
    """Move a damaged file, unchanged, out of its folder. Returns where it now is."""
    name = f"{path.parent.name}-{path.stem}-{os.urandom(2).hex()}{path.suffix}"
    target = path.parent.parent / "set-aside" / name
    try:
        make_folder(target.parent)
        return path.rename(target)
    except OSError:
        return path


def sweep_drafts(home: Path) -> None:
    """Delete what was being written when a copy of the game was killed."""
    with suppress(OSError):
        for path in (*home.glob("*.tmp"), *home.glob("*/*.tmp")):
            if _DRAFT.fullmatch(path.name):
                path.unlink()


def _write(path: Path, data: bytes) -> None:
    target = Path(os.path.realpath(path))
    draft = target.with_name(f"{target.name}.{os.getpid()}.tmp")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.is_symlink() and target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
