"""Audio files, decoded by libsndfile and turned into what a recognizer wants."""

import io
import re
from pathlib import Path
from typing import Literal

import numpy as np
import soundfile

from ..errors import SpeechError
from ..recognizers.recognition import RATE
from .waveform import Samples, Sound, resample

LONGEST_SECONDS = 60
LARGEST_BYTES = 200_000_000

_RATES = range(4_000, 384_001)
_MOST_CHANNELS = 32
_BYTE_ORDERS: dict[bytes, Literal["little", "big"]] = {
    b"RIFF": "little",
    b"RIFX": "big",
    b"FORM": "big",
}
#: A recorder writing to a pipe cannot go back to fill in the size, so it puts one of about 2 GB.
_SIZE_UNKNOWN = 0x7F00_0000
_READABLE = re.compile(rb"fLaC|OggS|ID3|caff|.{8}(WAVE|AIFF|AIFC)", re.DOTALL)
#: What phones, browsers and Windows record, by how the file begins.
_UNREADABLE = {
    "M4A/MP4": rb".{4}ftyp",
    "WebM/Matroska": rb"\x1a\x45\xdf\xa3",
    "WMA": rb"\x30\x26\xb2\x75",
    "AAC": rb"\xff[\xf0\xf1\xf8\xf9]",
    "AMR": rb"#!AMR",
}


class _Content(io.BytesIO):
    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        """A spoilt header can point before the start, and the error would only be printed."""
        return super().seek(max(offset, 0) if whence == io.SEEK_SET else offset, whence)


class _Decoder(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """Otherwise each read ends with a seek, which fails in a FLAC file of unstated length."""
        return False


def read_audio(path: Path | str) -> Samples:
    """Mono samples at 16 kHz from a WAV, FLAC, AIFF, MP3 or Ogg file, whatever its name ends in."""
    sound = decode(_read(Path(path)), str(path))
    if not len(sound.samples):
        raise _fault("empty", str(path))
    return for_recognizer(sound)


def for_recognizer(sound: Sound) -> Samples:
    return np.clip(resample(sound, RATE).samples, -1, 1)


def decode(data: bytes, name: str = "") -> Sound:
    """A file's content as mono, at its own rate."""
    if not data:
        raise _fault("empty", name)
    # The size should leave out the first eight bytes, but some writers count them.
    if len(data) < _stated_size(data) < _SIZE_UNKNOWN:
        raise _fault("cut_short", name)
    try:
        stream = _Decoder(_Content(data))
    except soundfile.SoundFileError as error:
        raise _why_unreadable(data, name) from error
    with stream:
        if stream.samplerate not in _RATES or stream.channels > _MOST_CHANNELS:
            raise _fault("unusual", name)
        try:
            return Sound(_mono(stream, name), stream.samplerate)
        except soundfile.SoundFileError as error:
            raise _fault("cut_short", name) from error


def _fault(cause: str, name: str, **details: object) -> SpeechError:
    return SpeechError(f"models.files.{cause}", file=name, seconds=LONGEST_SECONDS, **details)


def _read(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise _fault("folder", str(path))
        if path.stat().st_size > LARGEST_BYTES:
            raise _fault("too_large", str(path), megabytes=LARGEST_BYTES // 1_000_000)
        with path.open("rb") as file:
            return file.read(LARGEST_BYTES)
    except OSError as error:
        cause = "absent" if isinstance(error, FileNotFoundError) else "unopenable"
        raise _fault(cause, str(path)) from error


def _stated_size(data: bytes) -> int:
    order = _BYTE_ORDERS.get(data[:4])
    return int.from_bytes(data[4:8], order) if order else 0


def _why_unreadable(data: bytes, name: str) -> SpeechError:
    for format_name, start in _UNREADABLE.items():
        if re.match(start, data, re.DOTALL):
            return _fault("other_format", name, format=format_name)
    return _fault("encoding" if _READABLE.match(data) else "not_audio", name)


def _mono(stream: _Decoder, name: str) -> Samples:
    """Read a second at a time, since a header's length may be missing or wrong."""
    seconds = [np.zeros(0, np.float32)]
    while len(second := stream.read(stream.samplerate, "float32", always_2d=True)):
        if len(seconds) > LONGEST_SECONDS:
            raise _fault("too_long", name)
        seconds.append(np.nan_to_num(second).clip(-1, 1).mean(axis=1))
    samples = np.concatenate(seconds)
    if stream.format == "FLAC" and len(samples) < stream.frames < _SIZE_UNKNOWN:
        raise _fault("cut_short", name)
    return samples
