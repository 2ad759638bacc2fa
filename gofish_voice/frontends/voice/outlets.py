"""The two places that sound can go, each reopened when its device comes back.

The ordinary outlet follows the system's default. The private one is tied to one device and never
stands in another for it: that other might be the loudspeaker.
"""

from collections.abc import Callable

from ...speech.audio.devices import Device, SoundSystem
from ...speech.audio.playback import Playback, Tap
from ...speech.errors import SpeechError

RETRY_SECONDS = 2.0


class Outlet:
    """`report` is told a fault once, and None when it is mended."""

    def __init__(
        self, system: SoundSystem, tap: Tap, report: Callable[[SpeechError | None], None]
    ) -> None:
        self.playback: Playback | None = None
        self._system = system
        self._tap = tap
        self._report = report
        self.fault: SpeechError | None = None
        self._next_try = 0.0

    def tend(self) -> None:
        """Check the device, or look for it. Call this a few times a second."""
        try:
            if self.playback:
                self.playback.check()
            elif self._system.clock.now() >= self._next_try:
                self.playback = Playback(self._system.sink(self._choose()), self._tap)
                if self.fault:
                    self.fault = None
                    self._report(None)
        except SpeechError as fault:
            self.close()
            self._next_try = self._system.clock.now() + RETRY_SECONDS
            if not self.fault:
                self.fault = fault
                self._report(fault)

    def close(self) -> None:
        playback, self.playback = self.playback, None
        if playback:
            playback.close()

    def _choose(self) -> Device | None:
        return None


class PrivateOutlet(Outlet):
    """The device called `name`, or with no name whichever is the default when first opened."""

    def __init__(
        self, system: SoundSystem, name: str, tap: Tap, report: Callable[[SpeechError | None], None]
    ) -> None:
        super().__init__(system, tap, report)
        self.name = name
        self._chosen: Device | None = None

    def _choose(self) -> Device:
        if self._chosen is None:
            self._chosen = self._system.find("speaker", self.name or None)
        if self._chosen not in self._system.devices("speaker"):
            raise SpeechError("voice.headphones.unplugged", name=self._chosen.name)
        return self._chosen
