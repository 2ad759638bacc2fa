"""Keeps the game and the settings as they change. A failing disk never stops play."""

from pathlib import Path

from ..settings import Result, SavedGame, Settings
from .files import home_folder
from .games import Games
from .settings_file import SettingsFile


class Store:
    def __init__(self, home: Path | None = None) -> None:
        self._home = home or home_folder()
        self._notices: list[str] = []
        self._games = Games(self._home, self._notices.append)
        self._settings_file = SettingsFile(self._home, self._notices.append)
        self._saved: tuple[SavedGame, int, int] | None = None
        self._warned = False
        self.settings = self._settings_file.load()

    def unfinished(self) -> SavedGame | None:
        return self._games.unfinished()

    def results(self) -> list[Result]:
        return self._games.results()

    def keep(self, game: SavedGame | None, settings: Settings) -> None:
        """Write whatever has changed. After a failure, the next call tries again."""
        try:
            if game is None:
                self._games.release()
            elif (state := _progress(game)) != self._saved:
                self._games.save(game)
                self._saved = state
            if settings != self.settings:
                self._settings_file.save(self.settings, settings)
                self.settings = settings
        except OSError as error:
            if not self._warned:
                self._warned = True
                self._notices.append(
                    f"I cannot save in {self._home} ({error.strerror or 'it is in use'}), so play "
                    "goes on unsaved; free some space or set GOFISH_HOME to another folder."
                )

    def take_notices(self) -> list[str]:
        notices = self._notices.copy()
        self._notices.clear()
        return notices

    def close(self) -> None:
        self._games.release()


def _progress(game: SavedGame) -> tuple[SavedGame, int, int]:
    return game, len(game.match.rounds), len(game.match.game.asks)
