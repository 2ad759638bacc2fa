"""The unit that listening works in: ten milliseconds at 16 kHz, as WebRTC's detectors want."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from .waveform import Samples

RATE = 16_000
FRAME = 160
FRAMES_PER_SECOND = RATE // FRAME
SILENT_DB = -100.0
#: Above this, what goes to a speaker is more than the gap between two words.
SOUNDING_DB = -60.0


def frames_in(seconds: float) -> int:
    return round(seconds * FRAMES_PER_SECOND)


def level_of(samples: Samples) -> float:
    """Loudness in decibels below full scale."""
    power = float(samples @ samples) / max(len(samples), 1)
    return max(10 * math.log10(power), SILENT_DB) if power else SILENT_DB


@dataclass(frozen=True, slots=True)
class Frame:
    samples: Samples
    #: How loud it is without any echo, in decibels.
    level: float
    #: The voice detector's verdict.
    voiced: bool
    #: What the program itself was saying at the time, if anything.
    own_words: str = ""
    #: Blanked, because it may hold the program's own voice.
    blanked: bool = False
    #: Its level may be that of the program's own sound.
    echoing: bool = False

    @classmethod
    def blank(cls) -> "Frame":
        return cls(np.zeros(FRAME, np.float32), SILENT_DB, voiced=False, blanked=True)


class RoomLevels:
    """How loud the room has been of late, so that thresholds follow it."""

    _QUIETEST_SPEECH_DB = -66.0

    def __init__(self) -> None:
        self._levels: deque[float] = deque(maxlen=frames_in(8))
        self._count = 0
        #: Anything below this is the room's steady noise.
        self.noise = self._QUIETEST_SPEECH_DB
        #: Anything below this may be talk in the background.
        self.murmur = self._QUIETEST_SPEECH_DB

    def note(self, level: float) -> None:
        self._levels.append(level)
        self._count += 1
        if self._count % 25 == 0:
            ordered = sorted(self._levels)
            self.noise = max(ordered[len(ordered) // 10] + 5, self._QUIETEST_SPEECH_DB)
            self.murmur = ordered[len(ordered) // 2] + 8
