"""One worker that owns the microphone, and has what it hears judged.

The microphone opens only once the recognizer is loaded, so that nothing said long before is
acted on.
"""

import logging
import time
from collections import deque
from contextlib import closing
from sys import platform
from typing import TYPE_CHECKING

from ...dialogue import Origin, SettingChange, SwitchPress
from ...language import Message
from ...settings import Settings
from ...speech.audio.devices import Device, SoundSystem
from ...speech.audio.reference import Reference
from ...speech.clock import Work
from ...speech.errors import SpeechError
from ...speech.listening import webrtc
from ...speech.listening.listener import Listener
from ...table import Said, Table
from .reconnecting import ReconnectingDevice
from .room_input import RoomInput

if TYPE_CHECKING:
    from .live import LiveVoice

_log = logging.getLogger(__name__)

_LOADING_SECONDS = 0.1
_IDLE_SECONDS = 0.5
_TALK_WINDOW_SECONDS = 6.0
# After this many pauses for talk that was not for the game, it stops pausing for a while.
_FALSE_ALARMS = 2
_FORGIVE_SECONDS = 20.0
_DEAD_SECONDS = 14.0
# Some microphones give pure silence between words, so silence is reported again only after the
# microphone has given sound for this long.
_HISSING_SECONDS = 20.0
_LIST_EVERY_SECONDS = 5.0
_SOFTEST_SWITCH_DB = -60.0


class Microphone:
    def __init__(
        self,
        live: "LiveVoice",
        table: Table,
        system: SoundSystem,
        reference: Reference,
        room: RoomInput,
    ) -> None:
        self._live, self._table = live, table
        self._system = system
        self._reference = reference
        self._room, self._shared, self._judge = room, room.interpreter, room.judge
        self._settings = table.settings
        self._device = ReconnectingDevice(system, "microphone", self._connect, self._report)
        self._false_alarms: deque[float] = deque(maxlen=_FALSE_ALARMS)
        self._last_working: Settings | None = None
        self._told_dead: set[Device] = set()
        self._offered: tuple[list[str], bool] | None = None
        self._shared.load()
        self._worker = system.clock.worker("microphone", self._run())
        self._worker.start()

    @property
    def listening(self) -> bool:
        return self._device.connection is not None

    @property
    def interruptible(self) -> bool:
        listener = self._device.connection
        return listener is not None and listener.interruptible

    @property
    def hearing_speech(self) -> bool:
        listener = self._device.connection
        return listener is not None and listener.hearing_speech

    @property
    def awaits_words(self) -> bool:
        """Whether a player could speak now, without pressing a key."""
        listener = self._device.connection
        return bool(
            listener and not self._settings.needs_talk_key and listener.switch_level is None
        )

    def follow(self, settings: Settings) -> None:
        self._settings = settings
        if listener := self._device.connection:
            self._configure(listener)
        self._worker.wake()

    def talk(self) -> None:
        """The push-to-talk key: listen for one utterance."""
        if listener := self._device.connection:
            listener.unmute_for(_TALK_WINDOW_SECONDS * self._settings.patience / 100)

    def heard_echo(self) -> None:
        if listener := self._device.connection:
            listener.heard_echo()

    def close(self) -> None:
        self._worker.stop()

    def _run(self) -> Work:
        while not self._shared.ready:
            yield _LOADING_SECONDS
        if self._live.speaker and self._live.speaker.aloud and not webrtc.available():
            self._table.notify(Message("voice.no_canceller"))
        try:
            with closing(self._device):
                yield from self._listen()
        except SpeechError as fault:
            self._table.notify(fault)
        except Exception as error:  # A library's own fault must not end in a traceback.
            _log.exception("Listening failed")
            self._table.notify(Message("voice.microphone.failed", error=type(error).__name__))
        self._offer(None)

    def _listen(self) -> Work:
        next_listing = 0.0
        while True:
            before, settings = self._device.connection, self._settings
            self._device.keep_open(settings.microphone)
            listener, now = self._device.connection, self._system.clock.now()
            if listener is not before or now >= next_listing:
                next_listing = now + _LIST_EVERY_SECONDS
                self._offer(listener)
            self._room.check_language()
            if listener:
                self._configure(listener)
                if listener is not before:
                    self._judge.forget()
                    self._live.started_listening()
                self._report_dead_signal(listener, settings)
                self._hear(listener)
            yield _IDLE_SECONDS

    def _connect(self, device: Device | None) -> Listener:
        listener = Listener(self._system.source(device), self._reference, self._system.clock)
        _log.info("Listening to %s", listener.device.name)
        listener.on_news = self._worker.wake
        listener.on_talked_over = self._talked_over
        listener.on_switch = self._press_switch
        listener.on_leak = self._live.secrets_overheard
        self._configure(listener)
        return listener

    def _configure(self, listener: Listener) -> None:
        settings = self._settings
        loudness = settings.scan_sound if settings.scan else None
        listener.muted = settings.needs_talk_key
        listener.switch_level = None if loudness is None else _SOFTEST_SWITCH_DB + loudness / 2

    def _press_switch(self) -> None:
        self._table.submit(Said("", Origin.ROOM, SwitchPress(at=time.monotonic())))

    def _report(self, fault: Message | None) -> None:
        self._table.notify(fault or Message("voice.microphone.mended"))

    def _hear(self, listener: Listener) -> None:
        with self._shared.use():
            heard = listener.poll(self._judge)
            turn = heard and self._judge.settle(heard)
        if turn:
            listener.unmute_for(0)
            self._false_alarms.clear()
            self._live.hush()
            self._room.submit(turn)

    def _talked_over(self) -> None:
        """Pause the speaker. It is a false alarm until the words prove to be for the game."""
        now = self._system.clock.now()
        if sum(now - then < _FORGIVE_SECONDS for then in self._false_alarms) < _FALSE_ALARMS:
            self._false_alarms.append(now)
            self._live.talked_over()

    def _report_dead_signal(self, listener: Listener, settings: Settings) -> None:
        device, signal = listener.device, listener.signal
        if signal.ever_alive:
            self._last_working = settings
        if signal.alive_seconds > _HISSING_SECONDS:
            self._told_dead.discard(device)
        if signal.dead_seconds < _DEAD_SECONDS:
            return
        if (working := self._last_working) and working.microphone != settings.microphone:
            self._last_working = None
            self._table.notify(Message("voice.microphone.going_back", name=device.name))
            self._table.submit(Said(intent=SettingChange((("microphone", working.microphone),))))
            self._told_dead.add(device)
        elif device not in self._told_dead:
            self._told_dead.add(device)
            system = platform if platform in ("darwin", "win32") else "other"
            self._table.notify(Message(f"voice.microphone.silent.{system}", name=device.name))

    def _offer(self, listener: Listener | None) -> None:
        names, hearing = [], False
        if listener:
            present = self._system.devices("microphone")
            others = (each for each in present if listener.device.loopback or not each.loopback)
            names = list(dict.fromkeys(each.name for each in (listener.device, *others)))
            hearing = listener.signal.ever_alive and listener.signal.dead_seconds < _DEAD_SECONDS
        if (names, hearing) != self._offered:
            self._offered = names, hearing
            self._table.equip(microphones=tuple(names), hearing=hearing)
