"""Fetches one pinned file, carrying on from whatever an earlier attempt left.

Faults of the network are told apart from faults of the disk here, as both are OSError and each
has its own fix.
"""

import hashlib
import math
import os
import ssl
import time
from collections.abc import Callable, Iterator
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
    """Whether `path` now holds the pinned bytes. `report` is called after each block."""
    resumed = size_of(path) > 0
    _complete(model, file, path, report)
    if _matches(file, path):
        return True
    path.unlink()
    return resumed and download(model, file, path, report)  # The old part may have been damaged.


def _complete(model: Model, file: RemoteFile, path: Path, report: Callable[[], None]) -> None:
    pauses = list(_PAUSES)
    while (held := size_of(path)) < file.size:
        try:
            with path.open("ab") as stream:
                for block in _blocks(model, file, held):
                    stream.write(block)
                    report()
            return
        except SpeechError as fault:
            if size_of(path) > held:
                pauses = list(_PAUSES)
            elif pauses and (asked := _retry_after(fault.__cause__)) <= _LONGEST_PAUSE_SECONDS:
                time.sleep(max(asked, pauses.pop(0)))
            else:
                raise


def _retry_after(error: BaseException | None) -> float:
    """The seconds that the server asked to be left alone for. Endless if trying again is no use."""
    if not isinstance(error, HTTPError):
        return math.inf if _cause(error) == "untrusted" else 0
    if error.code not in _TEMPORARY_STATUSES:
        return math.inf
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


def _blocks(model: Model, file: RemoteFile, offset: int) -> Iterator[bytes]:
    """The file from `offset` on, even if the server insists on sending it from the start."""
    headers = {"User-Agent": "gofish-voice"} | ({"Range": f"bytes={offset}-"} if offset else {})
    try:
        request = Request(_address(file), headers=headers)
        with urlopen(request, timeout=_patience(), context=_certificates()) as response:
            position = offset if response.status == HTTPStatus.PARTIAL_CONTENT else 0
            while position <= file.size and (block := response.read1(_BLOCK)):
                yield block[max(offset - position, 0) :]
                position += len(block)
            if response.length:
                raise IncompleteRead(b"", response.length)
    except (OSError, HTTPException, ValueError) as error:
        status = getattr(error, "code", None)
        raise model.fault(f"models.download.{_cause(error)}", status=status) from error


def _cause(error: BaseException | None) -> str:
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
