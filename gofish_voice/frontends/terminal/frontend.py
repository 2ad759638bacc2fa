"""The terminal as the table sees it: picks the screen that the settings call for, and wipes it."""

import sys
import time
from collections.abc import Sequence

from ...dialogue import Command, Line, Phase, Scene, Verb
from ...settings import Settings
from ...table import Frontend, Said, Table
from . import job_control
from .controls import Controls
from .keymap import Keymap
from .output import Output
from .pipe import PipeScreen
from .plain import PlainScreen
from .reader import ReaderSpeech
from .screen import Screen
from .text import wording


class Terminal(Frontend):
    """Nothing is read, and the terminal is left as it is, until the first lines are presented."""

    def __init__(self, table: Table, text_only: bool) -> None:
        self._table = table
        self._output = Output(on_lost=table.stop)
        self._has_keys = self._output.is_terminal and sys.stdin is not None and sys.stdin.isatty()
        self._never_rich = text_only or self._output.is_dumb
        self._screen: Screen | PipeScreen | None = None
        self._controls: Controls | None = None
        self._reader: ReaderSpeech | None = None
        self._shows_secret = False
        self._warned = False
        self._keeps_secrets = True  # Until the first scene says otherwise.
        self._suspending = False
        self._read_by = 0.0
        self._keymap = Keymap(table.language, table.settings.keys)
        self._can_suspend = self._output.is_terminal and job_control.can_suspend()
        if self._can_suspend:
            job_control.catch_stop(self._ask_to_suspend)
        self._follow_reader(table.settings, for_hidden_hand=False)
        table.equip(keys=self._keymap.listing())
        for fault in self._keymap.faults:
            table.notify(fault)

    def present(self, lines: Sequence[Line], scene: Scene) -> None:
        self._keeps_secrets = scene.secret
        lines, wipe = self._after_last_wipe(lines, scene)
        self._follow_reader(scene.settings, bool(scene.hidden_seats) and not self._table.is_aloud)
        if self._reader or (scene.settings.screen_reader and self._has_keys):
            seconds = sum(len(line.text.split()) for line in lines) * 60 / scene.rate
            self._read_by = max(self._read_by, time.monotonic()) + seconds
        if self._reader:
            lines = self._reader.present(lines, scene)
        lines = self._without_hidden(lines, scene)
        if scene.phase == Phase.CLOSED and not self._screen:
            # Ended while suspended: the keyboard is the shell's, and taking it would stop us again.
            self._output.print(lines, scene)
        else:
            self._screen_for(scene).show(self._with_warning(lines, scene), scene, wipe)

    def hush(self) -> None:
        self._read_by = 0.0
        if reader := self._reader:
            reader.hush()

    @property
    def busy(self) -> bool:
        """A guess from the word count, since a screen reader cannot say when it has finished."""
        return time.monotonic() < self._read_by

    def close(self) -> None:
        if self._screen:
            self._screen.close()
        if self._shows_secret:
            self._output.wipe()
        if self._reader:
            self._reader.close()
        if self._can_suspend:
            job_control.catch_stop(None)

    def _ask_to_suspend(self) -> None:
        """Called by a key or a signal. The table's thread does the rest.

        Anyone may bring the game back, so secret hands stay covered by a pause. Where nothing can
        be suspended, as on Windows, the pause is all that happens.
        """
        if self._keeps_secrets or not self._can_suspend:
            self._table.submit(Said(intent=Command(Verb.PAUSE)))
        if self._can_suspend and not self._suspending:
            self._suspending = True
            self._table.call(self._suspend)

    def _suspend(self, scene: Scene) -> None:
        """Returns when the game is brought back."""
        self._table.hush()
        if self._screen and self._has_keys:
            self._screen.close()
            self._screen = None
        if self._shows_secret:
            self._output.wipe()
            self._shows_secret = False
            if self._controls:
                self._controls.see(scene, wipe=True)
        self._output.print([Line(wording(scene.language, "suspended"))], scene)
        job_control.suspend()
        self._suspending = False
        self._table.announce(scene.prompt)

    def _after_last_wipe(self, lines: Sequence[Line], scene: Scene) -> tuple[Sequence[Line], bool]:
        """Drop the secret lines before the last wipe, but keep the public ones."""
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

    def _without_hidden(self, lines: Sequence[Line], scene: Scene) -> Sequence[Line]:
        """A hidden hand is never printed, even when it has no other way to its player."""
        shown = [line for line in lines if scene.shows(line.audience)]
        if self._reader:
            is_delivered = self._reader.can_deliver(scene)
        else:
            is_delivered = scene.headphones or bool(scene.settings.private_device)
        if len(shown) == len(lines) or is_delivered:
            return shown
        key = "hand_unheard" if scene.headphones else "reader_withheld"
        return [Line(wording(scene.language, key)), *shown]

    def _with_warning(self, lines: Sequence[Line], scene: Scene) -> Sequence[Line]:
        """We cannot choose where a reader speaks what is printed, so say so once."""
        read_aloud = scene.settings.screen_reader and not (scene.headphones or scene.hidden_seats)
        if self._warned or not (lines and read_aloud and scene.secret):
            return lines
        self._warned = True
        return [Line(wording(scene.language, "reader_aloud")), *lines]

    def _follow_reader(self, settings: Settings, for_hidden_hand: bool) -> None:
        is_wanted = settings.reader_speech or for_hidden_hand
        if is_wanted and not self._reader:
            self._reader = ReaderSpeech(self._table.notify, for_hidden_hand)
        elif self._reader and not is_wanted:
            self._reader.close()
            self._reader = None

    def _screen_for(self, scene: Scene) -> Screen | PipeScreen:
        if not self._has_keys:
            self._screen = self._screen or PipeScreen(self._table, self._output)
            return self._screen
        settings = scene.settings
        is_read = settings.screen_reader or settings.reader_speech or settings.braille
        kind: type[Screen] = PlainScreen
        if not (self._never_rich or is_read or scene.hidden_seats):
            from .rich import RichScreen  # slow to import

            kind = RichScreen
        if not isinstance(self._screen, kind):
            if self._screen:
                self._screen.close()
            self._controls = self._controls or Controls(
                self._table, scene, self._keymap, self._ask_to_suspend
            )
            self._screen = kind(self._controls, self._output)
        return self._screen
