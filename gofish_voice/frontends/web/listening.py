"""Speech from a page's microphone, heard by the same recognizer and judge as the computer's.

A page asks to be listened to, and then posts its sound as 16 kHz, 16-bit samples. The listening
ends at the first words that are for the game. The sound is held only in memory.

Several microphones may hear one ask. It is played once, because a listening belongs to one moment
of the game, and because the computer's own microphone gives way to a page's.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from ...dialogue import HARMLESS, AskFor, Scene, Sender
from ...table import Said
from .guards import LISTENING_SECONDS, refusal

if TYPE_CHECKING:
    from ...speech.audio.devices import Device
    from ...speech.audio.waveform import Samples
    from ...speech.listening.listener import Listener
    from ..voice.hearing import Heard
    from .room import Room

_BYTES_A_SECOND = 32_000
_PRESS_SECONDS = 8.0  # To begin speaking in, after a press.
_EARLY_SECONDS = 0.5  # How far a page's sound may run ahead of the clock.
_GONE_SECONDS = 10.0
_BLOCKS_KEPT = 400  # A page sends 20 a second.
_RING_OUT_SECONDS = 0.3

State = Literal["loading", "waiting", "listening", "unclear", "heard", "late", "ended", "failed"]


class Listening:
    """Runs on a thread of its own. `report` is given each new state, and the words heard.

    `moment_now` gives None once the page has lost the seat.
    """

    device: "Device"

    def __init__(
        self,
        room: "Room",
        sender: Sender,
        scene: Scene,
        moment_now: Callable[[], int | None],
        report: Callable[[State, str], None],
        hands_free: bool,
    ) -> None:
        self._room, self._sender, self._scene = room, sender, scene
        self._moment_now, self._report, self._hands_free = moment_now, report, hands_free
        self._listener: Listener | None = None
        self._take: Callable[[Samples], None] | None = None
        self._unheard: deque[bytes] = deque(maxlen=_BLOCKS_KEPT)
        self._state: State | None = None
        self._began = self._fed_at = time.monotonic()
        self._received = self._listened = 0.0  # Seconds of sound: all of it, and what was heeded.
        self._seconds_to_begin = LISTENING_SECONDS if hands_free else _PRESS_SECONDS
        self._seconds_to_begin *= scene.settings.patience / 100
        self._woken, self._is_closed = threading.Event(), False
        self.thread = threading.Thread(target=self._run, name="page-microphone", daemon=True)
        self.thread.start()

    @property
    def has_the_floor(self) -> bool:
        """Whether the player whom the table waits for is speaking into it."""
        return self._hears_speech and self.is_awaited and time.monotonic() - self._fed_at < 1

    @property
    def is_awaited(self) -> bool:
        return not isinstance(self._sender, int) or self._sender == self._scene.waiting_for

    @property
    def _hears_speech(self) -> bool:
        listener = self._listener
        return listener is not None and listener.hearing_speech

    @property
    def _is_noisy(self) -> bool:
        return self._room.table.is_talking or self._room.spoke_within(_RING_OUT_SECONDS)

    def feed(self, data: bytes) -> None:
        seconds, self._fed_at = len(data) / _BYTES_A_SECOND, time.monotonic()
        if len(data) % 2:
            raise refusal("malformed")
        if self._received + seconds > self._fed_at - self._began + _EARLY_SECONDS:
            raise refusal("too_fast", 429)
        self._received += seconds
        if self._is_closed or (not self._take and self._is_noisy):
            return
        self._unheard.append(data)  # Kept while the recognizer loads, so that no ask is lost.
        if (take := self._take) and (listener := self._listener):
            import numpy as np

            self._listened += 0 if listener.muted else seconds
            take(np.frombuffer(b"".join(self._unheard), "<i2") / np.float32(2**15))
            self._unheard.clear()

    def finish(self) -> None:
        """Hear out what has been begun, and nothing more."""
        self._seconds_to_begin = min(self._seconds_to_begin, self._listened + _RING_OUT_SECONDS)

    def check(self) -> None:
        """With `close` and `device`, this lets a Listener take it for a sound card."""

    def close(self) -> None:
        self._is_closed = True
        self._woken.set()

    def _run(self) -> None:
        try:
            self._tell(*self._listen())
        except Exception:  # A library's own fault must not end in a traceback.
            logging.getLogger(__name__).exception("A page was not heard")
            self._tell("failed")
        self.close()
        self._listener = self._take = None  # Lets go of the sound.

    def _listen(self) -> tuple[State, str]:
        room, shared, scene = self._room, self._room.interpreter, self._scene
        assert shared
        shared.load()
        while not shared.ready and self._goes_on():
            if not (shared.loading or shared.ready):
                return "failed", ""
            self._tell("loading")
        if not shared.ready:
            return "ended", ""
        from ...speech.listening.listener import Listener
        from ..voice.turns import Judge, Pace

        attention = room.attention_of(self._sender, scene)
        judge = Judge(
            shared,
            lambda: scene.context,
            pace=lambda: Pace(scene.settings.patience / 100),
            clues=lambda: attention.clues(self._listened if self._hands_free else 0),
            on_settled=attention.settled,
        )
        with Listener(self._connect) as listener:
            listener.on_news, self._listener = self._woken.set, listener
            while self._goes_on():
                listener.muted = self._is_noisy
                if self._state != "unclear" or listener.muted:
                    self._tell("waiting" if listener.muted else "listening")
                # However much others send, the recognizer is kept free for the awaited player.
                if not listener.hearing_speech or (room.is_spoken_to and not self.is_awaited):
                    continue
                with shared.use():
                    heard = listener.poll(judge)
                    if heard and judge.settle(heard):
                        return self._play(heard)
                if heard and heard.text:
                    self._tell("unclear", heard.text)
        return "ended", ""

    def _goes_on(self) -> bool:
        self._woken.wait(0.05)
        self._woken.clear()
        limit = self._seconds_to_begin + (_PRESS_SECONDS if self._hears_speech else 0)
        is_gone = time.monotonic() - self._fed_at > _GONE_SECONDS
        return not (self._is_closed or is_gone or self._listened >= limit)

    def _connect(self, rate: int, take: "Callable[[Samples], None]") -> "Listening":
        from ...speech.audio.devices import Device

        self.device, self._take = Device("page", b"", False), take
        return self

    def _play(self, heard: "Heard") -> tuple[State, str]:
        now, table = self._moment_now(), self._room.table
        moment = None if heard.intent and heard.intent.verb in HARMLESS else self._scene.moment
        if self._is_closed or now is None or moment not in (None, now):
            return "late", heard.text
        if self.is_awaited or not isinstance(heard.intent, AskFor):
            self._room.heard_at = time.monotonic()
        self._tell("heard", heard.text)  # Before the answer, as the page shows them in order.
        table.submit(Said(heard.text, self._sender, heard.intent, moment, self._scene.prompt_id))
        return "heard", heard.text

    def _tell(self, state: State, text: str = "") -> None:
        if state != self._state or state == "unclear":
            self._state = state
            self._report(state, text)
