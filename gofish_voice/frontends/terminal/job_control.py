"""Ctrl+Z. The game must hand the terminal back, and wipe a secret, before it lets itself stop."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress


def can_suspend() -> bool:
    return (
        sys.platform != "win32"
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGTSTP) == signal.SIG_DFL
    )


def catch_stop(on_request: Callable[[], None] | None) -> None:
    """Have the system's request to stop call `on_request`, or with None stop us as usual."""
    signal.signal(signal.SIGTSTP, (lambda *_: on_request()) if on_request else signal.SIG_DFL)


def suspend() -> None:
    """Returns once the game is in the foreground again."""
    import termios

    handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    # The whole group, as the terminal would: a launcher may be waiting for us.
    os.killpg(0, signal.SIGTSTP)
    with suppress(termios.error):
        # After `bg` this stops us again, before we can read the shell's own modes.
        termios.tcdrain(sys.stdout)
    signal.signal(signal.SIGTSTP, handler)
