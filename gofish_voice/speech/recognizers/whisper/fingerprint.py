"""Names a CTranslate2 model by one of its arrays. Voice prints are stored under that name."""

import mmap
import struct
import zlib
from pathlib import Path

import numpy as np

_ARRAY = b"encoder/layer_norm/gamma\0"
_TYPES = {0: "<f4", 4: "<f2"}
# After a vector's name come its rank and length, which are skipped, and then its type and bytes.
_HEADER = struct.Struct("<5xBI")


def fingerprint(path: Path) -> str:
    """Of a model.bin. CTranslate2 itself does not hand out its arrays."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        if (start := content.find(_ARRAY)) < 0:
            raise ValueError(f"{path} is not a CTranslate2 Whisper model")
        content.seek(start + len(_ARRAY))
        kind, size = _HEADER.unpack(content.read(_HEADER.size))
        # Half precision, so that one model has one name however it was converted.
        array = np.frombuffer(content.read(size), _TYPES[kind]).astype("<f2")
    return f"whisper-{zlib.crc32(array.tobytes()):08x}"
