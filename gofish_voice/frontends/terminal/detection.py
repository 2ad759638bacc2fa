"""Whether a screen reader is running, from process names: quick, and it wakes nothing up."""

import os
import sys
from contextlib import suppress

import psutil

# Windows' own "screen reader" flag is no guide: other programs set it, and Narrator does not.
_READERS = frozenset(
    {"nvda.exe", "jfw.exe", "narrator.exe", "voiceover", "orca", "fenrir", "espeakup", "speechd-up"}
)


def reader_is_running() -> bool:
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.name().lower() in _READERS and _is_ours(process):
                return True
    return False


def _is_ours(process: psutil.Process) -> bool:
    """Another person's reader is not ours, but console readers run as root."""
    return sys.platform == "win32" or process.uids().real in (os.getuid(), 0)
