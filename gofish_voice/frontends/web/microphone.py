"""Speech from a page, heard by the same listener, recognizer and judge as the computer's.

A page posts its sound as 16 kHz, 16-bit samples, and each response says what has come of it. A
listening ends at the first words that are for the game. The sound is held only in memory.

Several microphones may hear one ask. It is played once, because a listening belongs to one moment
of the game, and because the computer's own microphone gives way to a page's.

An ask that can be taken back is played early, as the computer plays it. A page cannot hear a
correction over a voice, so pages show the answer at once and speak it when the breath is over.
"""

import asyncio
import math
import time
from collections.abc import Sequence

import numpy as np

from ...dialogue import HARMLESS, AskFor, Command, Line, Origin, Scene, Sender, Several, Verb
from ...engine import Asked
from ...speech.audio.frames import RATE
from ...speech.audio.waveform import Samples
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

_Hearing = tuple[str, str]  # The state of a listening, and any words that were heard.


class PageMicrophone:
    """One person's, or the shared page's."""

    def __init__(self, room: Room, interpreter: SharedInterpreter, scene: Scene) -> None:
        self._room, self._interpreter = room, interpreter
        self._attention = Attention(VoicePrints(), scene, room.table.notify)
        self._lock = asyncio.Lock()
        self._listening_id: str | None = None
        self._sound_until = self._floor_until = -math.inf
        self._early: Heard | None = None  # An ask that was played before its breath was over.
        self._played_at: int | None = None  # The moment to which that ask brought the table.

    @property
    def has_the_floor(self) -> bool:
        """Whether the player whom the table waits for is speaking into it."""
        return time.monotonic() < self._floor_until

    @property
    def holds_voices(self) -> bool:
        return self._early is not None and self.has_the_floor

    def follow(self, lines: Sequence[Line], scene: Scene) -> None:
        self._attention.follow(lines, scene)
        was_asked = scene.question or any(isinstance(line.event, Asked) for line in lines)
        if self._early and was_asked and self._played_at is None:
            self._played_at = scene.moment

    async def hear(self, data: bytes, about: Speech, sender: Sender, feed: Feed) -> _Hearing:
        room, now, seconds = self._room, time.monotonic(), len(data) / 2 / RATE
        sound_until = max(self._sound_until, now - SOUND_BACKLOG_SECONDS) + seconds
        if sound_until > now + 1:
            raise RefusedError("too_fast")
        self._sound_until = sound_until
        async with self._lock:
            is_awaited = not isinstance(sender, int) or sender == feed.scene.waiting_for
            if about.listening != self._listening_id:
                self._begin(about, feed.scene, is_awaited)
            # Speech is heard out, unless it never ends, or the voices could not be held for it.
            if self._seconds_left < -LONGEST_SECONDS or (self._early and not self.has_the_floor):
                return self._end()
            self._listener.muted = not self._early and (room.is_speaking or room.holds_voices)
            self._seconds_left -= 0 if self._listener.muted else seconds
            samples = np.frombuffer(data, "<i2", len(data) // 2) / np.float32(2**15)
            heard = await asyncio.to_thread(self._judged, samples, is_awaited or bool(self._early))
            turn = heard and self._judge.settle(heard)
            if turn and turn.corrects:
                return self._correct(turn.heard, sender, feed.scene)
            if turn and not self._early:
                return self._play(turn.heard, about, sender, feed.scene, is_awaited)
            if heard and not self._early:
                return "unclear", heard.text
            if (about.finish or self._seconds_left < 0) and not self._listener.hearing_speech:
                return self._end()
            return "waiting" if self._listener.muted else "listening", ""

    def _begin(self, about: Speech, scene: Scene, is_awaited: bool) -> None:
        settings = scene.settings
        # Neither the computer's voice nor a screen reader's can be held back.
        can_hold = is_awaited and not (self._room.table.is_aloud or settings.needs_talk_key)
        pace = Pace(settings.patience / 100, can_hold and scene.free_take_back)
        allowed = (HANDS_FREE_SECONDS if about.hands_free else PRESS_SECONDS) * pace.patience
        self._seconds_left = allowed  # In which speech may begin.
        self._listening_id, self._early, self._played_at = about.listening, None, None
        self._listener, self._seconds_heard = Listener(), 0.0
        self._judge = Judge(
            self._interpreter,
            lambda: scene.context,
            pace=lambda: pace,
            clues=lambda: self._attention.clues(
                allowed - self._seconds_left if about.hands_free else 0
            ),
            on_settled=self._attention.settled,
        )

    def _judged(self, samples: Samples, is_awaited: bool) -> Heard | None:
        self._seconds_heard += len(samples) / RATE
        self._listener.queue(samples)
        self._listener.catch_up()
        # However much others send, the recognizer is kept free for the awaited player.
        gives_way = self._room.is_spoken_to and not is_awaited
        if gives_way or not (self._listener.hearing_speech or self._early):
            return None
        self._floor_until = math.inf if is_awaited else 0
        try:
            with self._interpreter.in_use:
                return self._listener.poll(self._judge)
        finally:
            self._floor_until = min(self._floor_until, time.monotonic() + _NEXT_REQUEST_SECONDS)

    def _play(
        self, heard: Heard, about: Speech, sender: Sender, scene: Scene, is_awaited: bool
    ) -> _Hearing:
        assert heard.intent
        room, is_ask = self._room, isinstance(heard.intent, AskFor)
        self._seconds_left = -math.inf
        moment = None if heard.intent.verb in HARMLESS else about.moment
        if moment is not None and (moment != scene.moment or room.holds_voices):
            return "late", heard.text
        if is_awaited or not is_ask:
            room.heard_at = time.monotonic()
        room.table.submit(Said(heard.text, sender, heard.intent, moment, about.prompt_id))
        if (breath_left := self._judge.correctable_until - self._seconds_heard) > 0:
            self._early, self._seconds_left = heard, breath_left
            return "played", heard.text
        return "heard", heard.text

    def _correct(self, heard: Heard, sender: Sender, scene: Scene) -> _Hearing:
        """The host takes the early ask back, since a seat would need the others' consent."""
        assert heard.intent
        room, played_at = self._room, self._played_at
        # Pages are not woken here, so that they stay quiet until they have the new answer.
        self._early, self._seconds_left = None, -math.inf
        if played_at not in (None, scene.moment):
            return "late", heard.text
        room.heard_at = time.monotonic()
        # An ask that was refused made no move, and to undo it would undo the one before.
        if played_at is not None:
            room.table.submit(Said("", Origin.HOST, Command(Verb.UNDO), played_at))
        *_, meant = heard.intent.intents if isinstance(heard.intent, Several) else [heard.intent]
        if meant.verb != Verb.UNDO:
            room.table.submit(Said(heard.text, sender, meant))
        return "heard", heard.text

    def _end(self) -> _Hearing:
        early, self._early, self._seconds_left = self._early, None, -math.inf
        self._room.wake_pages()
        return ("heard", early.text) if early else ("ended", "")
