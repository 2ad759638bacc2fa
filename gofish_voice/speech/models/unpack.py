"""The ways in which verified downloads become a model's folder."""

import shutil
import zipfile
from pathlib import Path, PurePosixPath, PureWindowsPath

_LARGEST_UNZIPPED = 1_000_000_000


def copy_files(source: Path, target: Path) -> None:
    for path in source.iterdir():
        shutil.copyfile(path, target / path.name)


def convert_parakeet(source: Path, target: Path) -> None:
    from ..recognizers.parakeet.convert import convert

    convert(source, target)


def convert_whisper(source: Path, target: Path) -> None:
    from ..recognizers.whisper.convert import convert

    convert(source, target)


def unzip(source: Path, target: Path) -> None:
    """Unpack the one archive in `source`, less its top folder.

    Only plain files are written, never links, and only inside `target`.
    """
    with zipfile.ZipFile(next(source.glob("*.zip"))) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if sum(member.file_size for member in members) > _LARGEST_UNZIPPED:
            raise ValueError("the archive is too large")
        for member in members:
            path = target.joinpath(*_safe_parts(member.filename)[1:])
            path.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(member) as packed, path.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)


def _safe_parts(name: str) -> tuple[str, ...]:
    parts = PurePosixPath(name).parts
    if len(parts) < 2 or ":" in name or ".." in parts or parts != PureWindowsPath(name).parts:
        raise ValueError(f"{name!r} is outside the archive's folder")
    return parts
