"""Fetches one pinned file, carrying on from whatever an earlier attempt left.

Faults of the network are told apart from faults of the disk here, as both are OSError and each
has its own fix.
"""

import hashlib
import os
import ssl
from collections.abc import Callable, Generator
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from ..errors import SpeechError
from .catalog import HUB, RemoteFile

_STALL_SECONDS = 30
_ATTEMPTS = 4
_BLOCK = 1 << 18


class DownloadCancelledError(SpeechError):
    def __init__(self) -> None:
        super().__init__("models.download.stopped")


class TransferError(Exception):
    def __init__(self, cause: str, **details: object) -> None:
        self.key, self.details = f"models.download.{cause}", details


def download(file: RemoteFile, path: Path, on_size: Callable[[int], None]) -> None:
    """Make `path` hold exactly the pinned bytes. `on_size` may raise to stop the transfer."""
    for attempts_left in reversed(range(_ATTEMPTS)):
        before = size_of(path)
        try:
            if before < file.size:
                _append(file, path, on_size)
        except TransferError:
            # A connection that broke while delivering is worth another try; a dead one is not.
            if attempts_left and size_of(path) > before:
                continue
            raise
        if _matches(file, path):
            on_size(file.size)
            return
        path.unlink()
        if not before:  # Otherwise the fault may lie in the old part, so start afresh.
            break
    raise TransferError("wrong_file")


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _matches(file: RemoteFile, path: Path) -> bool:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == file.sha256


def _append(file: RemoteFile, path: Path, on_size: Callable[[int], None]) -> None:
    with path.open("ab") as stream, closing(_blocks(file, stream.tell())) as blocks:
        for offset, block in blocks:
            if offset == 0:
                stream.truncate(0)
            stream.write(block)
            if offset + len(block) > file.size:
                return
            on_size(offset + len(block))


def _blocks(file: RemoteFile, offset: int) -> Generator[tuple[int, bytes], None, None]:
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
                raise TransferError("broken")
    except (OSError, HTTPException, ValueError) as error:
        raise _explain(error) from error


def _explain(error: Exception) -> TransferError:
    if isinstance(error, HTTPError):
        return TransferError("refused", status=error.code)
    cause = getattr(error, "reason", None)
    if isinstance(cause, ssl.SSLCertVerificationError):
        return TransferError("untrusted")
    if isinstance(error, TimeoutError) or isinstance(cause, TimeoutError):
        return TransferError("stalled")
    return TransferError("unreachable")


def _address(file: RemoteFile) -> str:
    """Hugging Face's own variable names a mirror, for places where the hub is out of reach."""
    mirror = os.environ.get("HF_ENDPOINT")
    return file.url.replace(HUB, mirror.rstrip("/"), 1) if mirror else file.url


def _patience() -> int:
    chosen = os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "")
    return min(int(chosen), 3600) if chosen.isdecimal() and int(chosen) else _STALL_SECONDS


def _certificates() -> ssl.SSLContext:
    """The system's authorities and certifi's, since python.org's macOS build comes with none."""
    import certifi

    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
