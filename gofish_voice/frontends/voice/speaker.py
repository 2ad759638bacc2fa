"""The game's voice: one thread that owns the voice, the speakers and the queue of things to say.

Lines are synthesized a sentence at a time, so the first sounds while the rest are being made. In
spare moments the thread makes the sentences that are likely to come next.
"""

import logging
import threading
from collections import deque
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from ...language import Message
from ...speech.audio.devices import Device, SoundSystem
from ...speech.audio.playback import Playback, Tap
from ...speech.audio.reference import Reference
from ...speech.clock import Work
from ...table import Table
from .reconnecting import PrivateDevice, ReconnectingDevice
from .recordings import Recordings, Sentence, effect_clip
from .speaking_plan import Item, SpeakerSettings

if TYPE_CHECKING:
    from .live import LiveVoice

_log = logging.getLogger(__name__)

_LONGEST_QUEUE = 300
_MOST_AHEAD = 60
_QUEUED_SECONDS = 4.0
_LONGEST_HOLD_SECONDS = 6.0
_BUSY_TICK_SECONDS = 0.02
_IDLE_TICK_SECONDS = 0.25
_PROBE = "deal"  # Noise in short bursts, which is easily found again in the microphone.


class Speaker:
    """Any thread may call these methods, and none of them waits, but for `close`."""

    def __init__(
        self,
        live: "LiveVoice",
        table: Table,
        system: SoundSystem,
        reference: Reference,
        settings: SpeakerSettings,
    ) -> None:
        self._live, self._table = live, table
        self._system = system
        self._settings = settings
        self._lock = threading.RLock()
        self._items: deque[Item] = deque(maxlen=_LONGEST_QUEUE)
        self._ahead: deque[Sentence] = deque()
        self._talking = self._closed = False
        self._held_until: float | None = None
        self._recordings = Recordings(table)
        public, private = (
            partial(self._connect, tap) for tap in (reference.push, reference.push_elsewhere)
        )
        self._public = ReconnectingDevice(system, "speaker", public, self._report_public)
        self._private = PrivateDevice(system, "speaker", private, self._report_private)
        self._probed = False
        self._worker = system.clock.worker("speaker", self._run())
        self._worker.start()

    @property
    def talking(self) -> bool:
        return self._talking

    @property
    def aloud(self) -> bool:
        """Whether lines are spoken, or soon will be."""
        device = self._public.connection or not self._public.fault
        has_voice = self._recordings.voice_name or self._recordings.voice_coming
        return bool(self._settings.talks and has_voice and device and not self._closed)

    def follow(self, settings: SpeakerSettings) -> None:
        with self._lock:
            self._settings = settings
            for playback in self._playbacks():
                playback.volume = settings.volume
        self._worker.wake()

    def say(self, items: Iterable[Item]) -> None:
        with self._lock:
            if not self._closed:
                self._items.extend(items)
                self._talking = self._talking or bool(self._items)
        self._worker.wake()

    def prepare(self, likely: Iterable[Sentence]) -> None:
        """Make these ahead of need, the likeliest first, in place of any asked for before."""
        with self._lock:
            self._ahead = deque(list(dict.fromkeys(likely))[:_MOST_AHEAD])
        self._worker.wake()

    def hush(self) -> None:
        with self._lock:
            self._items.clear()
            self._held_until, self._probed = None, False
            for playback in self._playbacks():
                playback.stop()

    def drop_secrets(self) -> None:
        with self._lock:
            self._items = deque((item for item in self._items if not item.secret), _LONGEST_QUEUE)
            self._probed = False
            if playback := self._private.connection:
                playback.stop()

    def hold(self) -> None:
        """Pause while a player talks, and go on afterwards unless hushed."""
        with self._lock:
            if self._talking and (playback := self._public.connection):
                self._held_until = self._system.clock.now() + _LONGEST_HOLD_SECONDS
                playback.hold()

    def close(self, patience: float = 0) -> None:
        """Finish what is queued, for at most `patience` seconds, and let go of everything."""
        try:
            self._system.clock.wait_until(lambda: not self._talking, patience)
        finally:
            self._closed = True
            self.hush()
            self._worker.stop()

    def _connect(self, tap: Tap, device: Device | None) -> Playback:
        return Playback(self._system.sink(device), tap)

    def _playbacks(self) -> list[Playback]:
        playbacks = self._public.connection, self._private.connection
        return [playback for playback in playbacks if playback]

    def _run(self) -> Work:
        try:
            while True:
                settings = self._settings
                self._keep_devices_open(settings)
                if settings.talks and self._public.connection:
                    self._recordings.use_voice(settings.voice, settings.language)
                self._resume_or_finish()
                worked = self._say_next(settings) or self._prepare_next(settings)
                yield 0 if worked else _BUSY_TICK_SECONDS if self._talking else _IDLE_TICK_SECONDS
        except Exception as error:  # A library's own fault must not end in a traceback.
            _log.exception("Speaking failed")
            self._table.notify(Message("voice.speaker.failed", error=type(error).__name__))
        finally:
            self._closed, self._talking = True, False
            self._public.close()
            self._private.close()
            self._recordings.close()

    def _keep_devices_open(self, settings: SpeakerSettings) -> None:
        self._public.keep_open(settings.device)
        if settings.talks and settings.private is not None:
            self._private.keep_open(settings.private)
        else:
            self._private.forget()

    def _resume_or_finish(self) -> None:
        with self._lock:
            until = self._held_until
            if until and (self._system.clock.now() > until or not self._live.player_talking):
                self._held_until = None
                for playback in self._playbacks():
                    playback.release()
            sounding = any(playback.busy for playback in self._playbacks())
            finished = self._talking and not self._items and not sounding
            if finished:
                self._talking = self._probed = False
        if finished:
            self._live.fell_silent()

    def _say_next(self, settings: SpeakerSettings) -> bool:
        with self._lock:
            if not self._items or settings != self._settings:
                return False
            item = self._items[0]
            playback = (self._private if item.secret else self._public).connection
            if playback and not self._ready(playback, settings):
                return False
            if playback and item.secret and not self._probed and self._may_leak(playback):
                self._items.appendleft(item := Item(_PROBE, secret=True))
            self._probed = item.secret
        clip = None
        if playback and isinstance(item.what, str):
            clip = effect_clip(item.what)
        elif playback and isinstance(item.what, Sentence):
            clip = self._recordings.clip(item.what, settings.rate)
        with self._lock:
            if self._items and self._items[0] is item:  # Or it was hushed meanwhile.
                self._items.popleft()
                if playback and clip:
                    playback.volume = self._settings.volume
                    playback.play(clip)
        if item.secret and (fault := self._private.fault):
            self._live.secrets_unsafe(fault)
        return True

    def _may_leak(self, private: Playback) -> bool:
        """Whether to play a test sound first: the microphone hears it if the jack is unplugged."""
        public = self._public.connection
        return bool(public and public.device == private.device and self._live.listening)

    def _ready(self, playback: Playback, settings: SpeakerSettings) -> bool:
        if settings.talks and self._recordings.voice_coming and not self._recordings.voice_name:
            return False
        others = (other for other in self._playbacks() if other is not playback)
        return playback.seconds_left < _QUEUED_SECONDS and not any(other.busy for other in others)

    def _prepare_next(self, settings: SpeakerSettings) -> bool:
        with self._lock:
            # The recognizer needs the processor more.
            if self._items or not self._ahead or self._live.player_talking:
                return False
            sentence = self._ahead.popleft()
        self._recordings.clip(sentence, settings.rate)
        return True

    def _report_public(self, fault: Message | None) -> None:
        self._table.notify(fault or Message("voice.speaker.mended"))

    def _report_private(self, fault: Message | None) -> None:
        if fault:
            self._live.secrets_unsafe(fault)
        else:
            self._table.notify(Message("voice.headphones.mended"))
