"""Cuts a stream of frames into utterances. Pure: its only clock is the frames it is fed.

Nobody can tell from a pause alone whether a person has finished. So an utterance is offered at
its first short pause and stays open: more speech extends it, and it is offered again, until
whoever understands the words closes it.
"""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from ..audio.frames import FRAMES_PER_SECOND, SILENT_DB, Frame, RoomLevels, frames_in
from ..audio.waveform import Samples

LONGEST_SECONDS = 8.0
_GLIMPSE = frames_in(0.07)  # Quiet enough to start decoding, though it may be a stop in a word.
_PAUSE = frames_in(0.14)
_LEAD = frames_in(0.3)  # Kept before speech: detectors wake after a word's first consonant.
_TRAIL = frames_in(0.2)  # Of a long pause only this and the lead are kept.
_CONSONANT = frames_in(0.25)  # How long unvoiced sound after a vowel is still the word.
_LOST_VOWEL = frames_in(0.6)  # The same for loud sound: detectors lose a long vowel.
_FAINT = frames_in(0.18)  # So much faint sound is as good as a pause: it may be the room ringing.
_SHORTEST_VOICE = frames_in(0.06)
_MOST_PAUSES = 20
_FADED_DB = 30  # This far under the loudest vowel, sound is the room ringing.
_BACKGROUND_DB = 10  # This far under it, a voice may be someone else's.
_PEAK_FALL_DB = 1 / FRAMES_PER_SECOND


@dataclass(frozen=True)
class Utterance:
    samples: Samples
    #: The same for an utterance and its extensions.
    number: int
    voiced_seconds: float
    #: What the program was saying, if most of this was spoken over it.
    own_words: str = ""
    #: The microphone was blanked while it was being spoken, so its end may be missing.
    cut_short: bool = False
    #: When its sound began and ended, in seconds since listening began.
    began: float = 0.0
    ended: float = 0.0
    #: When its sound ended before each pause that was too long to be inside a word.
    pauses: tuple[float, ...] = ()


class Segmenter:
    def __init__(self) -> None:
        self._room = RoomLevels()
        self._kept: deque[Frame] = deque(maxlen=frames_in(LONGEST_SECONDS))
        self._lead: deque[Frame] = deque(maxlen=_LEAD)
        self.number = 0
        self._run = self._now = self._began = 0
        self._since_voice = self._since_loud = self._quiet = 0
        self._ended = self._offered = 0.0
        self.close()

    @property
    def open(self) -> bool:
        return bool(self._kept)

    @property
    def quiet_for(self) -> float:
        """Seconds since the open utterance last sounded."""
        return self._quiet / FRAMES_PER_SECOND

    @property
    def speaking(self) -> bool:
        """Whether it has sounded so lately that a word may still be going on."""
        return self.open and self._quiet < _PAUSE

    def faded_for(self, moment: float) -> float:
        """Seconds since that moment, if the sound had faded by then and has stayed faint."""
        frames = self._now - frames_in(moment)
        return frames / FRAMES_PER_SECOND if self._since_loud >= frames + _FAINT - _GLIMPSE else 0

    def close(self) -> None:
        """End the open utterance; the next speech starts another."""
        # The next word may have begun in the quiet that was kept, or in a sound that goes on.
        last = _LEAD if self.speaking else min(self._quiet, _TRAIL)
        self._lead = deque(
            [*list(self._kept)[max(len(self._kept) - last, 0) :], *self._lead], _LEAD
        )
        self._kept.clear()
        self.number += 1
        self._voiced = self._overlapped = 0
        self._peak = SILENT_DB
        self._cut_short = False
        #: If sound is still going on at this time, the utterance is offered without a pause.
        self.offer_by = math.inf
        self._pauses: tuple[float, ...] = ()
        self._own_words: dict[str, None] = {}

    def feed(self, frame: Frame) -> Utterance | None:
        """Take the next frame. Returns the utterance so far each time it pauses."""
        self._keep(frame)
        if self._voiced < _SHORTEST_VOICE:
            if self.open and not self.speaking:
                self.close()
            return None
        overdue = self._since_loud == _FAINT or self._now >= self.offer_by * FRAMES_PER_SECOND
        if self._quiet > _GLIMPSE or (self._quiet < _GLIMPSE and not overdue):
            return None
        self.offer_by = math.inf
        if self._ended <= self._offered:
            return None
        self._offered = self._ended
        return self.so_far()

    def _keep(self, frame: Frame) -> None:
        level = frame.level
        self._now += 1
        if not frame.blanked:
            self._room.note(level)
        elif self.speaking:
            self._cut_short = True
        self._peak -= _PEAK_FALL_DB
        self._since_loud = 0 if level > self._peak - _BACKGROUND_DB else self._since_loud + 1
        self._run = self._run + 1 if frame.voiced and level > self._threshold() else 0
        if self._run >= 2:
            self._add_voice(frame)
            return
        self._since_voice += 1
        sounding = level > max(self._room.noise, self._peak - _FADED_DB)
        longest = _LOST_VOWEL if level > self._peak - _BACKGROUND_DB else _CONSONANT
        if self.speaking and sounding and self._since_voice < longest:
            self._quiet = 0
            self._ended = self._now / FRAMES_PER_SECOND
        else:
            self._quiet += 1
        (self._kept if self.open and self._quiet <= _TRAIL else self._lead).append(frame)

    def _threshold(self) -> float:
        return max(self._room.noise, min(self._room.murmur, self._peak - _BACKGROUND_DB))

    def _add_voice(self, frame: Frame) -> None:
        if not self.open:
            self._began = self._now
        elif not self.speaking:
            self._pauses = (*self._pauses[-_MOST_PAUSES:], self._ended)
        self._kept.extend(self._lead)
        self._lead.clear()
        self._kept.append(frame)
        self._voiced += 1
        self._ended = self._now / FRAMES_PER_SECOND
        self._since_voice = self._quiet = 0
        self._peak = max(self._peak, frame.level)
        if frame.own_words:
            self._overlapped += 1
            self._own_words[frame.own_words] = None

    def so_far(self) -> Utterance:
        own_words = " ".join(self._own_words) if 2 * self._overlapped > self._voiced else ""
        seconds = self._voiced / FRAMES_PER_SECOND
        return Utterance(
            self._samples(),
            self.number,
            seconds,
            own_words,
            self._cut_short,
            began=self._began / FRAMES_PER_SECOND,
            ended=self._ended,
            pauses=self._pauses,
        )

    def _samples(self) -> Samples:
        """The open utterance's samples, less any background talk that came before it."""
        threshold = self._threshold()
        first = next((at for at, frame in enumerate(self._kept) if frame.level > threshold), 0)
        frames = list(self._kept)[max(first - _LEAD, 0) :]
        return np.concatenate([frame.samples for frame in frames])
