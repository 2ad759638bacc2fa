"""Speech from a page, heard by the same listener, recognizer and judge as the computer's.

A page posts its sound as 16 kHz, 16-bit samples, and each response says what has come of it. A
listening ends at the first words that are for the game. The sound is held only in memory.

Several microphones may hear one ask. It is played once, because a listening belongs to one moment
of the game, and because the computer's own microphone gives way to a page's.
"""

import asyncio
import math
import time
from collections.abc import Callable

import numpy as np

from ...dialogue import HARMLESS, AskFor, Scene, Sender
from ...speech.audio.devices import Device
from ...speech.audio.frames import RATE
from ...speech.audio.waveform import Samples
from ...speech.clock import Clock, Work, Worker
from ...speech.listening.listener import Listener
from ...speech.listening.segmenter import LONGEST_SECONDS
from ...storage.voice_prints import VoicePrints
from ...table import Said
from ..voice.attention import Attention
from ..voice.hearing import Heard
from ..voice.shared_interpreter import SharedInterpreter
from ..voice.turns import Judge, Pace
from .guards import HANDS_FREE_SECONDS, PRESS_SECONDS, SOUND_BACKLOG_SECONDS, RefusedError
from .history import Feed
from .messages import Speech
from .room import Room

_NEXT_REQUEST_SECONDS = 0.5  # Longer than a page takes to post more sound.


class _PostedSound(Clock):
    """A sound card for a Listener, which then works only inside `play`, with no thread to stop."""

    device = Device("page", b"", default=False)

    def __call__(self, rate: int, take: Callable[[Samples], None]) -> "_PostedSound":
        self._take = take
        return self

    def worker(self, name: str, work: Work) -> Worker:
        self._work = work
        return Worker(name, (0.0 for _ in range(0)))  # Its thread has nothing to do.

    def play(self, samples: Samples) -> None:
        self._take(samples)
        next(self._work)

    def check(self) -> None: ...

    def close(self) -> None: ...


class PageMicrophone:
    """One person's, or the shared page's. `attention` must follow that feed's lines."""

    def __init__(self, room: Room, interpreter: SharedInterpreter, scene: Scene) -> None:
        self._room, self._interpreter = room, interpreter
        self.attention = Attention(VoicePrints(), room.table.notify)
        self.attention.follow((), scene)
        self._lock = asyncio.Lock()
        self._listening_id: str | None = None
        self._sound_until = self._floor_until = -math.inf

    @property
    def has_the_floor(self) -> bool:
        """Whether the player whom the table waits for is speaking into it."""
        return time.monotonic() < self._floor_until

    def _begin(self, about: Speech, scene: Scene) -> None:
        patience = scene.settings.patience / 100
        self._listening_id, self._seconds = about.listening, 0.0
        usual_seconds = HANDS_FREE_SECONDS if about.hands_free else PRESS_SECONDS
        self._seconds_to_begin = usual_seconds * patience
        self._card = _PostedSound()
        self._listener = Listener(self._card, clock=self._card)
        self._judge = Judge(
            self._interpreter,
            lambda: scene.context,
            pace=lambda: Pace(patience),
            clues=lambda: self.attention.clues(self._seconds if about.hands_free else 0),
            on_settled=self.attention.settled,
        )

    async def hear(self, data: bytes, about: Speech, sender: Sender, feed: Feed) -> tuple[str, str]:
        """The state of the listening after this sound, and any words that were heard."""
        room, now, seconds = self._room, time.monotonic(), len(data) / 2 / RATE
        sound_until = max(self._sound_until, now - SOUND_BACKLOG_SECONDS) + seconds
        if sound_until > now + 1:
            raise RefusedError("too_fast")
        self._sound_until = sound_until
        async with self._lock:
            is_awaited = not isinstance(sender, int) or sender == feed.scene.waiting_for
            if about.listening != self._listening_id:
                self._begin(about, feed.scene)
            overtime = self._seconds - self._seconds_to_begin
            if overtime > LONGEST_SECONDS:  # Speech is heard out, unless it never ends.
                return "ended", ""
            self._listener.muted = room.is_speaking
            self._seconds += 0 if self._listener.muted else seconds
            samples = np.frombuffer(data, "<i2", len(data) // 2) / np.float32(2**15)
            heard = await asyncio.to_thread(self._judged, samples, is_awaited)
            if heard and self._judge.settle(heard) and heard.intent:
                self._seconds = math.inf
                moment = None if heard.intent.verb in HARMLESS else about.moment
                if moment not in (None, feed.scene.moment):
                    return "late", heard.text
                if is_awaited or not isinstance(heard.intent, AskFor):
                    room.heard_at = time.monotonic()
                room.table.submit(Said(heard.text, sender, heard.intent, moment, about.prompt_id))
                return "heard", heard.text
            if heard:
                return "unclear", heard.text
            if (about.finish or overtime > 0) and not self._listener.hearing_speech:
                return "ended", ""
            return "waiting" if self._listener.muted else "listening", ""

    def _judged(self, samples: Samples, is_awaited: bool) -> Heard | None:
        self._card.play(samples)
        # However much others send, the recognizer is kept free for the awaited player.
        if not self._listener.hearing_speech or (self._room.is_spoken_to and not is_awaited):
            return None
        self._floor_until = math.inf if is_awaited else 0
        try:
            with self._interpreter.use():
                return self._listener.poll(self._judge)
        finally:
            self._floor_until = min(self._floor_until, time.monotonic() + _NEXT_REQUEST_SECONDS)
