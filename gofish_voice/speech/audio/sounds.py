"""Short sounds that mark what happens. Each is a file in effects/."""

from functools import cache
from pathlib import Path

from .files import decode
from .waveform import Sound

EFFECTS = {path.stem: path for path in Path(__file__).with_name("effects").glob("*.flac")}


@cache
def effect(name: str) -> Sound:
    return decode(EFFECTS[name].read_bytes())
