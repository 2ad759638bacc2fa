"""Puts a model in place, or takes it away, so that its folder is always whole or absent.

All work is done in a hidden folder beside it and ends with one rename. A lock for each model makes
a second copy of the game wait for the first one's download; the system frees it if that copy dies.
"""

import errno
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile

from ..errors import SpeechError
from .catalog import Model, lookup
from .download import DownloadCancelledError, TransferError, download, size_of
from .store import download_folder, find, is_intact, seal

_LOCK_POLL_SECONDS = 0.1
_ROOM_TO_BUILD = 120_000_000


def fetch(
    name: str,
    progress: Callable[[int, int], None] | None = None,
    cancelled: Callable[[], bool] | None = None,
) -> Path:
    """The folder of a whole copy of the model, downloaded first if it is absent or damaged.

    `progress` is given the bytes so far and in all. `cancelled` is asked after each block, so on a
    stalled network it may go unasked until the timeout: call this from a daemon thread.
    """
    model = lookup(name)
    if folder := whole_copy(name):
        return folder
    model.check_library()
    root = download_folder()
    downloads = _workshop(root, model) / "downloads"

    def report(done: int) -> None:
        if cancelled and cancelled():
            raise DownloadCancelledError
        if progress:
            progress(done, model.size)

    try:
        with _lock(root, model, waiting=lambda: report(_downloaded(model, downloads))):
            if folder := whole_copy(name):
                return folder
            _download_all(model, downloads, report)
            return _install(model, downloads, root)
    except TransferError as error:
        raise model.fault(error.key, **error.details) from error
    except OSError as error:
        raise _disk_fault(model, root, error) from error


def remove(name: str) -> bool:
    """Delete a downloaded model and any unfinished download. False if there was neither."""
    model = lookup(name)
    root = download_folder()
    target, workshop = root / model.name, _workshop(root, model)

    def refuse() -> None:
        raise model.fault("models.remove.busy")

    try:
        if not (target.exists() or workshop.exists()):
            return False
        with _lock(root, model, waiting=refuse):
            _set_aside(target, workshop)
            shutil.rmtree(workshop)
    except OSError as error:
        raise model.fault("models.remove.failed", folder=root) from error
    return True


def whole_copy(name: str) -> Path | None:
    """The folder that `fetch` would return without downloading, if there is one."""
    folder = find(name)
    return folder if folder and is_intact(folder) else None


def _workshop(root: Path, model: Model) -> Path:
    return root / ".partial" / model.name


@contextmanager
def _lock(root: Path, model: Model, waiting: Callable[[], None]) -> Iterator[None]:
    from filelock import FileLock, Timeout

    path = _workshop(root, model).with_suffix(".lock")
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path)
    while not lock.is_locked:
        try:
            lock.acquire(timeout=_LOCK_POLL_SECONDS)
        except Timeout:
            waiting()
    try:
        yield
    finally:
        lock.release()


def _downloaded(model: Model, downloads: Path) -> int:
    return sum(min(size_of(downloads / file.name), file.size) for file in model.files)


def _room_needed(model: Model) -> int:
    return model.size + min(2 * model.size, _ROOM_TO_BUILD)


def _download_all(model: Model, downloads: Path, report: Callable[[int], None]) -> None:
    downloads.mkdir(parents=True, exist_ok=True)
    done = _downloaded(model, downloads)
    if shutil.disk_usage(downloads).free < _room_needed(model) - done:
        raise OSError(errno.ENOSPC, "not enough room")
    report(done)
    for file in model.files:
        download(file, downloads / file.name, lambda _: report(_downloaded(model, downloads)))


def _install(model: Model, downloads: Path, root: Path) -> Path:
    workshop, target = downloads.parent, root / model.name
    built = workshop / "built"
    shutil.rmtree(built, ignore_errors=True)
    built.mkdir()
    try:
        model.build(downloads, built)
        seal(built)
        _set_aside(target, workshop)
        built.rename(target)
    except (ValueError, BadZipFile) as error:
        raise model.fault("models.download.unpacking", reason=error) from error
    finally:
        shutil.rmtree(built, ignore_errors=True)
    shutil.rmtree(workshop, ignore_errors=True)
    return target


def _set_aside(target: Path, workshop: Path) -> None:
    """Deleting in place could be interrupted, and would leave half a model to be found."""
    workshop.mkdir(exist_ok=True)
    if target.exists() or target.is_symlink():
        target.rename(Path(tempfile.mkdtemp(dir=workshop)) / "old")


def _disk_fault(model: Model, root: Path, error: OSError) -> SpeechError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return model.fault("models.download.disk_full", megabytes=megabytes(_room_needed(model)))
    return model.fault("models.download.unwritable", folder=root)


def megabytes(size: int) -> int:
    return round(size / 1e6)
