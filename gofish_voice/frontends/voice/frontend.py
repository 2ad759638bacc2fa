"""Joins the speaker and the microphone to the table, and makes them take turns.

Their libraries load at the first scene. Attach the terminal first, so that it prints before then.
"""

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...dialogue import Line, Scene
from ...language import Message
from ...table import Frontend, Table
from .shared_interpreter import SharedInterpreter

if TYPE_CHECKING:
    from ...speech.audio.devices import SoundSystem
    from ...speech.listening.listener import LiveListener
    from .microphone import Microphone
    from .speaker import Speaker

_TALK_WINDOW_SECONDS = 6.0


class VoiceFrontend(Frontend):
    """The machine's speaker and microphone. Attach it to the table; it starts at the first scene.

    With no `interpreter` it does not listen.
    Faults never raise: each is told to the table in a sentence, and play goes on without that part.
    """

    #: The latest. The speaker and the microphone take their settings from it.
    scene: Scene

    def __init__(
        self,
        table: Table,
        interpreter: SharedInterpreter | None,
        speak: bool = True,
        system: "SoundSystem | None" = None,
    ) -> None:
        self.table = table
        self.speaker: Speaker | None = None
        self.microphone: Microphone | None = None
        self._interpreter, self._speak, self._system = interpreter, speak, system
        self._has_begun = self._cue_due = False

    @property
    def listener(self) -> "LiveListener | None":
        """None unless a microphone is open."""
        return self.microphone.device.connection if self.microphone else None

    @property
    def busy(self) -> bool:
        return self.is_talking or self.player_talking

    @property
    def is_talking(self) -> bool:
        return bool(self.speaker and self.speaker.talking)

    @property
    def is_aloud(self) -> bool:
        works = self.speaker.works if self.speaker else self._speak and not self._has_begun
        return works and not self.table.settings.reader_talks

    @property
    def player_talking(self) -> bool:
        listener = self.listener
        return bool(listener and listener.hearing_speech)

    @property
    def interruptible(self) -> bool:
        """Whether a player would be heard while the game is talking."""
        listener = self.listener
        return not self.speaker or bool(listener and listener.interruptible)

    def present(self, lines: Sequence[Line], scene: Scene) -> None:
        self.scene = scene
        if not self._has_begun:
            self._begin()
        if self.microphone:
            self.microphone.follow(lines, scene)
        if self.speaker:
            spoken = any(scene.speaks(line.audience) for line in lines)
            self._cue_due |= spoken and not scene.settings.reader_talks
            self.speaker.follow(lines, scene)

    def hush(self) -> None:
        self._cue_due = False
        if self.speaker:
            self.speaker.hush()

    def talk(self) -> None:
        self.hush()
        if listener := self.listener:
            listener.unmute_for(_TALK_WINDOW_SECONDS * self.scene.settings.patience / 100)
            self._cue()

    def close(self) -> None:
        for part in (self.microphone, self.speaker):
            if part:
                part.close()

    def started_listening(self) -> None:
        self._cue_due = True
        if self.speaker and not self.speaker.talking:
            self.fell_silent()

    def fell_silent(self) -> None:
        """Everything queued has been said, or hushed."""
        if self.microphone:
            self.microphone.room.note_prompt()
        due, self._cue_due = self._cue_due, False
        listener = self.listener
        awaits_words = listener and not listener.muted and listener.switch_level is None
        if due and awaits_words and not (self.scene.asleep or self.player_talking):
            self._cue()

    def _cue(self) -> None:
        if self.speaker and self.scene.settings.sounds:
            self.speaker.cue()

    def _begin(self) -> None:
        self._has_begun = True
        try:
            from ...speech.audio.devices import SoundSystem
            from ...speech.audio.reference import Reference
            from .microphone import Microphone
            from .speaker import Speaker
        except (ImportError, OSError):
            logging.getLogger(__name__).exception("A sound library will not load")
            self.table.notify(Message("voice.no_library"))
            return
        system, reference = self._system or SoundSystem(), Reference()
        if self._speak:
            self.speaker = Speaker(self, system, reference)
        if self._interpreter:
            self.microphone = Microphone(self, system, reference, self._interpreter)
