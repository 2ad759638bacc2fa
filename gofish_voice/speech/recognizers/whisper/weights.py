"""Read the arrays of a CTranslate2 model.bin, which CTranslate2 itself does not hand out.

Arrays are read one at a time and not mapped, so that the file's pages do not count against the
game's memory, and the file is not held open on Windows.
"""

import struct
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

_FORMAT_VERSION = 6
_TYPES = {0: "<f4", 1: "i1", 2: "<i2", 3: "<i4", 4: "<f2"}


class Weights:
    """The arrays of one model file, by name. A damaged file raises ValueError."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._index: dict[str, tuple[int, str, tuple[int, ...]]] = {}
        with path.open("rb") as file:
            try:
                self._read_index(file)
            except (KeyError, struct.error) as error:
                raise ValueError(f"{path} is cut short or damaged") from error

    def __contains__(self, name: str) -> bool:
        return name in self._index

    def stored(self, name: str) -> NDArray[Any]:
        offset, kind, shape = self._index[name]
        return np.fromfile(self._path, kind, int(np.prod(shape)), offset=offset).reshape(shape)

    def scale(self, name: str) -> NDArray[np.float32]:
        """What each stored row is to be divided by, as a column."""
        rows = self._index[name][2][0]
        scale = self.stored(f"{name}_scale") if f"{name}_scale" in self else 1
        return np.broadcast_to(np.asarray(scale, np.float32), rows)[:, None]

    def floats(self, name: str) -> NDArray[np.float32]:
        array = self.stored(name).astype(np.float32)
        if array.ndim == 2:
            array /= self.scale(name)
        return array

    def _read_index(self, file: BinaryIO) -> None:
        if _number(file, "I") != _FORMAT_VERSION or _string(file) != "WhisperSpec":
            raise ValueError(f"{self._path} is not a CTranslate2 Whisper model")
        _number(file, "I")  # the layout's revision
        for _ in range(_number(file, "I")):
            name = _string(file)
            shape = tuple(_number(file, "I") for _ in range(_number(file, "B")))
            kind, size = _TYPES[_number(file, "B")], _number(file, "I")
            self._index[name] = (file.tell(), kind, shape)
            file.seek(size, 1)
        for _ in range(_number(file, "I")):
            alias = _string(file)
            self._index[alias] = self._index[_string(file)]


def _number(file: BinaryIO, kind: str) -> int:
    return int(struct.unpack(f"<{kind}", file.read(struct.calcsize(kind)))[0])


def _string(file: BinaryIO) -> str:
    return file.read(_number(file, "H"))[:-1].decode()
