"""Puts a model in place, or takes it away, so that its folder is always whole or absent.

All work is done in a hidden folder beside it and ends with one rename. A lock for each model makes
a second copy of the game wait for the first one's download; the system frees it if that copy dies.
"""

import errno
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from ...message import Message
from .. import libraries
from .catalog import Model, lookup, megabytes
from .download import download, size_of
from .store import download_folder, find, is_intact, seal

_QUIET_SECONDS = 10.0
_LARGE = 1_000_000_000


def fetch(name: str, say: Callable[[Message], None] = lambda _: None) -> Path:
    """The folder of a whole copy of the model, downloaded first if it is absent or damaged.

    `say` is told of the start, the end and each slow quarter, as a bar is no use to a screen
    reader. The program may end at any moment of it, and the next call carries on from there.
    """
    model = lookup(name)
    if folder := whole_copy(name):
        return folder
    for module in model.libraries:  # Nobody should wait for a model that cannot be loaded.
        libraries.load(module)
    told_quarter, told_at = 0, time.monotonic()

    def report() -> None:
        nonlocal told_quarter, told_at
        quarter = 4 * _downloaded(model) // model.size
        if told_quarter < quarter < 4 and time.monotonic() - told_at >= _QUIET_SECONDS:
            told_quarter, told_at = quarter, time.monotonic()
            say(Message(f"models.download.quarter_{quarter}", model=model.title))

    try:
        _check_room(model)
        say(Message("models.download.started", model=model.title, megabytes=megabytes(model.size)))
        with _lock(model, blocking=True):
            folder = whole_copy(name) or _install(model, report)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            needed = megabytes(_room_needed(model))
            raise model.fault("models.download.disk_full", megabytes=needed) from error
        raise model.fault("models.download.unwritable", folder=download_folder()) from error
    say(Message(f"models.download.done.{model.kind}", name=model.name))
    return folder


def remove(name: str) -> bool:
    """Delete a downloaded model and any unfinished download. False if there was neither."""
    model = lookup(name)
    root = download_folder()
    target, work_folder = root / model.name, _work_folder(model)
    try:
        if not (target.exists() or work_folder.exists()):
            return False
        with _lock(model, blocking=False):
            _set_aside(target, work_folder)
            shutil.rmtree(work_folder)
    except TimeoutError as error:
        raise model.fault("models.remove.busy") from error
    except OSError as error:
        raise model.fault("models.remove.failed", folder=root) from error
    return True


def whole_copy(name: str) -> Path | None:
    """The folder that `fetch` would return without downloading, if there is one."""
    folder = find(name)
    return folder if folder and is_intact(folder) else None


def is_unfinished(name: str) -> bool:
    return os.access(_work_folder(lookup(name)), os.F_OK)


def mark_unfinished(name: str) -> None:
    """Record that a download is wanted, in case the game ends before it has begun."""
    with suppress(OSError):  # The download itself reports a folder that cannot be written.
        _work_folder(lookup(name)).mkdir(parents=True, exist_ok=True)


def _work_folder(model: Model) -> Path:
    return download_folder() / ".partial" / model.name


def _lock(model: Model, blocking: bool) -> AbstractContextManager[object]:
    from filelock import FileLock

    return FileLock(_work_folder(model).with_suffix(".lock"), blocking=blocking)


def _downloaded(model: Model) -> int:
    downloads = _work_folder(model) / "downloads"
    return sum(min(size_of(downloads / file.name), file.size) for file in model.files)


def _room_needed(model: Model) -> int:
    """For the download and what is built from it. A large model shrinks to under a third."""
    built = 2 * model.size if model.size < _LARGE else model.size // 3
    return model.size + built


def _check_room(model: Model) -> None:
    download_folder().mkdir(parents=True, exist_ok=True)
    if shutil.disk_usage(download_folder()).free < _room_needed(model) - _downloaded(model):
        raise OSError(errno.ENOSPC, "not enough room")


def _install(model: Model, report: Callable[[], None]) -> Path:
    """Files that are no use are deleted, or every game would take them for a download to resume."""
    work_folder, target = _work_folder(model), download_folder() / model.name
    downloads, built = work_folder / "downloads", work_folder / "built"
    downloads.mkdir(parents=True, exist_ok=True)
    if not all(download(model, file, downloads / file.name, report) for file in model.files):
        shutil.rmtree(work_folder)
        raise model.fault("models.download.wrong_file")
    shutil.rmtree(built, ignore_errors=True)
    built.mkdir()
    try:
        model.build(downloads, built)
        seal(built)
        _set_aside(target, work_folder)
        built.rename(target)
    except (ValueError, LookupError, shutil.ReadError) as error:
        shutil.rmtree(work_folder)
        raise model.fault("models.download.unpacking", reason=error) from error
    finally:
        shutil.rmtree(built, ignore_errors=True)
    shutil.rmtree(work_folder, ignore_errors=True)
    return target


def _set_aside(target: Path, work_folder: Path) -> None:
    """Deleting in place could be interrupted, and would leave half a model to be found."""
    work_folder.mkdir(exist_ok=True)
    if target.exists() or target.is_symlink():
        target.rename(Path(tempfile.mkdtemp(dir=work_folder)) / "old")
