"""Sound in, utterances out."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar, cast

import numpy as np

from ..audio.devices import Source
from ..audio.frames import FRAME, RATE, Frame, frames_in
from ..audio.reference import Played, Reference
from ..audio.waveform import Samples
from ..clock import REAL_TIME, Clock, Work
from .echo import EchoGuard
from .segmenter import Segmenter, Utterance
from .watches import LeakWatch, SignalWatch, SoundSwitch

Meaning = TypeVar("Meaning")

_log = logging.getLogger(__name__)

_SURELY_ECHO = 0.55  # Other voices over the speaker reach about 0.5, and scraps of echo 0.6 to 0.8.
_MAYBE_ECHO = 0.2
_TOO_SHORT_TO_TELL_SECONDS = 0.4
_WORD_SECONDS = 0.25  # Enough of a word for a recognizer to write it.
_IDLE_BLOCKS = 5
_BACKLOG_BLOCKS = 500


class Listener:
    """Give it sound with `queue` and `catch_up`, and then `poll` it."""

    def __init__(self, reference: Reference | None = None) -> None:
        #: While set, nothing is heard but in the time that `unmute_for` gives.
        self.muted = False
        #: Called, on the listener's thread, when a voice starts over the program's own, and the
        #: canceller would chop it up unless the program falls silent.
        self.on_talked_over: Callable[[], None] = lambda: None
        #: While set, no words are heard, and any sound above so many decibels calls `on_switch`.
        self.switch_level: float | None = None
        self.on_switch: Callable[[], None] = lambda: None
        #: Called when the microphone hears what is being played to one listener.
        self.on_leak: Callable[[], None] = lambda: None
        self.signal = SignalWatch()
        self._switch = SoundSwitch()
        self._leaks = LeakWatch()
        self._reference = reference or Reference()
        self._guard = EchoGuard()
        self._segmenter = Segmenter()
        self._blocks: deque[list[tuple[Samples, Played]]] = deque(maxlen=_BACKLOG_BLOCKS)
        self._rest = np.zeros(0, np.float32)
        self._lock = threading.Lock()
        self._offer: Utterance | None = None
        self._judged: tuple[Utterance, Any, float] | None = None
        self._unmuted_frames = 0

    @property
    def interruptible(self) -> bool:
        """Whether a player can be heard over the program's voice."""
        return self._guard.trusted

    @property
    def hearing_speech(self) -> bool:
        """Whether someone has begun to say something that is not settled yet."""
        return self._segmenter.open

    def unmute_for(self, seconds: float) -> None:
        """Hear whatever is begun in that time, to its end."""
        with self._lock:
            self._unmuted_frames = frames_in(seconds)

    def heard_echo(self) -> None:
        """Report that an utterance turned out to be the program's own words."""
        with self._lock:
            self._guard.distrust()

    def poll(self, judge: Callable[[Utterance], tuple[Meaning, float]]) -> Meaning | None:
        """What an utterance means, if one has just become final.

        `judge` is called at each short pause. It returns the meaning so far, and how many seconds
        of quiet make that final. If speech resumes sooner, the longer utterance is judged instead.
        With no quiet left to wait for, the meaning is final even while a noise goes on.
        """
        segmenter = self._segmenter
        with self._lock:
            offer, self._offer = self._offer, None
        if offer:
            self._judged = offer, *judge(offer)
        with self._lock:
            if not self._judged or self._judged[0].number != segmenter.number:
                return None
            judged, meaning, patience = self._judged
            if offer:  # Only the judge can tell more words from a noise that holds the turn open.
                segmenter.offer_by = offer.ended + max(patience, _WORD_SECONDS)
            sounding = self._offer or self._blocks or segmenter.speaking
            quiet = 0 if sounding else segmenter.quiet_for
            if patience <= _WORD_SECONDS:  # Too short a wait to be worth hearing it all again.
                quiet = max(quiet, segmenter.faded_for(judged.ended))
            if quiet < patience:
                return None
            self._offer = None
            segmenter.close()
        return cast(Meaning, meaning)

    def queue(self, block: Samples) -> bool:
        """Whether it should be heard at once. In an idle room, blocks can wait for more."""
        # Paired here, not later, so that a backlog does not shift one against the other.
        block = np.concatenate([self._rest, block])
        whole = len(block) - len(block) % FRAME
        self._rest = block[whole:]
        pairs = [
            (frame, self._reference.next_frame()) for frame in block[:whole].reshape(-1, FRAME)
        ]
        self._blocks.append(pairs)
        sounding = any(played.words or played.elsewhere is not None for _, played in pairs)
        return sounding or self._segmenter.open or len(self._blocks) >= _IDLE_BLOCKS

    def catch_up(self) -> None:
        while self._blocks:
            with self._lock:
                for heard, played in self._blocks.popleft():
                    self._hear(heard, played)

    def _hear(self, heard: Samples, played: Played) -> None:
        self.signal.feed(heard)
        if self._leaks.leaks(heard, played.elsewhere):
            self.on_leak()
        if played.slip:
            self._guard.slipped(played.slip)
        frame = self._guard.process(heard, played.samples, played.words)
        if self._unmuted_frames and not self._segmenter.open:
            self._unmuted_frames -= 1
        if (level := self.switch_level) is not None and self._switch.pressed(frame, level):
            self.on_switch()
        deaf = level is not None or (self.muted and not self._unmuted_frames)
        if deaf or played.elsewhere is not None:
            frame = Frame.blank()
        was_open = self._segmenter.open
        utterance = self._segmenter.feed(frame)
        if self._segmenter.open and not was_open and frame.own_words and self._guard.audible:
            self.on_talked_over()
        if utterance:
            self._offer = self._screened(utterance)

    def _screened(self, utterance: Utterance) -> Utterance | None:
        """Drop sure echo, and keep `own_words` only on what might be echo."""
        if not utterance.own_words:
            return utterance
        alike = self._guard.likeness(len(utterance.samples) / RATE)
        if alike > _SURELY_ECHO:
            _log.info("Dropped as echo of %r: likeness %.2f", utterance.own_words, alike)
            self._guard.distrust()
            self._segmenter.close()
            return None
        brief = utterance.voiced_seconds < _TOO_SHORT_TO_TELL_SECONDS
        if alike > _MAYBE_ECHO or (brief and self._guard.audible):
            return utterance
        return replace(utterance, own_words="")


class LiveListener(Listener):
    """Listens to a microphone from the moment it is made. Raises SpeechError if there is none.

    The sound system's thread only queues frames. A thread of our own cleans and segments them, and
    the caller's thread does the slow work of understanding, so that nothing is missed meanwhile.
    """

    def __init__(
        self, source: Source, reference: Reference | None = None, clock: Clock = REAL_TIME
    ) -> None:
        super().__init__(reference)
        #: Called when it is worth calling `poll`.
        self.on_news: Callable[[], None] = lambda: None
        self._fault: Exception | None = None
        self._worker = clock.worker("listener", self._run())
        self._connection = source(RATE, self._take)
        self.device = self._connection.device
        self._worker.start()

    def understood(self, judge: Callable[[Utterance], tuple[Meaning, float]]) -> Iterator[Meaning]:
        """Wait for each meaning in turn, for a caller with nothing else to do."""
        news = threading.Event()
        self.on_news = news.set
        while True:
            news.wait(0.25)
            news.clear()
            self.check()
            if (meaning := self.poll(judge)) is not None:
                yield meaning

    def check(self) -> None:
        """Raise the fault that has ended listening, if any."""
        if self._fault:
            raise self._fault

    def close(self) -> None:
        self._worker.stop()

    def _take(self, block: Samples) -> None:
        if self.queue(block):  # Waking a thread costs more than the work.
            self._worker.wake()

    def _run(self) -> Work:
        try:
            while True:
                self._connection.check()
                self.catch_up()
                if self.hearing_speech:
                    self.on_news()
                yield 0.2
        except Exception as fault:  # Raised again by `check`, where it can be told.
            self._fault = fault
            self.on_news()
        finally:
            self._connection.close()
