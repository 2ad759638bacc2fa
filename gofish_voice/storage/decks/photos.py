"""Turns a photo into a card's picture: upright, small, and with nothing in it but its pixels."""

import io
import warnings
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import pillow_heif
from PIL import Image, ImageCms, ImageOps

from ...engine import SetupError
from ..files import refused_as
from .entries import MAX_PHOTO_BYTES, MAX_PHOTO_PIXELS, tidy

_SIDE = 900  # Pixels: sharp on a printed card.
_AT_ONCE = 2  # A photo can take half a gigabyte while it is open.
_FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF"]

pillow_heif.register_heif_opener()


def reencode_all(photos: Sequence[Path | None]) -> list[bytes | None]:
    """The files' heads are read first, so that a whole folder is refused quickly."""
    for photo in filter(None, photos):
        with refused_as("storage.cannot_read", photo), photo.open("rb") as file:
            _opened(file, photo.stat().st_size, tidy(photo.name))
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        return list(pool.map(lambda p: p and reencoded(p.read_bytes(), tidy(p.name)), photos))


def reencoded(photo: bytes, place: str) -> bytes:
    """WebP, which keeps a drawing's clear background and a photo small."""
    image = _opened(io.BytesIO(photo), len(photo), place)
    is_bare = image.info.keys() <= {"loop", "background"} and not getattr(image, "is_animated", 0)
    is_ready = image.format == "WEBP" and max(image.size) <= _SIDE and is_bare
    try:
        image.draft(None, (_SIDE, _SIDE))
        upright = _in_screen_colours(ImageOps.exif_transpose(image))
        upright.thumbnail((_SIDE, _SIDE))
    except Exception:  # Each decoder has errors of its own for a damaged file.
        raise SetupError("cards.errors.bad_picture", place=place) from None
    if is_ready:  # As in a deck that was written out, which must read back the same.
        return photo
    written = io.BytesIO()
    Image.frombytes(upright.mode, upright.size, upright.tobytes()).save(written, "WEBP", quality=85)
    return written.getvalue()


def _opened(file: BinaryIO, size: int, place: str) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"), suppress(Image.DecompressionBombError):
            image = Image.open(file, formats=_FORMATS) if size <= MAX_PHOTO_BYTES else None
            if image and image.width * image.height <= MAX_PHOTO_PIXELS:
                return image
    except Exception:
        raise SetupError("cards.errors.bad_picture", place=place) from None
    limits = {"megabytes": MAX_PHOTO_BYTES // 10**6, "megapixels": MAX_PHOTO_PIXELS // 10**6}
    raise SetupError("cards.errors.big_picture", place=place, **limits)


def _in_screen_colours(image: Image.Image) -> Image.Image:
    """A phone's wide colours would look dull once their profile is dropped."""
    if image.mode.startswith("I;16"):
        image = image.point(lambda level: level / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if profile := image.info.get("icc_profile"):
        image.thumbnail((_SIDE, _SIDE))
        with suppress(ImageCms.PyCMSError):
            screen = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), screen, 0, mode) or image  # type: ignore[arg-type]
    return image.convert(mode)
