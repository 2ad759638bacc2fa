"""Fetches missing models behind the game, one at a time so that their news does not interleave."""

import threading
from collections.abc import Callable

from ...language import Message
from ...speech import models
from ...speech.errors import SpeechError


def missing_voice(chosen: str | None, language: str) -> str | None:
    """The natural voice to download for this setting, if any."""
    name = (chosen or models.DEFAULT_VOICE).strip().casefold()
    model = models.CATALOG.get(name)
    natural = model and model.kind == "voice" and language in model.speaks
    return name if natural and models.piper_installed() and not models.find(name) else None


class Downloads:
    def __init__(self, notify: Callable[[Message | str], None]) -> None:
        self._notify = notify
        self._cancelled = threading.Event()
        self._last: threading.Thread | None = None
        self._lock = threading.Lock()

    def start(self, name: str, then: Callable[[], None]) -> None:
        """Fetch a model after those already started, and call `then` whether or not it came."""
        with self._lock:
            arguments = name, self._last, then
            self._last = threading.Thread(target=self._fetch, args=arguments, daemon=True)
            self._last.start()

    def cancel(self) -> None:
        self._cancelled.set()

    def _fetch(self, name: str, before: threading.Thread | None, then: Callable[[], None]) -> None:
        if before:
            before.join()
        try:
            models.fetch_with_news(name, self._notify, self._cancelled.is_set)
        except SpeechError as fault:
            self._notify(fault)
        finally:
            then()
