"""Audio files, turned into what a recognizer wants.

SpeechRecognition decodes plain mono files and converts the rate. It rejects float and extensible
WAV, clips when it sums stereo and misreads 8-bit AIFF, so miniaudio decodes the others; and its
rate conversion has no filter, so one is put in front of it.
"""

import io
import warnings
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Literal

import miniaudio
import numpy as np

from ..errors import SpeechError
from ..recognizers.recognition import RATE
from .waveform import Samples, Sound, resample

with warnings.catch_warnings():
    warnings.simplefilter("ignore", DeprecationWarning)  # It imports aifc and audioop.
    import speech_recognition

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

_NOT_AUDIO = "is not audio that I can read; save it as WAV, FLAC or AIFF"
_CUT_SHORT = "is damaged or cut short; copy or record it again"
_NO_SOUND = "has no sound in it; record it again"
_TOO_LONG = f"is longer than {LONGEST_SECONDS} seconds; cut it down to one phrase"
_TOO_LARGE = (
    f"is over {LARGEST_BYTES // 1_000_000} megabytes; cut it down to {LONGEST_SECONDS} seconds "
    "or less"
)


def read_audio(path: Path | str) -> Samples:
    """Mono samples at 16 kHz from a WAV, FLAC or AIFF file, whatever its name ends in."""
    try:
        sound = decode(_read(Path(path)))
    except ValueError as error:
        raise SpeechError(f"The file {str(path)!r} {error}.") from error
    if not len(sound.samples):
        raise SpeechError(f"The file {str(path)!r} {_NO_SOUND}.")
    return np.clip(_to_recognizer_rate(sound), -1, 1)


def decode(data: bytes) -> Sound:
    """A file's content as mono, at its own rate. A ValueError's text says what the file "is"."""
    info = _inspect(data)
    is_plain = info.nchannels == 1 and info.sample_width == 2 and data[:4] in (b"RIFF", b"FORM")
    if is_plain:
        # It fails in many ways, down to a missing FLAC program, on files that miniaudio can read.
        with suppress(Exception):
            return _decode_plain(data)
    return _decode_any(data, info)


def _read(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise ValueError("is a folder; name the audio files in it")
        if path.stat().st_size > LARGEST_BYTES:
            raise ValueError(_TOO_LARGE)
        with path.open("rb") as file:
            return file.read(LARGEST_BYTES)
    except FileNotFoundError as error:
        raise ValueError("does not exist; check its name") from error
    except OSError as error:
        raise ValueError("cannot be opened; check its name and permissions") from error


def _inspect(data: bytes) -> Any:
    """Refuse from the header alone, before any time goes on decoding."""
    if not data:
        raise ValueError(_NO_SOUND)
    is_flac = data.startswith((b"fLaC", b"ID3"))
    try:
        info = miniaudio.flac_get_info(data) if is_flac else miniaudio.wav_get_info(data)
    except (miniaudio.MiniaudioError, ZeroDivisionError) as error:
        is_audio = data[:4] == b"fLaC" or data[8:12] in (b"WAVE", b"AIFF", b"AIFC")
        is_cut = is_audio and (is_flac or _lacks_its_end(data))
        raise ValueError(_CUT_SHORT if is_cut else _NOT_AUDIO) from error
    if info.sample_rate not in _RATES or info.nchannels > _MOST_CHANNELS:
        raise ValueError("has an unusual rate or too many channels; save it as 16 kHz mono")
    if _lacks_its_end(data):
        raise ValueError(_CUT_SHORT)
    if info.duration > LONGEST_SECONDS and _stated_size(data) < _SIZE_UNKNOWN:
        raise ValueError(_TOO_LONG)
    return info


def _stated_size(data: bytes) -> int:
    order = _BYTE_ORDERS.get(data[:4])
    return int.from_bytes(data[4:8], order) if order else 0


def _lacks_its_end(data: bytes) -> bool:
    # The size should leave out the first eight bytes, but some writers count them.
    return len(data) < _stated_size(data) < _SIZE_UNKNOWN


def _decode_plain(data: bytes) -> Sound:
    with speech_recognition.AudioFile(io.BytesIO(data)) as source:
        if source.DURATION > LONGEST_SECONDS:
            raise ValueError(_TOO_LONG)
        samples = np.frombuffer(source.stream.read(), "<i2")
        return Sound((samples / 2**15).astype(np.float32), source.SAMPLE_RATE)


def _decode_any(data: bytes, info: Any) -> Sound:
    blocks, frames = [np.zeros(0, np.float32)], 0
    try:
        stream = miniaudio.stream_memory(
            data, miniaudio.SampleFormat.FLOAT32, info.nchannels, info.sample_rate, 16_384
        )
        with closing(stream):
            for block in stream:
                samples = np.nan_to_num(np.frombuffer(block, np.float32)).clip(-1, 1)
                blocks.append(samples.reshape(-1, info.nchannels).mean(axis=1))
                frames += len(blocks[-1])
                if frames > LONGEST_SECONDS * info.sample_rate:
                    raise ValueError(_TOO_LONG)
    except miniaudio.MiniaudioError as error:
        raise ValueError(_CUT_SHORT) from error
    if info.file_format == miniaudio.FileFormat.FLAC and frames < info.num_frames:
        raise ValueError(_CUT_SHORT)
    return Sound(np.concatenate(blocks), info.sample_rate)


def _to_recognizer_rate(sound: Sound) -> Samples:
    if sound.rate == RATE:
        return sound.samples
    if sound.rate < 2 * RATE:
        # SpeechRecognition draws straight lines between samples, which these have too few for.
        return resample(sound, RATE).samples
    # Half of full scale, so that the filter's overshoot cannot wrap round.
    integers = (_low_pass(sound).clip(-1.9, 1.9) * 2**30).astype("<i4")
    audio = speech_recognition.AudioData(integers.tobytes(), sound.rate, 4)
    converted = np.frombuffer(audio.get_raw_data(convert_rate=RATE), "<i4")
    return np.asarray(converted / 2**30, np.float32)


def _low_pass(sound: Sound) -> Samples:
    """Take out what 16 kHz cannot hold, or it would fold down into the speech."""
    reach = sound.rate // 400
    kernel = np.sinc(np.arange(-reach, reach + 1) * 0.95 * RATE / sound.rate)
    kernel *= np.blackman(len(kernel))
    filtered = np.convolve(sound.samples, (kernel / kernel.sum()).astype(np.float32))
    return np.asarray(filtered[reach:-reach], np.float32)
