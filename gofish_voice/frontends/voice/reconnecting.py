"""Keeps a speaker or a microphone open, and opens it again when its device comes back.

While a chosen device is missing, the system's default stands in for it. Nothing ever stands in for
the private device: that might be the loudspeaker.
"""

from collections.abc import Callable
from typing import Generic, TypeVar

from ...language import Message
from ...speech.audio.devices import Connection, Device, Kind, SoundSystem
from ...speech.errors import SpeechError

_RETRY_SECONDS = 2.0

C = TypeVar("C", bound=Connection)


class ReconnectingDevice(Generic[C]):
    """`connect` opens a device, or with None whichever is the default from moment to moment.

    `report` is told of a fault once, and when the device works again.
    """

    def __init__(
        self,
        system: SoundSystem,
        kind: Kind,
        connect: Callable[[Device | None], C],
        report: Callable[[Message], None],
    ) -> None:
        self.connection: C | None = None
        self.fault: Message | None = None
        self._system = system
        self._kind = kind
        self._connect = connect
        self._report = report
        self._name: str | None = None
        self._last: Device | None = None
        self._next_try = 0.0

    def keep_open(self, name: str | None) -> None:
        """Check the device of that name, or look for it. Call this a few times a second."""
        now = self._system.clock.now()
        if name != self._name:
            self.forget()
            self._name = name
        try:
            if self.connection:
                self.connection.check()
            if (self.fault or not self.connection) and now >= self._next_try:
                self._next_try = now + _RETRY_SECONDS
                self._open()
        except SpeechError as fault:
            self.close()
            self._next_try = now + _RETRY_SECONDS
            if not self.fault:
                self._note(fault)

    def forget(self) -> None:
        """Close the device, and let the next `keep_open` choose afresh."""
        self.close()
        self._last, self.fault, self._next_try = None, None, 0.0

    def close(self) -> None:
        connection, self.connection = self.connection, None
        if connection:
            connection.close()

    def _open(self) -> None:
        try:
            self._use(self._chosen())
        except SpeechError as fault:
            self._stand_in(fault)
        else:
            if self.fault:
                self._note(None)

    def _use(self, device: Device | None) -> None:
        connection = self._connect(device)
        self.close()
        self.connection, self._last = connection, connection.device

    def _chosen(self) -> Device | None:
        return self._system.find(self._kind, self._name) if self._name else self._default()

    def _default(self) -> Device | None:
        default = self._system.find(self._kind)
        if not default.loopback or self._last in (None, default):
            return None
        # A sound server that has lost the microphone, or restarted, offers the speaker's output.
        if self._last not in self._system.devices(self._kind):
            raise SpeechError("voice.microphone.unplugged")
        return self._last

    def _stand_in(self, fault: SpeechError) -> None:
        if not self._name:
            raise fault
        if not self.connection:
            self._use(self._default())
            assert self._last
            news = Message("voice.standing_in", name=self._last.name)
            self._note(news if self.fault else Message("voice.both", first=fault, second=news))

    def _note(self, fault: Message | None) -> None:
        self.fault = fault
        self._report(fault or Message(f"voice.{self._kind}.mended"))


class PrivateDevice(ReconnectingDevice[C]):
    """Keeps to the first device that it opens, even if the system's default changes later."""

    def _chosen(self) -> Device:
        device = self._last or self._system.find(self._kind, self._name or None)
        if device not in self._system.devices(self._kind):
            raise SpeechError("voice.headphones.unplugged", name=device.name)
        return device

    def _stand_in(self, fault: SpeechError) -> None:
        raise fault
