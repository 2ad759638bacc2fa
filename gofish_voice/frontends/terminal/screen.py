"""What the rich and the plain screen share: one thread that reads the keys and does the printing.

That thread imports prompt_toolkit after the first lines are out, because the library is slow to
load. Keys pressed meanwhile wait in the terminal, unechoed.
"""

import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

from ...dialogue import Line, Scene
from .controls import Controls
from .output import Output

if TYPE_CHECKING:
    from prompt_toolkit.application import Application


class Screen(ABC):
    def __init__(self, controls: Controls, output: Output) -> None:
        self._controls = controls
        self._output = output
        self._thread = threading.Thread(target=self._run, name="keys", daemon=True)
        self._running = threading.Event()
        self._undo = ExitStack()
        _stop_echo(self._undo)

    def show(self, lines: Sequence[Line], scene: Scene, wipe: bool) -> None:
        """Print the lines. With `wipe`, first remove all that was shown or typed."""
        if self._thread.ident is None:
            self._show(lines, scene, wipe)
            self._thread.start()
        else:
            self._call(lambda: self._show(lines, scene, wipe))

    def close(self) -> None:
        """Finish printing, and leave the terminal as it was found."""
        if self._thread.is_alive():
            self._call(lambda: None if self._app.is_done else self._app.exit())
            self._thread.join()
        self._undo.close()

    @abstractmethod
    def _show(self, lines: Sequence[Line], scene: Scene, wipe: bool) -> None: ...

    @abstractmethod
    def _application(self) -> "Application[None]": ...

    def _call(self, job: Callable[[], None]) -> None:
        self._running.wait()
        self._loop.call_soon_threadsafe(job)

    def _run(self) -> None:
        import asyncio

        self._loop = asyncio.new_event_loop()
        self._undo.callback(self._loop.close)
        # A terminal that hangs up fails every write, and then there is nobody to tell.
        self._loop.set_exception_handler(lambda *_: self._controls.end_game())
        try:
            self._app = self._application()
            run = self._app.run_async(
                pre_run=self._running.set, set_exception_handler=False, handle_sigint=False
            )
            self._loop.run_until_complete(run)
        except (EOFError, OSError):
            self._controls.end_game()
        finally:
            self._running.set()


def _stop_echo(undo: ExitStack) -> None:
    """Hold early keys back unseen. A Windows console does that already."""
    if sys.platform != "win32":
        import termios
        import tty

        undo.enter_context(suppress(termios.error))
        undo.callback(termios.tcsetattr, sys.stdin, termios.TCSANOW, termios.tcgetattr(sys.stdin))
        tty.setcbreak(sys.stdin, termios.TCSANOW)
