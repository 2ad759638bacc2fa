"""Ctrl+Z. The game must hand the terminal back, and wipe a secret, before it lets itself stop."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress


class JobControl:
    """Until it is closed, the system's request to stop calls `on_request` and does not stop us."""

    def __init__(self, on_request: Callable[[], None]) -> None:
        self._on_request = on_request
        self.is_available = (
            sys.platform != "win32"
            and threading.current_thread() is threading.main_thread()
            and signal.getsignal(signal.SIGTSTP) == signal.SIG_DFL
        )
        self._catch(True)

    def suspend(self) -> None:
        """Returns once the game is in the foreground again."""
        if sys.platform != "win32":
            import termios

            self._catch(False)
            try:
                # The whole group, as the terminal would: a launcher may be waiting for us.
                os.killpg(0, signal.SIGTSTP)
                with suppress(termios.error):
                    # After `bg` this stops us again, before we can read the shell's own modes.
                    termios.tcdrain(sys.stdout)
            finally:
                self._catch(True)

    def close(self) -> None:
        self._catch(False)

    def _catch(self, caught: bool) -> None:
        if sys.platform != "win32" and self.is_available:
            handler = (lambda *_: self._on_request()) if caught else signal.SIG_DFL
            signal.signal(signal.SIGTSTP, handler)
