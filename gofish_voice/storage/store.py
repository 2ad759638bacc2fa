"""Keeps the game and the settings as they change. A failing disk never stops play."""

from collections.abc import Callable
from dataclasses import replace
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

    A deal in which nobody has moved is saved only with `keeps_deals`, until another replaces it.
    """

    def __init__(self, home: Path | None = None, keeps_deals: bool = False) -> None:
        self._keeps_deals = keeps_deals
        self._home = home or home_folder()
        sweep_drafts(self._home)
        self._notices: list[Message] = []
        self._games = Games(self._home, self._notices.append)
        self._settings_file = SettingsFile(self._home, self._notices.append)
        self._saved: SavedGame | None = None
        self._warned = False
        self.failing = False
        self.offer_first: str | int | None = None  # a key
        self.settings = self._settings_file.load()

    @property
    def game_file(self) -> str | None:
        """The name under which the game in play is saved, which is its key when it is loaded."""
        return self._games.held

    def unfinished(self) -> SavedGame | None:
        return next(iter(self.unfinished_games()), None)

    def unfinished_games(self) -> list[SavedGame]:
        """All that nobody is playing now: `offer_first`, and then the latest first."""
        return sorted(self._games.unfinished(), key=lambda game: game.key != self.offer_first)

    def listings(self) -> list[Listing]:
        """Every unfinished game, the latest first, even if another copy is playing it."""
        return self._games.listings()

    def results(self) -> list[Result]:
        return self._games.results()

    def own_decks(self) -> list[Deck]:
        return Shelf(self._home).decks()

    def keep(self, game: SavedGame | None, settings: Settings) -> None:
        """Write whatever has changed. After a failure, the next call tries again."""
        self.failing = not self._attempt(lambda: self._keep_game(game))
        is_due = settings != self.settings or self._settings_file.undealt
        if is_due and self._attempt(lambda: self._settings_file.save(self.settings, settings)):
            self.settings = settings

    def take_notices(self) -> list[Message]:
        notices = list({str(notice): notice for notice in self._notices}.values())
        self._notices.clear()
        return notices

    def close(self) -> None:
        self._games.release()

    def _keep_game(self, game: SavedGame | None) -> None:
        last = self._saved
        if last and not last.has_begun and (game is None or game.key != last.key):
            self._games.discard()
        if game is None or not (game.has_begun or self._keeps_deals or isinstance(game.key, str)):
            self._games.release()
            self._saved = None
        elif game != self._saved:
            self._games.save(game)
            self._saved = replace(game, match=game.match.copy())

    def _attempt(self, write: Callable[[], None]) -> bool:
        try:
            write()
        except OSError as error:
            if not self._warned:
                self._warned = True
                cause = error.strerror or Message("storage.in_use")
                self._notices.append(Message("storage.cannot_save", folder=self._home, cause=cause))
            return False
        return True
