"""Turns a photo into a card's picture: upright, small, and with nothing in it but its pixels."""

import io
import warnings
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pillow_heif
from PIL import Image, ImageCms, ImageOps

from ...engine import SetupError
from .entries import MAX_PHOTO_BYTES, MAX_PHOTO_PIXELS, tidy

_SIDE = 900  # Pixels: sharp on a printed card.
_AT_ONCE = 2  # A photo can take half a gigabyte while it is open.
_FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF"]

pillow_heif.register_heif_opener()


def reencode_all(photos: Sequence[Path | None]) -> list[bytes | None]:
    """The files' heads are read first, so that a whole folder is refused quickly."""
    for photo in filter(None, photos):
        _opened(photo, tidy(photo.name)).close()
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        return list(pool.map(lambda photo: photo and reencoded(photo, tidy(photo.name)), photos))


def reencoded(photo: Path | bytes, place: str) -> bytes:
    """WebP, which keeps a drawing's clear background and a photo small."""
    with _opened(photo, place) as image:
        is_bare = image.info.keys() <= {"loop", "background"} and not getattr(
            image, "is_animated", 0
        )
        is_ready = image.format == "WEBP" and max(image.size) <= _SIDE and is_bare
        try:
            image.draft(None, (_SIDE, _SIDE))
            upright = _in_screen_colours(ImageOps.exif_transpose(image))
            upright.thumbnail((_SIDE, _SIDE))
        except Exception:  # Each decoder has errors of its own for a damaged file.
            raise SetupError("cards.errors.bad_picture", place=place) from None
    if is_ready:  # As in a deck that was written out, which must read back the same.
        return photo if isinstance(photo, bytes) else photo.read_bytes()
    written = io.BytesIO()
    Image.frombytes(upright.mode, upright.size, upright.tobytes()).save(written, "WEBP", quality=85)
    return written.getvalue()


def _opened(content: Path | bytes, place: str) -> Image.Image:
    too_big = SetupError(
        "cards.errors.big_picture",
        place=place,
        megabytes=MAX_PHOTO_BYTES // 10**6,
        megapixels=MAX_PHOTO_PIXELS // 10**6,
    )
    try:
        size = len(content) if isinstance(content, bytes) else content.stat().st_size
        with warnings.catch_warnings(action="ignore"):
            file = io.BytesIO(content) if isinstance(content, bytes) else content
            image = Image.open(file, formats=_FORMATS) if size <= MAX_PHOTO_BYTES else None
    except Image.DecompressionBombError:
        raise too_big from None
    except Exception:
        raise SetupError("cards.errors.bad_picture", place=place) from None
    if image is None:
        raise too_big
    if image.width * image.height > MAX_PHOTO_PIXELS:
        image.close()
        raise too_big
    return image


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
