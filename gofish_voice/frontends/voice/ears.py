"""The game's hearing: one thread that owns the recognizer and the microphone.

The microphone opens only once the recognizer is loaded, so that nothing said long before is
acted on, and it is opened again whenever it comes back after a fault.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Protocol

from ...dialogue import Context
from ...speech.audio.devices import Device, find_device
from ...speech.audio.reference import Reference
from ...speech.errors import SpeechError
from ...speech.listening.listener import Listener
from .hearing import Heard, Hearing
from .outlets import RETRY_SECONDS
from .turns import Judge

_TALK_WINDOW_SECONDS = 6.0
# A room that keeps talking over the game is not talking to it.
_FALSE_ALARMS = 2
_FORGIVE_SECONDS = 20.0


class Owner(Protocol):
    def notify(self, sentence: str) -> None: ...

    def context(self) -> Context: ...

    def started_listening(self) -> None: ...

    def talked_over(self) -> None: ...

    def heard(self, heard: Heard) -> None: ...


class Ears:
    """`load` gives the recognizer, however long that takes, or None if there is to be none."""

    def __init__(
        self,
        owner: Owner,
        reference: Reference,
        load: Callable[[], Hearing | None],
        push_to_talk: bool,
    ) -> None:
        self._owner = owner
        self._reference = reference
        self._load = load
        self._push_to_talk = push_to_talk
        self._listener: Listener | None = None
        self._microphone: Device | None = None
        self._false_alarms: deque[float] = deque(maxlen=_FALSE_ALARMS)
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="ears", daemon=True)
        self._thread.start()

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
        self._closed.set()
        if listener := self._listener:
            listener.close()
        # Python must not exit while a recognizer's library is at work on another thread.
        self._thread.join(5)

    def _run(self) -> None:
        try:
            if hearing := self._load():
                self._keep_listening(hearing)
        except SpeechError as fault:
            self._owner.notify(str(fault))
        except Exception as error:  # A library's own fault must not end in a traceback.
            self._owner.notify(f"Listening failed ({type(error).__name__}): type, or restart.")

    def _keep_listening(self, hearing: Hearing) -> None:
        broken = False
        while not self._closed.is_set():
            try:
                with self._open() as listener:
                    if broken:
                        self._owner.notify("The microphone is working again.")
                    broken = False
                    self._listen(listener, hearing)
            except SpeechError as fault:
                if not broken:
                    self._owner.notify(str(fault))
                broken = True
                self._closed.wait(RETRY_SECONDS)

    def _open(self) -> Listener:
        device = find_device("microphone")
        # With the microphone gone, a sound server offers the speaker's own output instead.
        if device.loopback and self._microphone not in (None, device):
            raise SpeechError("The microphone is unplugged: plug it in again.")
        self._microphone = device
        return Listener(self._reference)

    def _listen(self, listener: Listener, hearing: Hearing) -> None:
        listener.on_talked_over = self._talked_over
        self._listener = listener
        try:
            self.follow(self._push_to_talk)
            if self._closed.is_set():
                return
            self._owner.started_listening()
            judge = Judge(hearing, self._owner.context, listener.heard_echo)
            for heard in listener.understood(judge, judge.follow):
                if heard.decision != "ignore":
                    listener.unmute_for(0)
                    self._false_alarms.clear()
                    self._owner.heard(heard)
        finally:
            self._listener = None

    def _talked_over(self) -> None:
        """Give way. It counts as a false alarm until the words turn out to be for the game."""
        now = time.monotonic()
        if sum(now - then < _FORGIVE_SECONDS for then in self._false_alarms) < _FALSE_ALARMS:
            self._false_alarms.append(now)
            self._owner.talked_over()
