"""Puts a model in place, or takes it away, so that its folder is always whole or absent.

All work is done in a hidden folder beside it and ends with one rename. A lock for each model makes
a second copy of the game wait for the first one's download; the system frees it if that copy dies.
"""

import errno
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import SpeechError
from .catalog import Model, lookup, megabytes
from .download import DownloadCancelledError, download, size_of
from .store import download_folder, find, is_intact, seal

_LOCK_POLL_SECONDS = 0.1
_LARGE = 1_000_000_000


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
    model.check_libraries()
    root = download_folder()
    downloads = _work_folder(root, model) / "downloads"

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
    except OSError as error:
        raise _disk_fault(model, root, error) from error


def remove(name: str) -> bool:
    """Delete a downloaded model and any unfinished download. False if there was neither."""
    model = lookup(name)
    root = download_folder()
    target, work_folder = root / model.name, _work_folder(root, model)

    def refuse() -> None:
        raise model.fault("models.remove.busy")

    try:
        if not (target.exists() or work_folder.exists()):
            return False
        with _lock(root, model, waiting=refuse):
            _set_aside(target, work_folder)
            shutil.rmtree(work_folder)
    except OSError as error:
        raise model.fault("models.remove.failed", folder=root) from error
    return True


def whole_copy(name: str) -> Path | None:
    """The folder that `fetch` would return without downloading, if there is one."""
    folder = find(name)
    return folder if folder and is_intact(folder) else None


def is_unfinished(name: str) -> bool:
    return os.access(_work_folder(download_folder(), lookup(name)), os.F_OK)


def mark_unfinished(name: str) -> None:
    """Record that a download is wanted, in case the game ends before it has begun."""
    with suppress(OSError):  # The download itself reports a folder that cannot be written.
        _work_folder(download_folder(), lookup(name)).mkdir(parents=True, exist_ok=True)


def _work_folder(root: Path, model: Model) -> Path:
    return root / ".partial" / model.name


@contextmanager
def _lock(root: Path, model: Model, waiting: Callable[[], None]) -> Iterator[None]:
    from filelock import FileLock, Timeout

    path = _work_folder(root, model).with_suffix(".lock")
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
    """For the download and what is built from it. A large model shrinks to under a third."""
    built = 2 * model.size if model.size < _LARGE else model.size // 3
    return model.size + built


def _download_all(model: Model, downloads: Path, report: Callable[[int], None]) -> None:
    downloads.mkdir(parents=True, exist_ok=True)
    done = _downloaded(model, downloads)
    if shutil.disk_usage(downloads).free < _room_needed(model) - done:
        raise OSError(errno.ENOSPC, "not enough room")
    report(done)
    for file in model.files:
        path = downloads / file.name
        if not download(model, file, path, lambda: report(_downloaded(model, downloads))):
            shutil.rmtree(downloads.parent)  # Or every game would start the download again.
            raise model.fault("models.download.wrong_file")


def _install(model: Model, downloads: Path, root: Path) -> Path:
    work_folder, target = downloads.parent, root / model.name
    built = work_folder / "built"
    shutil.rmtree(built, ignore_errors=True)
    built.mkdir()
    try:
        model.build(downloads, built)
        seal(built)
        _set_aside(target, work_folder)
        built.rename(target)
    except (ValueError, shutil.ReadError) as error:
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


def _disk_fault(model: Model, root: Path, error: OSError) -> SpeechError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return model.fault("models.download.disk_full", megabytes=megabytes(_room_needed(model)))
    return model.fault("models.download.unwritable", folder=root)
