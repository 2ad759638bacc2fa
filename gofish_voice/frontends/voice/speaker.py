"""The game's voice: one thread that owns the voice, the speakers and the queue of things to say.

Lines are synthesized a sentence at a time, so the first sounds while the rest are being made. In
spare moments the thread makes the sentences that are likely to come next.
"""

import threading
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ...dialogue import Line, Phase, Scene
from ...language import Message
from ...speech.audio.devices import Device, SoundSystem
from ...speech.audio.playback import Playback, Tap
from ...speech.audio.reference import Reference
from ...speech.clock import Work
from ...speech.errors import faults_told
from ...speech.voices.text import Piece
from .reconnecting import PrivateDevice, ReconnectingDevice
from .recordings import CUE, Recordings
from .speaking_plan import Item, items_of, likely_sentences, private_device

if TYPE_CHECKING:
    from .frontend import VoiceFrontend

_LONGEST_QUEUE = 300
_QUEUED_SECONDS = 4.0
_LONGEST_HOLD_SECONDS = 6.0
_GOODBYE_SECONDS = 10.0
_BUSY_TICK_SECONDS = 0.02
_IDLE_TICK_SECONDS = 0.25
_PROBE = "deal"  # Noise in short bursts, which is easily found again in the microphone.
_IN_PLAY = Phase.PLAYING, Phase.COVERED


class Speaker:
    """Any thread may call these methods, and only `close` blocks."""

    def __init__(
        self, frontend: "VoiceFrontend", system: SoundSystem, reference: Reference
    ) -> None:
        self.talking = False
        self._frontend, self._table, self._system = frontend, frontend.table, system
        self._lock = threading.RLock()
        self._items: deque[Item] = deque(maxlen=_LONGEST_QUEUE)
        self._ahead: Iterator[Piece] = iter(())
        self._closed = self._pausing = False
        self._held_until: float | None = None
        self._recordings = Recordings(self._table)
        public = partial(self._connect, reference.push)
        private = partial(self._connect, reference.push_elsewhere)
        self._public = ReconnectingDevice(system, "speaker", public, self._table.notify)
        self._private = PrivateDevice(system, "speaker", private, self._report_private)
        self._probed = False
        self._worker = system.clock.worker("speaker", self._run())
        self._worker.start()

    @property
    def works(self) -> bool:
        """Whether it has a voice and a device, or soon will."""
        device = self._public.connection or not self._public.fault
        has_voice = self._recordings.voice or self._recordings.voice_coming
        return bool(has_voice and device and not self._closed)

    def follow(self, lines: Sequence[Line], scene: Scene) -> None:
        """Say the lines, and then make what is likely to come next."""
        self._pausing = self._pausing and scene.phase in _IN_PLAY
        with self._lock:
            self._queue([item for line in lines for item in items_of(line, scene)])
            self._ahead = likely_sentences(scene)

    def cue(self) -> None:
        """Sound the note that invites a player to speak."""
        self._queue([Item(CUE)])

    def hush(self) -> None:
        with self._lock:
            self._items.clear()
            self._held_until, self._probed = None, False
            for playback in self._playbacks():
                playback.stop()

    def secrets_overheard(self) -> None:
        with self._lock:
            self._items = deque((item for item in self._items if not item.secret), _LONGEST_QUEUE)
            self._probed = False
            if playback := self._private.connection:
                playback.stop()
        self._pause_game(Message("voice.headphones.leaking"))

    def hold(self) -> None:
        """Pause while a player talks, and go on afterwards unless hushed."""
        with self._lock:
            if self.talking and (playback := self._public.connection):
                self._held_until = self._system.clock.now() + _LONGEST_HOLD_SECONDS
                playback.hold()

    def close(self) -> None:
        """Finish what is queued, unless that takes long, and let go of everything."""
        try:
            self._system.clock.wait_until(lambda: not self.talking, _GOODBYE_SECONDS)
        finally:
            self._closed = True
            self.hush()
            self._worker.stop()

    def _queue(self, items: list[Item]) -> None:
        with self._lock:
            if items and not self._closed:
                self._items.extend(items)
                self.talking = True
        self._worker.wake()

    def _connect(self, tap: Tap, device: Device | None) -> Playback:
        return Playback(self._system.sink(device), tap)

    def _playbacks(self) -> list[Playback]:
        playbacks = self._public.connection, self._private.connection
        return [playback for playback in playbacks if playback]

    def _run(self) -> Work:
        with faults_told(self._table.notify, "speaker"):
            try:
                while True:
                    yield self._step(self._frontend.scene)
            finally:
                self._closed, self.talking = True, False
                self._public.close()
                self._private.close()
                self._recordings.close()

    def _step(self, scene: Scene) -> float:
        self._apply_settings(scene)
        self._resume_or_finish()
        if self._say_next(scene) or self._prepare_next(scene):
            return 0
        return _BUSY_TICK_SECONDS if self.talking else _IDLE_TICK_SECONDS

    def _apply_settings(self, scene: Scene) -> None:
        self._public.keep_open(scene.settings.speaker)
        if (private := private_device(scene)) is not None:
            self._private.keep_open(private)
        else:
            self._private.forget()
        for playback in self._playbacks():
            playback.volume = scene.settings.volume / 100
        if self._public.connection and not scene.settings.reader_talks:
            self._recordings.use_voice(scene.settings.voice, scene.language.code)

    def _resume_or_finish(self) -> None:
        with self._lock:
            until = self._held_until
            if until and (self._system.clock.now() > until or not self._frontend.player_talking):
                self._held_until = None
                for playback in self._playbacks():
                    playback.release()
            sounding = any(playback.busy for playback in self._playbacks())
            finished = self.talking and not self._items and not sounding
            if finished:
                self.talking = self._probed = False
        if finished:
            self._frontend.fell_silent()

    def _say_next(self, scene: Scene) -> bool:
        with self._lock:
            if not self._items or scene is not self._frontend.scene:
                return False
            item = self._items[0]
            playback = (self._private if item.secret else self._public).connection
            if playback and not self._ready(playback, scene):
                return False
            if playback and item.secret and not self._probed and self._may_leak(playback):
                self._items.appendleft(item := Item(_PROBE, secret=True))
            self._probed = item.secret
        clip = self._recordings.clip(item.what, item.character, scene.rate) if playback else None
        with self._lock:
            if self._items and self._items[0] is item:  # Or it was hushed meanwhile.
                self._items.popleft()
                if playback and clip:
                    playback.play(clip)
        if item.secret and (fault := self._private.fault):
            self._pause_game(fault)
        return True

    def _may_leak(self, private: Playback) -> bool:
        """Whether to play a test sound first: the microphone hears it if the jack is unplugged."""
        public = self._public.connection
        return bool(public and public.device == private.device and self._frontend.listener)

    def _ready(self, playback: Playback, scene: Scene) -> bool:
        awaits_voice = self._recordings.voice_coming and not self._recordings.voice
        if awaits_voice and not scene.settings.reader_talks:
            return False
        others = (other for other in self._playbacks() if other is not playback)
        return playback.seconds_left < _QUEUED_SECONDS and not any(other.busy for other in others)

    def _prepare_next(self, scene: Scene) -> bool:
        with self._lock:
            # The recognizer needs the processor more.
            needed = self._items or self._frontend.player_talking
            if needed or not (sentence := next(self._ahead, None)):
                return False
        self._recordings.clip(sentence, 0, scene.rate)
        return True

    def _report_private(self, news: Message) -> None:
        if self._private.fault:
            self._pause_game(news)
        else:
            self._table.notify(Message("voice.headphones.mended"))

    def _pause_game(self, fault: Message) -> None:
        """For when a secret hand cannot be read in private."""
        scene = self._frontend.scene
        if scene.secret and scene.phase in _IN_PLAY and not self._pausing:
            self._pausing = True
            self._table.pause(fault)
