"""Names a CTranslate2 model by one of its arrays. Voice prints are stored under that name."""

import struct
import zlib
from pathlib import Path
from typing import BinaryIO

import numpy as np

_FORMAT_VERSION = 6
_ARRAY = "encoder/layer_norm/gamma"
_TYPES = {0: "<f4", 4: "<f2"}


def fingerprint(path: Path) -> str:
    """Of a model.bin. CTranslate2 itself does not hand out its arrays."""
    with path.open("rb") as file:
        if _number(file, "I") != _FORMAT_VERSION or _string(file) != "WhisperSpec":
            raise ValueError(f"{path} is not a CTranslate2 Whisper model")
        _number(file, "I")  # the layout's revision
        for _ in range(_number(file, "I")):
            name = _string(file)
            file.seek(4 * _number(file, "B"), 1)  # the shape
            kind, size = _number(file, "B"), _number(file, "I")
            if name == _ARRAY:
                # Half precision, so that one model has one name however it was converted.
                array = np.frombuffer(file.read(size), _TYPES[kind]).astype("<f2")
                return f"whisper-{zlib.crc32(array.tobytes()):08x}"
            file.seek(size, 1)
    raise ValueError(f"{path} lacks {_ARRAY}")


def _number(file: BinaryIO, kind: str) -> int:
    return int(struct.unpack(f"<{kind}", file.read(struct.calcsize(kind)))[0])


def _string(file: BinaryIO) -> str:
    return file.read(_number(file, "H"))[:-1].decode()
