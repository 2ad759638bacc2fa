"""Keeps the program's own voice out of what it hears.

WebRTC's canceller removes echo well once it has learned the room, but says nothing of when that
is. So it is tested: until it has removed two seconds of the program's speech completely, the
microphone is blanked while the program speaks. Without the canceller it is always blanked then,
unless the voice goes to headphones.
"""

from collections import deque

import numpy as np

from ..audio.frames import SILENT_DB, SOUNDING_DB, Frame, RoomLevels, frames_in, level_of
from ..audio.waveform import Samples
from . import webrtc
from .likeness import LONGEST_DELAY, echo_delay, likeness
from .subtractor import Subtractor

_PROOF = frames_in(2)
_LONGEST_PROOF = frames_in(60)
_LEAK = 4  # Voiced frames in a row.
_SLACK = frames_in(0.06)
_RING_OUT = frames_in(0.5)
_RING_FALL_DB = 0.8  # For each frame, as in a room that rings for 0.75 s.
_WELL_SUBTRACTED_DB = 12
_STANDS_OUT_DB = 12
_MEMORY = frames_in(9)


class EchoGuard:
    """Turns microphone and speaker frames into frames fit to listen to. Touches no device."""

    def __init__(self) -> None:
        self._canceller = webrtc.echo_canceller()
        self._detector = webrtc.voice_detector()
        self._subtractor = Subtractor()
        self._leftovers: deque[tuple[float, float]] = deque(maxlen=frames_in(1.5))
        self._room = RoomLevels()
        self._history: deque[tuple[Samples, Samples]] = deque(maxlen=_MEMORY)
        self._heard: deque[float] = deque(maxlen=frames_in(4))
        self._played: deque[float] = deque(maxlen=frames_in(4))
        self._suspects: deque[int] = deque(maxlen=_MEMORY)
        self._now = 0
        self._words = ""
        self._since_own = self._since_played = self._since_loud = self._since_voice = _MEMORY
        self._delay = LONGEST_DELAY
        self._ringing = SILENT_DB
        self._leak = self._clean = 0
        self._proof = _PROOF
        #: Whether the microphone picks up the speaker at all. It does not with headphones.
        self.audible = True

    @property
    def trusted(self) -> bool:
        """Whether a voice heard over the program's can be taken for a player's."""
        return self._clean >= self._proof and bool(self._canceller or not self.audible)

    def slipped(self, frames: int) -> None:
        """The played sound has jumped in time, so the canceller must pass its test again."""
        if self.audible:
            self._clean = 0
            self._delay = min(self._delay + max(frames, 0), LONGEST_DELAY)

    def distrust(self) -> None:
        """Echo got through, so the canceller must pass a test twice as long as the last."""
        self._clean, self._delay, self.audible = 0, LONGEST_DELAY, True
        self._proof = min(2 * self._proof, _LONGEST_PROOF)

    def process(self, heard: Samples, played: Samples, words: str) -> Frame:
        """`played` went to the speaker as `heard` came in; `words` are set while it is speech."""
        played_level = level_of(played)
        self._since_played = 0 if played_level > SILENT_DB else self._since_played + 1
        resting = self._since_played > LONGEST_DELAY + _RING_OUT
        # With no echo to remove, the canceller would only mute the player's first word.
        untouched = resting or not self.audible
        samples, cleaned = (heard, heard) if untouched else self._without_echo(heard, played)
        level = level_of(cleaned)
        # Far softer than the microphone is leftover echo, and far louder is the filter's own error.
        # Either can pass for a voice, and a recognizer makes words of it.
        residue = self.trusted and abs(level_of(heard) - level_of(samples)) > _WELL_SUBTRACTED_DB
        voiced = self._voiced(cleaned, level) and not residue
        self._since_voice = 0 if voiced else self._since_voice + 1
        self._now += 1
        sounding = self._follow(level_of(heard), played_level, words)
        self._history.append((samples, played))
        self._room.note(level)
        past_echo = self._since_own - self._delay - _SLACK
        if self.trusted:
            if past_echo > 0:
                return Frame(samples, level, voiced)
            if voiced:
                self._suspects.append(self._now)
            return Frame(samples, level, voiced, self._words, echoing=self.audible)
        self._ringing -= _RING_FALL_DB
        if past_echo > 0:
            ringing = past_echo <= _RING_OUT and level <= self._ringing
            return Frame(samples, level, voiced and not ringing, echoing=ringing)
        self._ringing = max(self._ringing, level + 3)
        self._leak = self._leak + 1 if voiced else 0
        self._clean = 0 if self._leak >= _LEAK else self._clean + sounding
        return Frame.blank()

    def likeness(self, seconds: float) -> float:
        """How much the voice heard over the program's, in the last `seconds`, sounds like it."""
        count = min(frames_in(seconds) + LONGEST_DELAY, len(self._history))
        first = self._now - count + 1
        frames = [at - first for at in self._suspects if at > self._now - frames_in(seconds)]
        if not frames:
            return 0.0
        heard, played = zip(*list(self._history)[-count:], strict=True)
        return likeness(np.concatenate(heard), np.concatenate(played), frames)

    def _without_echo(self, heard: Samples, played: Samples) -> tuple[Samples, Samples]:
        """The frame for a recognizer, and the frame to detect voice in.

        The canceller can mute a short word altogether, so both are the subtractor's where it is
        doing well: the second only when it stands far above what that usually leaves.
        """
        if not self._canceller:
            return heard, heard
        cleaned = self._canceller(heard, played)
        rest = self._subtractor.process(heard, played)
        left = level_of(rest)
        if self._since_own == 0 and self._since_voice > _SLACK:
            self._leftovers.append((left, level_of(heard) - left))
        # Count frames, since a sum of energy would be swamped as soon as a player speaks.
        well = sum(reduction > _WELL_SUBTRACTED_DB for _, reduction in self._leftovers)
        if 2 * well <= len(self._leftovers):
            return cleaned, cleaned
        usual = sorted(self._leftovers)[len(self._leftovers) * 9 // 10][0]
        over_speech = self.trusted and self._since_own <= self._delay + _SLACK
        return rest, rest if over_speech and left > usual + _STANDS_OUT_DB else cleaned

    def _voiced(self, samples: Samples, level: float) -> bool:
        """In a quiet room the detector rests, as the canceller does: waiting should be cheap."""
        self._since_loud = 0 if level > self._room.noise else self._since_loud + 1
        if self._since_loud > _RING_OUT:
            return False
        return self._detector(samples) and self._since_loud == 0

    def _follow(self, heard: float, played: float, words: str) -> bool:
        """Keep track of own speech and of how late its echo comes. True while it sounds."""
        self._heard.append(heard)
        self._played.append(played)
        if not words:
            self._since_own += 1
            return False
        self._since_own = 0
        self._words = words
        if self._now % 20 == 0:
            self._measure_delay()
        return played > SOUNDING_DB

    def _measure_delay(self) -> None:
        pairs = zip(self._heard, self._played, strict=True)
        meanwhile = [heard for heard, played in pairs if played > SOUNDING_DB]
        if len(meanwhile) < 2 * LONGEST_DELAY:
            return
        if (delay := echo_delay(list(self._heard), list(self._played))) is not None:
            if not self.audible:  # The headphones have come out.
                self._clean = 0
            self._delay, self.audible = delay, True
        elif sum(level > self._room.noise for level in meanwhile) < len(meanwhile) / 10:
            self._delay, self.audible = 0, False
