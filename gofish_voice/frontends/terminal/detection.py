"""Whether a screen reader is running, from process names: quick, and it wakes nothing up."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

# Windows' own "screen reader" flag is no guide: other programs set it, and Narrator does not.
_READERS = frozenset(
    {"nvda.exe", "jfw.exe", "narrator.exe", "voiceover", "orca", "fenrir", "espeakup", "speechd-up"}
)
_PROCESSES = Path("/proc")


def reader_is_running() -> bool:
    try:
        return any(name.lower() in _READERS for name in _process_names())
    except (OSError, subprocess.SubprocessError):
        return False


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    class _Process(ctypes.Structure):
        """PROCESSENTRY32W."""

        _fields_ = (
            ("size", wintypes.DWORD),
            ("usage", wintypes.DWORD),
            ("id", wintypes.DWORD),
            ("heap", ctypes.c_size_t),
            ("module", wintypes.DWORD),
            ("threads", wintypes.DWORD),
            ("parent", wintypes.DWORD),
            ("priority", wintypes.LONG),
            ("flags", wintypes.DWORD),
            ("name", wintypes.WCHAR * wintypes.MAX_PATH),
        )

    def _process_names() -> Iterator[str]:
        kernel, of_processes = ctypes.WinDLL("kernel32"), 2
        kernel.CreateToolhelp32Snapshot.restype = wintypes.HANDLE
        snapshot = wintypes.HANDLE(kernel.CreateToolhelp32Snapshot(of_processes, 0))
        process = _Process(size=ctypes.sizeof(_Process))
        try:
            found = kernel.Process32FirstW(snapshot, ctypes.byref(process))
            while found:
                yield process.name
                found = kernel.Process32NextW(snapshot, ctypes.byref(process))
        finally:
            kernel.CloseHandle(snapshot)

else:

    def _process_names() -> Iterator[str]:
        if sys.platform == "darwin":
            command = ["/bin/ps", "-xco", "comm="]
            listing = subprocess.run(command, capture_output=True, timeout=1, check=True)
            yield from map(str.strip, os.fsdecode(listing.stdout).splitlines())
        else:
            for folder in _PROCESSES.glob("[0-9]*"):
                # Another person's reader is not ours, but console readers run as root.
                with suppress(OSError):
                    if folder.stat().st_uid in (os.getuid(), 0):
                        yield os.fsdecode((folder / "comm").read_bytes()).strip()
