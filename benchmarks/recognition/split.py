"""The recordings, divided once and for all into a part to fit on and a part only to report.

No speaker, room or noise is in both. The division reads names alone, never results.
"""

import csv
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

SIGNAL_TO_NOISE = 15  # decibels, in a room
_REPORTED_MEN = ("george", "lucas")
_REPORTED_ROOMS = ("office", "corridor", "stairway")
_REPORTED_NOISES = ("_3-", "dishes")  # ESC-10's third fold shares no recording with the others.


class Recording(NamedTuple):
    path: Path
    words: str
    speaker: str


@dataclass(frozen=True)
class Part:
    voices: Path
    reported: bool

    def recordings(self, folder):
        listed = (
            Recording(self.voices / row["file"], row["text"], row["speaker"])
            for index in ("clips.tsv", "more-clips.tsv")
            for row in csv.DictReader(
                (self.voices / index).read_text(encoding="utf-8").splitlines(), delimiter="\t"
            )
            if row["file"].startswith(f"{folder}/")
        )
        return [each for each in listed if _is_reported(folder, each.speaker) == self.reported]

    def rooms(self):
        return self._files("rooms", _REPORTED_ROOMS)

    def noises(self):
        return self._files("noise", _REPORTED_NOISES)

    def _files(self, folder, marks):
        files = sorted((self.voices / folder).glob("*.flac"))
        return [file for file in files if any(m in file.name for m in marks) == self.reported]


def _is_reported(folder, speaker):
    # GCompris's licence lets nothing be fitted to it, and the coffee orders name no speaker.
    if folder == "other-words" or not speaker:
        return True
    if folder == "adult-words":
        return speaker in _REPORTED_MEN
    # Half of the few children are reported, and a third of the many adults.
    return zlib.crc32(speaker.encode()) % (3 if folder == "many-words" else 2) == 0
