"""The terminal as the table sees it."""

from collections.abc import Sequence

from ..._dialogue import Line, Scene
from ..._settings import Settings
from ..._table import Frontend, Table
from .output import Output
from .pipe import PipeScreen


def open_terminal(table: Table, settings: Settings, text_only: bool) -> Frontend:
    return Terminal(table)


class Terminal(Frontend):
    def __init__(self, table: Table) -> None:
        self._screen = PipeScreen(table, Output(table.stop))

    def present(self, lines: Sequence[Line], scene: Scene) -> None:
        self._screen.show(lines, scene, any(line.clears for line in lines))

    def close(self) -> None:
        self._screen.close()
