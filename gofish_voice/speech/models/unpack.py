"""The ways in which verified downloads become a model's folder."""

import shutil
from pathlib import Path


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
    """Unpack the one archive in `source`, less its top folder."""
    shutil.unpack_archive(next(source.glob("*.zip")), target)
    [top] = target.iterdir()
    for path in top.iterdir():
        path.rename(target / path.name)
    top.rmdir()
