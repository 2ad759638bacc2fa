"""Fetches one pinned file, carrying on from whatever an earlier attempt left.

Faults of the network are told apart from faults of the disk here, as both are OSError and each
has its own fix.
"""

import hashlib
import os
import ssl
import time
from collections.abc import Callable, Generator
from contextlib import closing
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus
from http.client import HTTPException, IncompleteRead
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from ..errors import SpeechError
from .catalog import HUB, Model, RemoteFile

_STALL_SECONDS = 30
#: The pause after each try in a row that gains nothing. The next such try is the last.
_PAUSES = (0.5, 1.0, 2.0, 4.0)
_LONGEST_PAUSE_SECONDS = 300
_TEMPORARY_STATUSES = (408, 429, 500, 502, 503, 504)
_BLOCK = 1 << 18


def download(model: Model, file: RemoteFile, path: Path, report: Callable[[], None]) -> bool:
    """Whether `path` now holds the pinned bytes. `report` is called often, and may raise."""
    resumed = size_of(path) > 0
    _complete(model, file, path, report)
    if _matches(file, path):
        return True
    path.unlink()
    return resumed and download(model, file, path, report)  # The old part may have been damaged.


def _complete(model: Model, file: RemoteFile, path: Path, report: Callable[[], None]) -> None:
    furthest, pauses = size_of(path), list(_PAUSES)
    while size_of(path) < file.size:
        try:
            _append(model, file, path, report)
            return
        except SpeechError as fault:
            if (asked := _retry_after(fault.__cause__)) is None:
                raise
            if size_of(path) > furthest:
                furthest, pauses = size_of(path), list(_PAUSES)
                continue
            if not pauses or asked > _LONGEST_PAUSE_SECONDS:
                raise
            until = time.monotonic() + max(asked, pauses.pop(0))
            while time.monotonic() < until:
                report()
                time.sleep(0.1)


def _retry_after(error: BaseException | None) -> float | None:
    """The seconds that the server asked to be left alone for. None if trying again is no use."""
    if not isinstance(error, HTTPError):
        return None if error is None or _cause(error) == "untrusted" else 0
    if error.code not in _TEMPORARY_STATUSES:
        return None
    asked = error.headers.get("Retry-After", "").strip()
    if date := parsedate_tz(asked):
        return mktime_tz(date) - time.time()
    return float(asked) if asked.isdecimal() else 0


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _matches(file: RemoteFile, path: Path) -> bool:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == file.sha256


def _append(model: Model, file: RemoteFile, path: Path, report: Callable[[], None]) -> None:
    with path.open("ab") as stream, closing(_blocks(model, file, stream.tell())) as blocks:
        for offset, block in blocks:
            if offset == 0:
                stream.truncate(0)
            stream.write(block)
            if offset + len(block) > file.size:
                return
            report()


def _blocks(
    model: Model, file: RemoteFile, offset: int
) -> Generator[tuple[int, bytes], None, None]:
    """Each block with its place in the file: from `offset`, or from 0 if the server insists."""
    headers = {"User-Agent": "gofish-voice"} | ({"Range": f"bytes={offset}-"} if offset else {})
    try:
        request = Request(_address(file), headers=headers)
        with urlopen(request, timeout=_patience(), context=_certificates()) as response:
            if response.status != HTTPStatus.PARTIAL_CONTENT:
                offset = 0
            while block := response.read1(_BLOCK):
                yield offset, block
                offset += len(block)
            if response.length:
                raise IncompleteRead(b"", response.length)
    except (OSError, HTTPException, ValueError) as error:
        status = getattr(error, "code", None)
        raise model.fault(f"models.download.{_cause(error)}", status=status) from error


def _cause(error: BaseException) -> str:
    causes = {
        HTTPError: "refused",
        IncompleteRead: "broken",
        ssl.SSLCertVerificationError: "untrusted",
        TimeoutError: "stalled",
    }
    reason = getattr(error, "reason", None)
    named = (causes[kind] for kind in causes if isinstance(error, kind) or isinstance(reason, kind))
    return next(named, "unreachable")


def _address(file: RemoteFile) -> str:
    """Hugging Face's own variable names a mirror, for places where the hub is out of reach."""
    mirror = os.environ.get("HF_ENDPOINT")
    return file.url.replace(HUB, mirror.rstrip("/"), 1) if mirror else file.url


def _patience() -> int:
    chosen = os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "")
    return min(int(chosen), 3600) if chosen.isdecimal() and int(chosen) else _STALL_SECONDS


def _certificates() -> ssl.SSLContext:
    """The system's authorities, which a school's proxy is among, and certifi's if it has none."""
    import certifi
    import truststore

    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(certifi.where())
    return context
