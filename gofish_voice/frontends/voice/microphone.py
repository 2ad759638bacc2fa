"""One worker that owns the microphone, and has what it hears judged.

The microphone opens only once the recognizer is loaded, so that nothing said long before is
acted on.
"""

import logging
import time
from collections import deque
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from sys import platform
from typing import TYPE_CHECKING

from ...dialogue import Line, Origin, Scene, SettingChange, SwitchPress
from ...language import Message
from ...settings import Settings
from ...speech.audio.devices import Device, SoundSystem
from ...speech.audio.reference import Reference
from ...speech.clock import Work
from ...speech.errors import faults_told
from ...speech.listening import webrtc
from ...speech.listening.listener import LiveListener
from ...table import Said
from .reconnecting import ReconnectingDevice
from .room_input import RoomInput
from .shared_interpreter import SharedInterpreter
from .speaker import Speaker

if TYPE_CHECKING:
    from .frontend import VoiceFrontend

_log = logging.getLogger(__name__)

_LOADING_SECONDS = 0.1
_IDLE_SECONDS = 0.5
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
        frontend: "VoiceFrontend",
        system: SoundSystem,
        reference: Reference,
        interpreter: SharedInterpreter,
    ) -> None:
        self._frontend, self._table = frontend, frontend.table
        self._system, self._reference, self._interpreter = system, reference, interpreter
        self.room = RoomInput(frontend, interpreter, system.clock)
        self.device = ReconnectingDevice(system, "microphone", self._connect, self._table.notify)
        self._false_alarms: deque[float] = deque(maxlen=_FALSE_ALARMS)
        self._last_working: Settings | None = None
        self._told_dead: set[Device] = set()
        self._offered: tuple[list[str], bool] | None = None
        self._interpreter.load()
        self._worker = system.clock.worker("microphone", self._run())
        self._worker.start()

    def follow(self, lines: Sequence[Line], scene: Scene) -> None:
        self.room.follow(lines, scene)
        if listener := self.device.connection:
            self._configure(listener)
        self._worker.wake()

    def close(self) -> None:
        self._worker.stop()

    def _run(self) -> Work:
        while not self._interpreter.ready:
            yield _LOADING_SECONDS
        if self._frontend.is_aloud and not webrtc.echo_canceller():
            self._table.notify(Message("voice.no_canceller"))
        with faults_told(self._table.notify, "microphone"), closing(self.device):
            yield from self._listen()
        self._offer(None)

    def _listen(self) -> Work:
        next_listing = 0.0
        while True:
            before, settings = self.device.connection, self._frontend.scene.settings
            self.device.keep_open(settings.microphone)
            listener, now = self.device.connection, self._system.clock.now()
            if listener is not before or now >= next_listing:
                next_listing = now + _LIST_EVERY_SECONDS
                self._offer(listener)
            self.room.check_language()
            if listener:
                self._configure(listener)
                if listener is not before:
                    self.room.judge.forget()
                    self._frontend.started_listening()
                self._report_dead_signal(listener, settings)
                self._hear(listener)
            yield _IDLE_SECONDS

    def _connect(self, device: Device | None) -> LiveListener:
        listener = LiveListener(self._system.source(device), self._reference, self._system.clock)
        _log.info("Listening to %s", listener.device.name)
        listener.on_news = self._worker.wake
        listener.on_switch = self._press_switch
        if speaker := self._frontend.speaker:
            listener.on_talked_over = partial(self._talked_over, speaker)
            listener.on_leak = speaker.secrets_overheard
        self._configure(listener)
        return listener

    def _configure(self, listener: LiveListener) -> None:
        settings = self._frontend.scene.settings
        loudness = settings.scan_sound if settings.scan else None
        listener.muted = settings.needs_talk_key
        listener.switch_level = None if loudness is None else _SOFTEST_SWITCH_DB + loudness / 2

    def _press_switch(self) -> None:
        self._table.submit(Said("", Origin.ROOM, SwitchPress(at=time.monotonic())))

    def _hear(self, listener: LiveListener) -> None:
        with self._interpreter.in_use:
            heard = listener.poll(self.room.judge)
            turn = heard and self.room.judge.settle(heard)
        if turn:
            listener.unmute_for(0)
            self._false_alarms.clear()
            self._frontend.hush()
            self.room.submit(turn)

    def _talked_over(self, speaker: Speaker) -> None:
        """Pause the speaker. It is a false alarm until the words prove to be for the game."""
        now = self._system.clock.now()
        if sum(now - then < _FORGIVE_SECONDS for then in self._false_alarms) < _FALSE_ALARMS:
            self._false_alarms.append(now)
            speaker.hold()

    def _report_dead_signal(self, listener: LiveListener, settings: Settings) -> None:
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

    def _offer(self, listener: LiveListener | None) -> None:
        names, hearing = [], False
        if listener:
            present = self._system.devices("microphone")
            others = (each for each in present if listener.device.loopback or not each.loopback)
            names = list(dict.fromkeys(each.name for each in (listener.device, *others)))
            hearing = listener.signal.ever_alive and listener.signal.dead_seconds < _DEAD_SECONDS
        if (names, hearing) != self._offered:
            self._offered = names, hearing
            self._table.equip(microphones=tuple(names), hearing=hearing)
