"""The game's voice: one thread that owns the voice, the speakers and the queue of things to say.

Lines are synthesized a sentence at a time, so the first sounds while the rest are being made. In
spare moments the thread makes the sentences that are likely to come next.
"""

import threading
import time
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from ...speech.audio.player import Player
from ...speech.audio.reference import Reference
from ...speech.errors import SpeechError
from ...speech.voices import NORMAL
from .outlets import Outlet, PrivateOutlet
from .recordings import Recordings, Sentence, effect_clip

_LONGEST_QUEUE = 300
_MOST_AHEAD = 60
_QUEUED_SECONDS = 4.0
_LONGEST_HOLD_SECONDS = 6.0
_BUSY_TICK_SECONDS = 0.02
_IDLE_TICK_SECONDS = 0.25


@dataclass(frozen=True, slots=True)
class Manner:
    """The settings that the speaker follows."""

    #: False leaves only the sounds, as when a screen reader does the talking.
    talks: bool = True
    voice: str | None = None
    #: A better voice is on its way, so make do without complaint, and wait if there is none.
    downloading: bool = False
    rate: float = NORMAL
    volume: float = 1.0
    #: Where secrets go: a device's name, "" for the default device, or None for nowhere.
    private: str | None = None


@dataclass(frozen=True, slots=True)
class Step:
    """A sentence, or the name of a sound."""

    what: Sentence | str
    secret: bool = False


class Owner(Protocol):
    def notify(self, sentence: str) -> None: ...

    def secrets_unsafe(self, fault: SpeechError) -> None:
        """The private device is missing, and secrets are going unspoken."""

    def fell_silent(self) -> None:
        """Everything queued has been said, or hushed."""

    def voice_opened(self, name: str) -> None: ...

    def player_talking(self) -> bool: ...


class Speaker:
    """Any thread may call these methods, and none of them waits, but for `close`."""

    def __init__(self, owner: Owner, reference: Reference, manner: Manner) -> None:
        self._owner = owner
        self._reference = reference
        self._manner = manner
        self._changed = threading.Condition()
        self._steps: deque[Step] = deque(maxlen=_LONGEST_QUEUE)
        self._ahead: deque[Sentence] = deque()
        self._talking = self._closed = False
        self._held_until: float | None = None
        self._recordings = Recordings(owner.notify)
        self._voice_for: tuple[object, ...] = ()
        self._public = Outlet(reference.push, self._report_public)
        self._private: PrivateOutlet | None = None
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._thread.start()

    @property
    def talking(self) -> bool:
        return self._talking

    def follow(self, manner: Manner) -> None:
        with self._changed:
            self._manner = manner
            for player in self._players():
                player.volume = manner.volume
            self._changed.notify_all()

    def say(self, steps: Iterable[Step]) -> None:
        with self._changed:
            if not self._closed:
                self._steps.extend(steps)
                self._talking = self._talking or bool(self._steps)
            self._changed.notify_all()

    def prepare(self, likely: Iterable[Sentence]) -> None:
        """Make these ahead of need, the likeliest first, in place of any asked for before."""
        with self._changed:
            self._ahead = deque(list(dict.fromkeys(likely))[:_MOST_AHEAD])
            self._changed.notify_all()

    def hush(self) -> None:
        with self._changed:
            self._steps.clear()
            self._held_until = None
            for player in self._players():
                player.stop()

    def hold(self) -> None:
        """Give way to a player, and go on afterwards unless hushed."""
        with self._changed:
            if self._talking and (player := self._public.player):
                self._held_until = time.monotonic() + _LONGEST_HOLD_SECONDS
                player.hold()

    def close(self, patience: float = 0) -> None:
        """Finish what is queued, for at most `patience` seconds, and let go of everything."""
        with self._changed:
            try:
                self._changed.wait_for(lambda: not self._talking, patience)
            finally:
                self._closed = True
                self.hush()
                self._changed.notify_all()
        self._thread.join(5)

    def _players(self) -> list[Player]:
        players = self._public.player, self._private and self._private.player
        return [player for player in players if player]

    def _run(self) -> None:
        try:
            while not self._closed:
                manner = self._manner
                self._tend_outlets(manner)
                self._tend_voice(manner)
                self._tend_floor()
                if not (self._say_next(manner) or self._prepare_next(manner)):
                    self._rest(manner)
        except Exception as error:  # A library's own fault must not end in a traceback.
            self._owner.notify(f"Speaking failed ({type(error).__name__}): read on, or restart.")
        finally:
            self._closed, self._talking = True, False
            self._public.close()
            if self._private:
                self._private.close()
            self._recordings.close()

    def _rest(self, manner: Manner) -> None:
        with self._changed:
            if self._talking:
                self._changed.wait(_BUSY_TICK_SECONDS)
            elif manner == self._manner:
                self._changed.wait(_IDLE_TICK_SECONDS)

    def _tend_outlets(self, manner: Manner) -> None:
        name = manner.private if manner.talks else None
        if self._private and self._private.name != name:
            self._private.close()
            self._private = None
        if name is not None and not self._private:
            self._private = PrivateOutlet(
                name, self._reference.push_elsewhere, self._report_private
            )
        self._public.tend()
        if self._private:
            self._private.tend()

    def _tend_voice(self, manner: Manner) -> None:
        wanted = manner.talks, manner.voice, manner.downloading
        if wanted != self._voice_for and self._public.player:
            self._voice_for = wanted
            if manner.talks:
                self._recordings.open(manner.voice, quietly=manner.downloading)
                if name := self._recordings.voice_name:
                    self._owner.voice_opened(name)
            else:
                self._recordings.close()

    def _tend_floor(self) -> None:
        with self._changed:
            until = self._held_until
            if until and (time.monotonic() > until or not self._owner.player_talking()):
                self._held_until = None
                for player in self._players():
                    player.release()
            sounding = any(player.busy for player in self._players())
            finished = self._talking and not self._steps and not sounding
            if finished:
                self._talking = False
                self._changed.notify_all()
        if finished:
            self._owner.fell_silent()

    def _say_next(self, manner: Manner) -> bool:
        with self._changed:
            if not self._steps or manner != self._manner:
                return False
            step = self._steps[0]
            outlet = self._private if step.secret else self._public
            player = outlet.player if outlet else None
            if player and not self._ready(player, manner):
                return False
        clip = None
        if player and isinstance(step.what, str):
            clip = effect_clip(step.what)
        elif player and isinstance(step.what, Sentence):
            clip = self._recordings.clip(step.what, manner.rate)
        with self._changed:
            if self._steps and self._steps[0] is step:  # Or it was hushed meanwhile.
                self._steps.popleft()
                if player and clip:
                    player.volume = self._manner.volume
                    player.play(clip)
        if not player and outlet is self._private and outlet and outlet.fault:
            self._owner.secrets_unsafe(outlet.fault)
        return True

    def _ready(self, player: Player, manner: Manner) -> bool:
        if manner.talks and manner.downloading and not self._recordings.voice_name:
            return False
        others = (other for other in self._players() if other is not player)
        return player.seconds_left < _QUEUED_SECONDS and not any(other.busy for other in others)

    def _prepare_next(self, manner: Manner) -> bool:
        with self._changed:
            # The recognizer needs the processor more.
            if self._steps or not self._ahead or self._owner.player_talking():
                return False
            sentence = self._ahead.popleft()
        self._recordings.clip(sentence, manner.rate)
        return True

    def _report_public(self, fault: SpeechError | None) -> None:
        self._owner.notify(str(fault) if fault else "The speaker is working again.")

    def _report_private(self, fault: SpeechError | None) -> None:
        if fault:
            self._owner.secrets_unsafe(fault)
        else:
            self._owner.notify("The headphones are working again.")
