"""Keeps the game and the settings as they change. A failing disk never stops play."""

from collections.abc import Callable
from pathlib import Path

from ..language import Deck, Message
from ..saved import SavedGame
from ..settings import Settings
from .decks.shelf import Shelf
from .files import home_folder, sweep_drafts
from .games import Games
from .settings_file import SettingsFile


class Store(Games):
    """`failing` says that the game in play is ahead of its save."""

    def __init__(self, home: Path | None = None, served: str | None = None) -> None:
        super().__init__(home or home_folder(), served, self.notify)
        sweep_drafts(self._home)
        self._notices: list[Message] = []
        self._settings_file = SettingsFile(self._home, self.notify)
        self._unsaved: dict[str | int | None, SavedGame] = {}  # by key
        self._warned = False
        self.failing = False
        self.settings = self._settings_file.load()

    def own_decks(self) -> list[Deck]:
        return [kept.deck for kept in Shelf(self.notify, self._home).all()]

    def keep(self, game: SavedGame | None, settings: Settings) -> None:
        """Write whatever has changed. What the disk refuses is tried again by every later call."""
        self._unsaved.pop(game.key if game else None, None)
        due = [*self._unsaved.values(), *filter(None, [game])]
        self._unsaved = {each.key: each for each in due if not self._try(self._save, each)}
        self.failing = game is not None and game.key in self._unsaved
        if game is None:
            self.close()
        if self._table:
            self._try(self._save_table, self._table, game)
        is_due = settings != self.settings or self._settings_file.needs_mending
        if is_due and self._try(self._settings_file.save, self.settings, settings):
            self.settings = settings

    def notify(self, message: Message) -> None:
        self._notices.append(message)

    def take_notices(self) -> list[Message]:
        notices = list({str(notice): notice for notice in self._notices}.values())
        self._notices.clear()
        return notices

    def _try(self, write: Callable[..., None], *what: object) -> bool:
        try:
            write(*what)
        except OSError as error:
            if not self._warned:
                self._warned = True
                cause = error.strerror or Message("storage.in_use")
                self.notify(Message("storage.cannot_save", folder=self._home, cause=cause))
            return False
        return True
