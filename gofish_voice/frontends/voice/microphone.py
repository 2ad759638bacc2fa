"""One worker that owns the recognizer and the microphone.

The microphone opens only once the recognizer is loaded, so that nothing said long before is
acted on, and it is opened again whenever it comes back after a fault.
"""

import logging
from collections import deque
from collections.abc import Generator
from typing import Protocol

from ...dialogue import Context
from ...language import Message
from ...speech.audio.devices import Device, SoundSystem
from ...speech.audio.reference import Reference
from ...speech.clock import Work
from ...speech.errors import SpeechError
from ...speech.listening.listener import Listener
from .hearing import Heard, Hearing
from .outlets import RETRY_SECONDS
from .turns import Judge

_log = logging.getLogger(__name__)

_IDLE_SECONDS = 0.5
_TALK_WINDOW_SECONDS = 6.0
# A room that keeps talking over the game is not talking to it.
_FALSE_ALARMS = 2
_FORGIVE_SECONDS = 20.0


class Owner(Protocol):
    def notify(self, message: Message) -> None: ...

    def context(self) -> Context: ...

    def started_listening(self) -> None: ...

    def talked_over(self) -> None: ...

    def heard(self, heard: Heard) -> None: ...


class Microphone:
    """`load` is work that ends in the recognizer, or in None if there is to be none."""

    def __init__(
        self,
        owner: Owner,
        system: SoundSystem,
        reference: Reference,
        load: Generator[float, None, Hearing | None],
        push_to_talk: bool,
    ) -> None:
        self._owner = owner
        self._reference = reference
        self._system = system
        self._push_to_talk = push_to_talk
        self._listener: Listener | None = None
        self._device: Device | None = None
        self._false_alarms: deque[float] = deque(maxlen=_FALSE_ALARMS)
        self._worker = system.clock.worker("microphone", self._run(load))
        self._worker.start()

    @property
    def listening(self) -> bool:
        return self._listener is not None

    @property
    def interruptible(self) -> bool:
        listener = self._listener
        return listener is not None and listener.interruptible

    @property
    def hearing_speech(self) -> bool:
        listener = self._listener
        return listener is not None and listener.hearing_speech

    def follow(self, push_to_talk: bool) -> None:
        self._push_to_talk = push_to_talk
        if listener := self._listener:
            listener.muted = push_to_talk

    def talk(self) -> None:
        """The push-to-talk key: listen for one utterance."""
        if listener := self._listener:
            listener.unmute_for(_TALK_WINDOW_SECONDS)

    def close(self) -> None:
        self._worker.stop()

    def _run(self, load: Generator[float, None, Hearing | None]) -> Work:
        try:
            if hearing := (yield from load):
                yield from self._keep_listening(hearing)
        except SpeechError as fault:
            self._owner.notify(fault)
        except Exception as error:  # A library's own fault must not end in a traceback.
            _log.exception("Listening failed")
            self._owner.notify(Message("voice.microphone.failed", error=type(error).__name__))

    def _keep_listening(self, hearing: Hearing) -> Work:
        broken = False
        while True:
            try:
                with self._open() as listener:
                    if broken:
                        self._owner.notify(Message("voice.microphone.mended"))
                    broken = False
                    yield from self._listen(listener, hearing)
            except SpeechError as fault:
                if not broken:
                    self._owner.notify(fault)
                broken = True
            yield RETRY_SECONDS

    def _open(self) -> Listener:
        device = self._system.find("microphone")
        # With the microphone gone, a sound server offers the speaker's own output instead.
        if device.loopback and self._device not in (None, device):
            raise SpeechError("voice.microphone.unplugged")
        self._device = device
        return Listener(self._system.source(), self._reference, self._system.clock)

    def _listen(self, listener: Listener, hearing: Hearing) -> Work:
        listener.on_talked_over, listener.on_news = self._talked_over, self._worker.wake
        self._listener = listener
        try:
            self.follow(self._push_to_talk)
            self._owner.started_listening()
            judge = Judge(hearing, self._owner.context, listener.heard_echo)
            while True:
                heard = listener.poll(judge, judge.follow)
                if heard and heard.decision != "ignore":
                    listener.unmute_for(0)
                    self._false_alarms.clear()
                    self._owner.heard(heard)
                yield _IDLE_SECONDS
        finally:
            self._listener = None

    def _talked_over(self) -> None:
        """Give way. It counts as a false alarm until the words turn out to be for the game."""
        now = self._system.clock.now()
        if sum(now - then < _FORGIVE_SECONDS for then in self._false_alarms) < _FALSE_ALARMS:
            self._false_alarms.append(now)
            self._owner.talked_over()
