"""What the microphone shows besides words: that it is dead, a sound for a switch, a leak."""

from collections import deque

import numpy as np

from ..audio.frames import FRAME, FRAMES_PER_SECOND, RATE, Frame, frames_in, level_of
from ..audio.waveform import Samples, fade

_DEAD_DB = -85.0  # Under the hiss of any working microphone.
_PRESS = frames_in(0.03)
_RELEASE = frames_in(0.4)
_LEAK_WINDOW = frames_in(0.3)
_LEAK_EVERY = frames_in(0.05)
_LOUDEST_CROSSTALK_DB = -54.0  # A headset's own microphone picks up a little of it.
_SAME_SOUND = 10  # Standard deviations. Other voices reach about 8.
_LEAK_BAND = (200, 5000)


class SignalWatch:
    """A muted microphone, and on macOS one that is denied, gives silence and no error."""

    def __init__(self) -> None:
        self.dead_seconds = self.alive_seconds = 0.0
        self.ever_alive = False

    def feed(self, heard: Samples) -> None:
        if level_of(heard) < _DEAD_DB:
            self.dead_seconds += 1 / FRAMES_PER_SECOND
            self.alive_seconds = 0.0
        else:
            self.alive_seconds += 1 / FRAMES_PER_SECOND
            self.dead_seconds, self.ever_alive = 0.0, True


class SoundSwitch:
    """Any sound above a level is one press, however long it goes on."""

    def __init__(self) -> None:
        self._loud = self._soft = 0
        self._released = False

    def pressed(self, frame: Frame, level: float) -> bool:
        loud = frame.level > level
        self._soft = 0 if loud else self._soft + 1
        self._released = self._released or self._soft >= _RELEASE
        self._loud = self._loud + 1 if loud and not frame.echoing else 0
        if not self._released or self._loud < _PRESS:
            return False
        self._released = False
        return True


class LeakWatch:
    """Notices when what is played for one listener can be heard in the room.

    Where headphones and loudspeaker are one device, the system switches between them without
    telling programs. Only the microphone can show it.
    """

    def __init__(self) -> None:
        self._heard: deque[Samples] = deque([np.zeros(FRAME, np.float32)], _LEAK_WINDOW)
        self._count = 0

    def leaks(self, heard: Samples, played: Samples | None) -> bool:
        """`played` is the last second or so of private sound, while there is any."""
        self._heard.append(heard)
        self._count += 1
        if played is None or self._count % _LEAK_EVERY:
            return False
        recent = np.concatenate(self._heard)
        if level_of(recent) < _LOUDEST_CROSSTALK_DB:
            return False
        source = _source(recent, played)
        return source is not None and _echo_level(recent, source) > _LOUDEST_CROSSTALK_DB


def _source(heard: Samples, played: Samples) -> Samples | None:
    """The stretch of `played` that can be found in `heard`, comparing them by phase alone."""
    size = 1 << (len(heard) + len(played)).bit_length()
    cross = np.fft.rfft(fade(played, FRAME), size) * np.fft.rfft(fade(heard, FRAME), size).conj()
    low, high = (hertz * size // RATE for hertz in _LEAK_BAND)
    cross[:low] = cross[high:] = 0
    fit = np.abs(np.fft.irfft(cross / (np.abs(cross) + 1e-9)))
    start = int(fit[: len(played)].argmax())
    # Two clicks match too, but then so do the delays around them.
    around = fit.take(start + np.arange(-5 * FRAME, 5 * FRAME), mode="wrap")
    if fit[start] <= _SAME_SOUND * np.sqrt(np.mean(around**2)):
        return None
    return np.pad(played, (0, len(heard)))[start : start + len(heard)]


def _echo_level(heard: Samples, source: Samples) -> float:
    """How loud `source` is within `heard`, read where other sounds cover it least."""
    window = np.hanning(FRAME)
    echo, own = (abs(np.fft.rfft(each.reshape(-1, FRAME) * window)) for each in (heard, source))
    strong = own >= np.percentile(own, 95)
    gain = np.percentile(echo[strong] / (own[strong] + 1e-9), 20)
    return level_of(source * np.float32(gain))
