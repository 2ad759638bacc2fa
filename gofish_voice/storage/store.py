"""Keeps the game and the settings as they change. A failing disk never stops play."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from ..language import Deck, Message
from ..saved import Result, SavedGame
from ..settings import Settings
from .decks.shelf import Shelf
from .files import home_folder, sweep_drafts
from .games import Games, Listing
from .settings_file import SettingsFile


class Store:
    """`failing` says that the game in play is ahead of its save.

    A server gives the flags that it was started with as `served`. Its table is then kept as it
    stands, for the next server that is started with the same flags.
    """

    def __init__(self, home: Path | None = None, served: str | None = None) -> None:
        self._home = home or home_folder()
        sweep_drafts(self._home)
        digest = hashlib.sha256(ascii(served).encode()).hexdigest()[:16]
        self._table = None if served is None else self._home / "tables" / f"{digest}.json"
        self._notices: list[Message] = []
        self._games = Games(self._home, self.notify)
        self._settings_file = SettingsFile(self._home, self.notify)
        self._unsaved: dict[str | int | None, SavedGame] = {}  # by key
        self._warned = False
        self.failing = False
        self.settings = self._settings_file.load()

    @property
    def game_file(self) -> str | None:
        """The name under which the game in play is saved, which is its key when it is loaded."""
        return self._games.held

    @property
    def is_new_table(self) -> bool:
        """Whether this is a server, and the first to be started with its flags."""
        return self._table is not None and not self._table.exists()

    def table_game(self) -> SavedGame | None:
        """The game that was on this server's table when it last stopped."""
        return self._games.load_table(self._table) if self._table else None

    def unfinished_games(self) -> list[SavedGame]:
        """All that nobody is playing now, the latest first."""
        return [listing.game for listing in self._games.listings() if not listing.in_play]

    def listings(self) -> list[Listing]:
        """Every unfinished game, the latest first, even if another copy is playing it."""
        return list(self._games.listings())

    def results(self) -> list[Result]:
        return self._games.results()

    def own_decks(self) -> list[Deck]:
        return [kept.deck for kept in Shelf(self.notify, self._home).all()]

    def keep(self, game: SavedGame | None, settings: Settings) -> None:
        """Write whatever has changed. What the disk refuses is tried again by every later call."""
        self._unsaved.pop(game.key if game else None, None)
        due = [*self._unsaved.values(), *filter(None, [game])]
        self._unsaved = {each.key: each for each in due if not self._try(self._games.save, each)}
        self.failing = game is not None and game.key in self._unsaved
        if game is None:
            self._games.release()
        if self._table:
            self._try(self._games.save_table, self._table, game)
        is_due = settings != self.settings or self._settings_file.needs_mending
        if is_due and self._try(self._settings_file.save, self.settings, settings):
            self.settings = settings

    def notify(self, message: Message) -> None:
        self._notices.append(message)

    def take_notices(self) -> list[Message]:
        notices = list({str(notice): notice for notice in self._notices}.values())
        self._notices.clear()
        return notices

    def close(self) -> None:
        self._games.release()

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
