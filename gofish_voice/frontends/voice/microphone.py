"""One worker that owns the microphone, and has what it hears judged.

The microphone opens only once the recognizer is loaded, so that nothing said long before is
acted on.
"""

import logging
from collections import deque
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from sys import platform
from typing import Protocol

from ...language import Message
from ...speech.audio.devices import Device, SoundSystem
from ...speech.audio.reference import Reference
from ...speech.clock import Work
from ...speech.errors import SpeechError
from ...speech.listening.listener import Listener
from .keepers import DeviceKeeper
from .shared_interpreter import SharedInterpreter
from .turns import Judge, Turn

_log = logging.getLogger(__name__)

_LOADING_SECONDS = 0.1
_IDLE_SECONDS = 0.5
_TALK_WINDOW_SECONDS = 6.0
# A room that keeps talking over the game is not talking to it.
_FALSE_ALARMS = 2
_FORGIVE_SECONDS = 20.0
_DEAD_SECONDS = 14.0
# Some microphones give pure silence between words. Only one that has shown a hiss is told of twice.
_HISSING_SECONDS = 20.0
_LIST_EVERY_SECONDS = 5.0


@dataclass(frozen=True, slots=True)
class MicrophoneSettings:
    device: str | None = None
    push_to_talk: bool = False
    #: How many times the usual pauses are allowed.
    patience: float = 1.0
    #: In decibels. While it is set, any louder sound is a switch, and no words are heard.
    switch_level: float | None = None


class Owner(Protocol):
    def notify(self, message: Message) -> None: ...

    def recognizer_ready(self) -> None: ...

    def started_listening(self) -> None: ...

    def microphones_changed(self, names: Sequence[str], hearing: bool) -> None:
        """`names` begin with the one in use. `hearing` is False while that is dead silent."""

    def go_back_to(self, microphone: str | None) -> None:
        """The one that has just been chosen is dead."""

    def talked_over(self) -> None: ...

    def heard(self, turn: Turn) -> None: ...

    def switch_pressed(self) -> None: ...

    def secrets_overheard(self) -> None: ...


class Microphone:
    def __init__(
        self,
        owner: Owner,
        system: SoundSystem,
        reference: Reference,
        shared: SharedInterpreter,
        judge: Judge,
        settings: MicrophoneSettings,
    ) -> None:
        self._owner = owner
        self._system = system
        self._reference = reference
        self._shared = shared
        self._judge = judge
        self._settings = settings
        self._keeper = DeviceKeeper(system, "microphone", self._connect, self._report)
        self._false_alarms: deque[float] = deque(maxlen=_FALSE_ALARMS)
        self._last_working: MicrophoneSettings | None = None
        self._told_dead: set[Device] = set()
        self._offered: tuple[list[str], bool] | None = None
        shared.load()
        self._worker = system.clock.worker("microphone", self._run())
        self._worker.start()

    @property
    def listening(self) -> bool:
        return self._keeper.part is not None

    @property
    def interruptible(self) -> bool:
        listener = self._keeper.part
        return listener is not None and listener.interruptible

    @property
    def hearing_speech(self) -> bool:
        listener = self._keeper.part
        return listener is not None and listener.hearing_speech

    def follow(self, settings: MicrophoneSettings) -> None:
        self._settings = settings
        if listener := self._keeper.part:
            self._configure(listener)
        self._worker.wake()

    def talk(self) -> None:
        """The push-to-talk key: listen for one utterance."""
        if listener := self._keeper.part:
            listener.unmute_for(_TALK_WINDOW_SECONDS * self._settings.patience)

    def heard_echo(self) -> None:
        if listener := self._keeper.part:
            listener.heard_echo()

    def close(self) -> None:
        self._worker.stop()

    def _run(self) -> Work:
        while not self._shared.ready:
            yield _LOADING_SECONDS
        self._owner.recognizer_ready()
        try:
            with closing(self._keeper):
                yield from self._listen()
        except SpeechError as fault:
            self._owner.notify(fault)
        except Exception as error:  # A library's own fault must not end in a traceback.
            _log.exception("Listening failed")
            self._owner.notify(Message("voice.microphone.failed", error=type(error).__name__))
        self._offer(None)

    def _listen(self) -> Work:
        next_listing = 0.0
        while True:
            before, settings = self._keeper.part, self._settings
            self._keeper.tend(settings.device)
            listener, now = self._keeper.part, self._system.clock.now()
            if listener is not before or now >= next_listing:
                next_listing = now + _LIST_EVERY_SECONDS
                self._offer(listener)
            if listener:
                self._configure(listener)
                if listener is not before:
                    self._judge.forget()
                    self._owner.started_listening()
                self._mind_signal(listener, settings)
                self._hear(listener)
            yield _IDLE_SECONDS

    def _connect(self, device: Device | None) -> Listener:
        listener = Listener(self._system.source(device), self._reference, self._system.clock)
        _log.info("Listening to %s", listener.device.name)
        listener.on_news = self._worker.wake
        listener.on_talked_over = self._talked_over
        listener.on_switch = self._owner.switch_pressed
        listener.on_leak = self._owner.secrets_overheard
        self._configure(listener)
        return listener

    def _configure(self, listener: Listener) -> None:
        listener.muted = self._settings.push_to_talk
        listener.switch_level = self._settings.switch_level

    def _report(self, fault: Message | None) -> None:
        self._owner.notify(fault or Message("voice.microphone.mended"))

    def _hear(self, listener: Listener) -> None:
        with self._shared.use():
            heard = listener.poll(self._judge, self._judge.follow)
            turn = heard and self._judge.settle(heard)
        if turn:
            listener.unmute_for(0)
            self._false_alarms.clear()
            self._owner.heard(turn)

    def _talked_over(self) -> None:
        """Give way. It counts as a false alarm until the words turn out to be for the game."""
        now = self._system.clock.now()
        if sum(now - then < _FORGIVE_SECONDS for then in self._false_alarms) < _FALSE_ALARMS:
            self._false_alarms.append(now)
            self._owner.talked_over()

    def _mind_signal(self, listener: Listener, settings: MicrophoneSettings) -> None:
        device, signal = listener.device, listener.signal
        if signal.ever_alive:
            self._last_working = settings
        if signal.alive_seconds > _HISSING_SECONDS:
            self._told_dead.discard(device)
        if signal.dead_seconds < _DEAD_SECONDS:
            return
        if (working := self._last_working) and working.device != settings.device:
            self._last_working = None
            self._owner.notify(Message("voice.microphone.going_back", name=device.name))
            self._owner.go_back_to(working.device)
            self._told_dead.add(device)
        elif device not in self._told_dead:
            self._told_dead.add(device)
            system = platform if platform in ("darwin", "win32") else "other"
            self._owner.notify(Message(f"voice.microphone.silent.{system}", name=device.name))

    def _offer(self, listener: Listener | None) -> None:
        names, hearing = [], False
        if listener:
            present = self._system.devices("microphone")
            others = (each for each in present if listener.device.loopback or not each.loopback)
            names = list(dict.fromkeys(each.name for each in (listener.device, *others)))
            hearing = listener.signal.ever_alive and listener.signal.dead_seconds < _DEAD_SECONDS
        if (names, hearing) != self._offered:
            self._offered = names, hearing
            self._owner.microphones_changed(names, hearing)
