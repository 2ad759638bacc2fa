"""The one loaded recognizer, shared by the computer's microphone and by pages' microphones.

A game starts on what is downloaded, or else on Whisper. If Parakeet is wanted, it is downloaded
during play and then replaces Whisper. No sound library is imported until `load`.
"""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ...dialogue import Context
from ...language import Message
from ...speech import models
from ...speech.errors import faults_told
from ...speech.models import BEST_RECOGNIZER, LIGHT_RECOGNIZER
from ...table import Frontend, Table

if TYPE_CHECKING:
    from ...speech.audio.waveform import Samples
    from .hearing import Heard, Interpreter
    from .judging import Clues


class SharedInterpreter(Frontend):
    """Any thread may call it. Faults are told to the table. Attach it, so that it is closed."""

    def __init__(self, table: Table, recognizer: str | None, model: Path | None) -> None:
        self._table, self._recognizer, self._model = table, recognizer, model
        self._free_to_choose = recognizer is None and model is None
        self.interpreter: Interpreter | None = None
        self._loader = threading.Thread(target=self._load, name="recognizer", daemon=True)
        self._starting, self._opening = threading.Lock(), threading.Lock()
        #: Held by the one thread that is hearing something.
        self.in_use = threading.RLock()
        self._closed = False
        #: The languages that the recognizer is limited to, if any.
        self.languages: Sequence[str] = ()

    @property
    def ready(self) -> bool:
        return self.interpreter is not None

    @property
    def loading(self) -> bool:
        return self._loader.is_alive()

    def load(self) -> None:
        """Start to download and load in the background, unless that has been started."""
        with self._starting:
            if self._loader.ident is None:
                self._loader.start()

    def hear(self, samples: "Samples", context: Context, clues: "Clues") -> "Heard":
        """Call it once `ready`, holding `in_use`."""
        assert self.interpreter
        return self.interpreter.hear(samples, context, clues)

    def offer_best(self) -> None:
        """Before the game starts: ask about Parakeet, resume its download, or say why not."""
        if not self._free_to_choose:
            return
        present = models.find(BEST_RECOGNIZER)
        if obstacle := models.obstacle(BEST_RECOGNIZER):
            if present or not models.is_noted("obstacle-told"):
                models.note("obstacle-told")
                self._stay_with_whisper(obstacle)
        elif not present and models.is_unfinished(BEST_RECOGNIZER):
            self._answered(wanted=True)
        elif not present and not models.is_noted("offer-answered"):
            self._table.offer_download(self._answered)

    def close(self) -> None:
        with self._opening:  # Python may crash if it exits while a library is loading a model.
            self._closed = True

    def _answered(self, wanted: bool) -> None:
        if wanted:
            models.mark_unfinished(BEST_RECOGNIZER)
            threading.Thread(target=self._upgrade, name="download", daemon=True).start()
        models.note("offer-answered")

    def _stay_with_whisper(self, reason: Message) -> None:
        self._table.notify(Message("models.offer.staying", reason=reason))

    def _load(self) -> None:
        with faults_told(self._table.notify, "microphone"):
            name = models.choose_recognizer(self._recognizer, self._model)
            if self._free_to_choose and name == BEST_RECOGNIZER:
                with faults_told(self._stay_with_whisper, "microphone"):
                    self._open(name)
                    return
                name = LIGHT_RECOGNIZER
            if self._model is None and not models.find(name):
                self._table.notify(Message("voice.download_first"))
                models.fetch(name, self._table.notify)
            self._open(name)

    def _upgrade(self) -> None:
        self.load()
        self._loader.join()  # Whisper gets the whole connection, so that listening starts soon.
        with faults_told(self._table.notify, "microphone"):
            models.fetch(BEST_RECOGNIZER)
            self._open(BEST_RECOGNIZER)
            self._table.notify(Message("models.offer.in_use"))

    def _open(self, name: str) -> None:
        from .hearing import open_interpreter

        with self._opening:
            if not self._closed:
                interpreter = open_interpreter(name, self._model)
                interpreter.on_fault = self._table.notify
                self.languages = () if self._model else models.lookup(name).speaks
                self.interpreter = interpreter
