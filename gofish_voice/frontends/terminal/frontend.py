"""The terminal as the table sees it: picks the screen that the settings call for, and wipes it."""

import sys
from collections.abc import Callable, Sequence

from ...dialogue import Line, Phase, Scene
from ...settings import Settings
from ...table import Frontend, Table
from .controls import Controls
from .output import Output
from .pipe import PipeScreen
from .plain import PlainScreen
from .reader import ReaderSpeech
from .screen import Screen
from .text import wording


def open_terminal(table: Table, settings: Settings, text_only: bool) -> Frontend:
    """Nothing is read, and the terminal is left as it is, until the first lines are presented."""
    return Terminal(table, settings, text_only)


class Terminal(Frontend):
    def __init__(self, table: Table, settings: Settings, text_only: bool) -> None:
        self._table = table
        self._output = Output(on_lost=table.stop)
        self._has_keys = self._output.is_terminal and sys.stdin is not None and sys.stdin.isatty()
        self._never_rich = text_only or self._output.is_dumb
        self._screen: Screen | None = None
        self._is_rich = False
        self._controls: Controls | None = None
        self._reader: ReaderSpeech | None = None
        self._shows_secret = False
        self._warned = False
        self._follow_reader(settings)

    def present(self, lines: Sequence[Line], scene: Scene) -> None:
        lines, wipe = self._after_last_wipe(lines, scene)
        self._follow_reader(scene.settings)
        if self._reader:
            lines = self._reader.present(lines, scene)
        self._screen_for(scene).show(self._with_warning(lines, scene), scene, wipe)

    def hush(self) -> None:
        if reader := self._reader:
            reader.hush()

    @property
    def busy(self) -> bool:
        return self._reader is not None and self._reader.busy

    def close(self) -> None:
        if self._screen:
            self._screen.close()
        if self._shows_secret:
            self._output.wipe()
        if self._reader:
            self._reader.close()

    def _after_last_wipe(self, lines: Sequence[Line], scene: Scene) -> tuple[Sequence[Line], bool]:
        """What happened to a player's ask must outlast the wipe; their own cards must not."""
        covers = [index for index, line in enumerate(lines) if line.clears]
        if scene.phase == Phase.CLOSED and self._shows_secret:
            covers.append(len(lines))
        if covers and self._output.is_terminal:
            public = [line for line in lines[: covers[-1]] if line.audience is None]
            lines = [*public, *lines[covers[-1] :]]
            self._shows_secret = False
        if scene.secret and scene.phase != Phase.CLOSED:
            self._shows_secret |= bool(scene.hand) or any(ln.audience is not None for ln in lines)
        return lines, bool(covers)

    def _with_warning(self, lines: Sequence[Line], scene: Scene) -> Sequence[Line]:
        """We cannot choose where a reader speaks what is printed, so say so once."""
        read_aloud = scene.settings.screen_reader and not scene.headphones
        if self._warned or not (lines and read_aloud and scene.secret):
            return lines
        self._warned = True
        return [Line(wording(scene.language, "reader_aloud")), *lines]

    def _follow_reader(self, settings: Settings) -> None:
        if settings.reader_speech and not self._reader:
            self._reader = ReaderSpeech(self._table.notify)
        elif self._reader and not settings.reader_speech:
            self._reader.close()
            self._reader = None

    def _screen_for(self, scene: Scene) -> Screen:
        if not self._has_keys:
            self._screen = self._screen or PipeScreen(self._table, self._output)
            return self._screen
        settings = scene.settings
        is_read = settings.screen_reader or settings.reader_speech or settings.braille
        rich = not (self._never_rich or is_read)
        if self._screen is None or rich != self._is_rich:
            if self._screen:
                self._screen.close()
            self._controls = self._controls or Controls(self._table, scene)
            self._screen = (_rich_screen() if rich else PlainScreen)(self._controls, self._output)
            self._is_rich = rich
        return self._screen


def _rich_screen() -> Callable[[Controls, Output], Screen]:
    from .rich import RichScreen

    return RichScreen
