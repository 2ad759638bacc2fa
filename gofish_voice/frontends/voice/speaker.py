"""The game's voice: one thread that owns the voice, the speakers and the queue of things to say.

Lines are synthesized a sentence at a time, so the first sounds while the rest are being made. In
spare moments the thread makes the sentences that are likely to come next.
"""

import logging
import threading
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from ...language import Message
from ...language.language import REFERENCE
from ...speech.audio.devices import Device, SoundSystem
from ...speech.audio.playback import Playback, Tap
from ...speech.audio.reference import Reference
from ...speech.clock import Work
from ...speech.voices import NORMAL
from .keepers import DeviceKeeper, PrivateKeeper
from .recordings import Recordings, Sentence, effect_clip

_log = logging.getLogger(__name__)

_LONGEST_QUEUE = 300
_MOST_AHEAD = 60
_QUEUED_SECONDS = 4.0
_LONGEST_HOLD_SECONDS = 6.0
_BUSY_TICK_SECONDS = 0.02
_IDLE_TICK_SECONDS = 0.25
_PROBE = "deal"  # Noise in short bursts, which is easily found again in the microphone.


@dataclass(frozen=True, slots=True)
class SpeakerSettings:
    #: False leaves only the sounds, as when a screen reader does the talking.
    talks: bool = True
    voice: str | None = None
    language: str = REFERENCE
    #: A better voice is on its way, so make do without complaint, and wait if there is none.
    downloading: bool = False
    rate: float = NORMAL
    volume: float = 1.0
    device: str | None = None
    #: Where secrets go: a device's name, "" for the default device, or None for nowhere.
    private: str | None = None

    @property
    def voice_choice(self) -> tuple[object, ...]:
        return self.talks, self.voice, self.language, self.downloading


@dataclass(frozen=True, slots=True)
class Step:
    """A sentence, or the name of a sound."""

    what: Sentence | str
    secret: bool = False


class Owner(Protocol):
    @property
    def listening(self) -> bool: ...

    def notify(self, message: Message | str) -> None: ...

    def secrets_unsafe(self, fault: Message) -> None:
        """The private device is missing, and secrets are going unspoken."""

    def fell_silent(self) -> None:
        """Everything queued has been said, or hushed."""

    def voice_opened(self, name: str) -> None: ...

    def player_talking(self) -> bool: ...


class Speaker:
    """Any thread may call these methods, and none of them waits, but for `close`."""

    def __init__(
        self, owner: Owner, system: SoundSystem, reference: Reference, settings: SpeakerSettings
    ) -> None:
        self._owner = owner
        self._system = system
        self._settings = settings
        self._lock = threading.RLock()
        self._steps: deque[Step] = deque(maxlen=_LONGEST_QUEUE)
        self._ahead: deque[Sentence] = deque()
        self._talking = self._closed = False
        self._held_until: float | None = None
        self._recordings = Recordings(owner.notify)
        self._voice_for: tuple[object, ...] = ()
        public, private = (
            partial(self._connect, tap) for tap in (reference.push, reference.push_elsewhere)
        )
        self._public = DeviceKeeper(system, "speaker", public, self._report_public)
        self._private = PrivateKeeper(system, "speaker", private, self._report_private)
        self._probed = False
        self._worker = system.clock.worker("speaker", self._run())
        self._worker.start()

    @property
    def talking(self) -> bool:
        return self._talking

    @property
    def aloud(self) -> bool:
        """Whether lines are spoken, or soon will be."""
        settings = self._settings
        voice = (
            self._recordings.voice_name
            or settings.downloading
            or self._voice_for != settings.voice_choice
        )
        device = self._public.part or not self._public.fault
        return bool(settings.talks and voice and device and not self._closed)

    def follow(self, settings: SpeakerSettings) -> None:
        with self._lock:
            self._settings = settings
            for playback in self._playbacks():
                playback.volume = settings.volume
        self._worker.wake()

    def say(self, steps: Iterable[Step]) -> None:
        with self._lock:
            if not self._closed:
                self._steps.extend(steps)
                self._talking = self._talking or bool(self._steps)
        self._worker.wake()

    def prepare(self, likely: Iterable[Sentence]) -> None:
        """Make these ahead of need, the likeliest first, in place of any asked for before."""
        with self._lock:
            self._ahead = deque(list(dict.fromkeys(likely))[:_MOST_AHEAD])
        self._worker.wake()

    def hush(self) -> None:
        with self._lock:
            self._steps.clear()
            self._held_until, self._probed = None, False
            for playback in self._playbacks():
                playback.stop()

    def drop_secrets(self) -> None:
        with self._lock:
            self._steps = deque((step for step in self._steps if not step.secret), _LONGEST_QUEUE)
            self._probed = False
            if playback := self._private.part:
                playback.stop()

    def hold(self) -> None:
        """Give way to a player, and go on afterwards unless hushed."""
        with self._lock:
            if self._talking and (playback := self._public.part):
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
        playbacks = self._public.part, self._private.part
        return [playback for playback in playbacks if playback]

    def _run(self) -> Work:
        try:
            while True:
                settings = self._settings
                self._tend_devices(settings)
                self._tend_voice(settings)
                self._tend_turn()
                worked = self._say_next(settings) or self._prepare_next(settings)
                yield 0 if worked else _BUSY_TICK_SECONDS if self._talking else _IDLE_TICK_SECONDS
        except Exception as error:  # A library's own fault must not end in a traceback.
            _log.exception("Speaking failed")
            self._owner.notify(Message("voice.speaker.failed", error=type(error).__name__))
        finally:
            self._closed, self._talking = True, False
            self._public.close()
            self._private.close()
            self._recordings.close()

    def _tend_devices(self, settings: SpeakerSettings) -> None:
        self._public.tend(settings.device)
        if settings.talks and settings.private is not None:
            self._private.tend(settings.private)
        else:
            self._private.forget()

    def _tend_voice(self, settings: SpeakerSettings) -> None:
        if settings.voice_choice != self._voice_for and self._public.part:
            if settings.talks:
                self._recordings.open(
                    settings.voice, settings.language, quietly=settings.downloading
                )
                if name := self._recordings.voice_name:
                    self._owner.voice_opened(name)
            else:
                self._recordings.close()
            self._voice_for = settings.voice_choice

    def _tend_turn(self) -> None:
        with self._lock:
            until = self._held_until
            if until and (self._system.clock.now() > until or not self._owner.player_talking()):
                self._held_until = None
                for playback in self._playbacks():
                    playback.release()
            sounding = any(playback.busy for playback in self._playbacks())
            finished = self._talking and not self._steps and not sounding
            if finished:
                self._talking = self._probed = False
        if finished:
            self._owner.fell_silent()

    def _say_next(self, settings: SpeakerSettings) -> bool:
        with self._lock:
            if not self._steps or settings != self._settings:
                return False
            step = self._steps[0]
            playback = (self._private if step.secret else self._public).part
            if playback and not self._ready(playback, settings):
                return False
            if playback and step.secret and not self._probed and self._may_leak(playback):
                self._steps.appendleft(step := Step(_PROBE, secret=True))
            self._probed = step.secret
        clip = None
        if playback and isinstance(step.what, str):
            clip = effect_clip(step.what)
        elif playback and isinstance(step.what, Sentence):
            clip = self._recordings.clip(step.what, settings.rate)
        with self._lock:
            if self._steps and self._steps[0] is step:  # Or it was hushed meanwhile.
                self._steps.popleft()
                if playback and clip:
                    playback.volume = self._settings.volume
                    playback.play(clip)
        if step.secret and (fault := self._private.fault):
            self._owner.secrets_unsafe(fault)
        return True

    def _may_leak(self, private: Playback) -> bool:
        """Whether a sound should go ahead of a secret, to show if the headphones have come out."""
        public = self._public.part
        return bool(public and public.device == private.device and self._owner.listening)

    def _ready(self, playback: Playback, settings: SpeakerSettings) -> bool:
        if settings.talks and settings.downloading and not self._recordings.voice_name:
            return False
        others = (other for other in self._playbacks() if other is not playback)
        return playback.seconds_left < _QUEUED_SECONDS and not any(other.busy for other in others)

    def _prepare_next(self, settings: SpeakerSettings) -> bool:
        with self._lock:
            # The recognizer needs the processor more.
            if self._steps or not self._ahead or self._owner.player_talking():
                return False
            sentence = self._ahead.popleft()
        self._recordings.clip(sentence, settings.rate)
        return True

    def _report_public(self, fault: Message | None) -> None:
        self._owner.notify(fault or Message("voice.speaker.mended"))

    def _report_private(self, fault: Message | None) -> None:
        if fault:
            self._owner.secrets_unsafe(fault)
        else:
            self._owner.notify(Message("voice.headphones.mended"))
