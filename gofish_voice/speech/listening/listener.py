"""The live microphone: sound in, utterances out.

The sound system's thread only queues frames. A thread of our own cleans and segments them, and
the caller's thread does the slow work of understanding, so that nothing is missed meanwhile.
"""

import queue
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Self, TypeVar

import numpy as np

from ..audio.devices import Device, open_microphone
from ..audio.frames import FRAME, RATE, Frame, frames_in
from ..audio.reference import Played, Reference
from ..audio.waveform import Samples
from ..errors import SpeechError
from .echo import EchoGuard
from .segmenter import Segmenter, Utterance

Meaning = TypeVar("Meaning")

_PLAIN_PAUSE_SECONDS = 0.6
_FOLLOW_SECONDS = 0.25
_SURELY_ECHO = 0.55  # Other voices over the speaker reach about 0.5, and scraps of echo 0.6 to 0.8.
_MAYBE_ECHO = 0.2
_TOO_SHORT_TO_TELL_SECONDS = 0.4
_BACKLOG_BLOCKS = 500


class Listener:
    """Listens from the moment it is made. Raises SpeechError if there is no microphone.

    Iterate over it for each utterance's samples, or use `understood` to answer sooner.
    """

    def __init__(self, reference: Reference | None = None, device: Device | None = None) -> None:
        #: While set, nothing is heard but in the time that `unmute_for` gives.
        self.muted = False
        #: Called, on the listener's thread, when a voice starts over the program's own, and the
        #: canceller would chop it up unless the program falls silent.
        self.on_talked_over: Callable[[], None] = lambda: None
        self._reference = reference or Reference()
        self._guard = EchoGuard()
        self._segmenter = Segmenter()
        self._blocks: queue.Queue[list[tuple[Samples, Played]]] = queue.Queue(_BACKLOG_BLOCKS)
        self._rest = np.zeros(0, np.float32)
        self._changed = threading.Condition()
        self._offer: Utterance | None = None
        self._fault: SpeechError | None = None
        self._closed = False
        self._unmuted_frames = 0
        self._stream = open_microphone(device, RATE, self._take)
        self.device = self._stream.device
        self._thread = threading.Thread(target=self._run, name="listener", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Samples]:
        return self.understood(lambda utterance: (utterance.samples, _PLAIN_PAUSE_SECONDS))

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
        with self._changed:
            self._unmuted_frames = frames_in(seconds)

    def heard_echo(self) -> None:
        """Report that an utterance turned out to be the program's own words."""
        with self._changed:
            self._guard.distrust()

    def understood(
        self,
        judge: Callable[[Utterance], tuple[Meaning, float]],
        follow: Callable[[Samples], None] = lambda samples: None,
    ) -> Iterator[Meaning]:
        """Yield what each utterance means, until closed or the microphone fails.

        `judge` is called at each short pause. It returns the meaning so far, and how many seconds
        of quiet make that final. If speech resumes sooner, the longer utterance is judged instead.
        `follow` is shown speech that is still going on, so that decoding can keep up with it.
        """
        while utterance := self._next_offer(follow):
            meaning, patience = judge(utterance)
            if self._settles(utterance, patience):
                yield meaning
        if self._fault:
            raise self._fault

    def close(self) -> None:
        self._end(None)
        self._thread.join(2)

    def _next_offer(self, follow: Callable[[Samples], None]) -> Utterance | None:
        while True:
            with self._changed:
                if self._changed.wait_for(lambda: self._offer or self._closed, _FOLLOW_SECONDS):
                    offer, self._offer = self._offer, None
                    return None if self._closed else offer
                so_far = self._segmenter.so_far() if self._segmenter.speaking else None
            if so_far is not None:
                follow(so_far)

    def _settles(self, utterance: Utterance, patience: float) -> bool:
        segmenter = self._segmenter
        with self._changed:
            while not (self._closed or self._offer or segmenter.number != utterance.number):
                if segmenter.speaking:
                    break
                if self._blocks.empty() and segmenter.quiet_for >= patience:
                    segmenter.close()
                    return True
                self._changed.wait(0.02)
            return False

    def _take(self, block: Samples) -> None:
        # Paired here, not later, so that a backlog does not shift one against the other.
        block = np.concatenate([self._rest, block])
        whole = len(block) - len(block) % FRAME
        self._rest = block[whole:]
        pairs = [(frame, self._reference.take()) for frame in block[:whole].reshape(-1, FRAME)]
        if not self._blocks.full():
            self._blocks.put_nowait(pairs)

    def _run(self) -> None:
        try:
            while not self._closed:
                self._stream.check()
                try:
                    pairs = self._blocks.get(timeout=0.2)
                except queue.Empty:
                    continue
                with self._changed:
                    for heard, played in pairs:
                        self._hear(heard, played)
        except SpeechError as fault:
            self._end(fault)
        finally:
            self._stream.close()

    def _hear(self, heard: Samples, played: Played) -> None:
        if played.slip:
            self._guard.slipped(played.slip)
        frame = self._guard.process(heard, played.samples, played.words)
        if self._unmuted_frames and not self._segmenter.open:
            self._unmuted_frames -= 1
        if played.elsewhere or (self.muted and not self._unmuted_frames):
            frame = Frame.blank()
        was_open = self._segmenter.open
        utterance = self._segmenter.feed(frame)
        if self._segmenter.open and not was_open and frame.own_words and self._guard.audible:
            self.on_talked_over()
        if utterance:
            self._offer = self._screened(utterance)
            self._changed.notify_all()

    def _screened(self, utterance: Utterance) -> Utterance | None:
        """Drop sure echo, and keep `own_words` only on what might be echo."""
        if not utterance.own_words:
            return utterance
        alike = self._guard.likeness(len(utterance.samples) / RATE)
        if alike > _SURELY_ECHO:
            self._guard.distrust()
            self._segmenter.close()
            return None
        brief = utterance.voiced_seconds < _TOO_SHORT_TO_TELL_SECONDS
        if alike > _MAYBE_ECHO or (brief and self._guard.audible):
            return utterance
        return replace(utterance, own_words="")

    def _end(self, fault: SpeechError | None) -> None:
        with self._changed:
            self._fault = self._fault or fault
            self._closed = True
            self._changed.notify_all()
