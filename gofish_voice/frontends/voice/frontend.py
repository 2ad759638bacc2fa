"""The voice front end. It loads the sound libraries on a thread, so typed play starts at once."""

import logging
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...dialogue import Line, Scene
from ...language import Message
from ...table import Frontend, Table
from .shared_interpreter import SharedInterpreter

if TYPE_CHECKING:
    from ...speech.audio.devices import SoundSystem
    from .live import LiveVoice


class VoiceFrontend(Frontend):
    """The machine's speaker and microphone. Attach it to the table; it starts at the first scene.

    With no `interpreter` it does not listen.
    Faults never raise: each is told to the table in a sentence, and play goes on without that part.
    """

    def __init__(
        self,
        table: Table,
        interpreter: SharedInterpreter | None,
        speak: bool = True,
        system: "SoundSystem | None" = None,
    ) -> None:
        self._table = table
        self._speak = speak
        self._options = interpreter, speak, system
        self._lock = threading.Lock()
        self._early: list[tuple[Sequence[Line], Scene]] = []
        self._loader: threading.Thread | None = None
        self._failed = False
        #: None until the sound libraries have loaded.
        self.live: LiveVoice | None = None

    @property
    def busy(self) -> bool:
        if self.live:
            return self.live.game_talking or self.live.player_talking
        return not self._failed

    @property
    def is_talking(self) -> bool:
        return bool(self.live and self.live.game_talking)

    @property
    def is_aloud(self) -> bool:
        if self.live:
            return bool(self.live.speaker and self.live.speaker.aloud)
        settings = self._table.settings
        silenced = settings.screen_reader or settings.reader_speech
        return self._speak and not (self._failed or silenced)

    def present(self, lines: Sequence[Line], scene: Scene) -> None:
        with self._lock:
            if self.live:
                self.live.present(lines, scene)
            elif not self._failed:
                self._early.append((lines, scene))
            if not self._loader:
                self._loader = threading.Thread(target=self._load, name="voice", daemon=True)
                self._loader.start()

    def hush(self) -> None:
        with self._lock:
            self._early = [((), scene) for _, scene in self._early[-1:]]
            if self.live:
                self.live.hush()

    def talk(self) -> None:
        if self.live:
            self.live.talk()

    def close(self) -> None:
        if self._loader:
            self._loader.join()
        if self.live:
            self.live.close()

    def _load(self) -> None:
        try:
            from .live import LiveVoice
        except (ImportError, OSError):
            logging.getLogger(__name__).exception("A sound library will not load")
            self._failed = True
            self._table.notify(Message("voice.no_library"))
            return
        with self._lock:
            live = LiveVoice(self._table, self._early[-1][1], *self._options)
            for lines, scene in self._early:
                live.present(lines, scene)
            self._early.clear()
            self.live = live
