"""The real Orca on a private desktop: its own X server, buses and settings, and no sound."""

import os
import re
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from support import require_program
from support.sound_card import wait_for

# Orca's own launcher names its process "orca". Every other game on the machine would then detect a
# screen reader, and it would refuse to start beside the user's own.
_LAUNCH = """
import sys
import pyatspi
from orca import debug
debug.debugLevel, debug.debugFile = debug.LEVEL_INFO, open(sys.argv[1], "w", buffering=1)
from orca import orca, settings
settings.timeoutTime = 0  # Or it would take a busy machine for a hang.
pyatspi.setTimeout(60_000, 60_000)
off = ["enableBraille", "enableSound", "enableKeyEcho", "sayAllOnLoad"]
off += ["structuralNavigationEnabled"]  # Letters then reach the page in either of Orca's modes.
orca.getSettingsManager().activate(None, dict.fromkeys(off, False))
orca.main()
"""
_SPOKEN = re.compile(r"SPEECH OUTPUT: '(.*?)'(?: voice=\w+)? ?(?:\{|None|\[|$)", re.DOTALL)
_ENTRY = re.compile(r"^(?=\d\d:\d\d:\d\d\.\d+ - )", re.MULTILINE)
_INSERTED = "TERMINAL: Passing along event"


class Desktop:
    def __init__(self):
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.folder = folder = Path(self._folder.name)
        self._processes = []
        self._log = folder / "orca.log"
        # Nothing is inherited that could lead to the user's own desktop.
        kept = ("PATH", "PYTHONPATH", "GOFISH_HOME")
        self.environment = {name: os.environ[name] for name in kept if name in os.environ} | {
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "LANG": "C.UTF-8",
            "GSETTINGS_BACKEND": "memory",
            "ACCESSIBILITY_ENABLED": "1",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={folder}/none",
            "SPEECHD_ADDRESS": f"unix_socket:{folder}/none",
            "SPEECHD_CMD": "/bin/false",
            "PULSE_SERVER": f"unix:{folder}/none",
        }

    def __enter__(self):
        try:
            self._open()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for process in reversed(self._processes):
            with suppress(ProcessLookupError):
                # Asked to end, the X server removes its socket.
                ending = signal.SIGTERM if process is self._processes[0] else signal.SIGKILL
                os.killpg(process.pid, ending)
            process.communicate()
        self._folder.cleanup()

    def _open(self):
        python = Path(require_program("orca")).read_text().splitlines()[0].removeprefix("#!")
        screen = ["-screen", "0", "1280x1024x24", "-nolisten", "tcp", "-noreset"]
        self.environment["DISPLAY"] = ":" + self._first_line("Xvfb", "-displayfd", "1", *screen)
        bus = ["--session", "--print-address", f"--address=unix:path={self.folder}/bus"]
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = self._first_line("dbus-daemon", *bus)
        self._log.touch()
        self.start(*python.split(), "-I", "-c", _LAUNCH, str(self._log))
        wait_for(lambda: "Starting registry" in self.log, lambda: f"Orca:\n{self.log[-2000:]}")

    def _first_line(self, *command):
        return self.start(*command, stdout=subprocess.PIPE).stdout.readline().decode().strip()

    def start(self, program, *arguments, stdout=subprocess.DEVNULL):
        process = subprocess.Popen(
            [require_program(program), *arguments],
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=subprocess.DEVNULL,
            env=self.environment,
            start_new_session=True,
        )
        self._processes.append(process)
        return process

    def xdotool(self, *arguments):
        command = [require_program("xdotool"), *arguments]
        subprocess.run(command, env=self.environment, check=True, timeout=60)

    def focus(self, window_class):
        """There is no window manager to do it."""
        self.xdotool("search", "--sync", "--onlyvisible", "--class", window_class, "windowfocus")

    @property
    def log(self):
        return self._log.read_text(errors="replace")

    @property
    def spoken(self):
        """All that Orca has said, on one line."""
        found = filter(None, map(_SPOKEN.search, _ENTRY.split(self.log)))
        return " ".join(" ".join(match[1] for match in found).split())

    def hear(self, words, mark=0):
        """Wait for the words, and return all that was said after the mark."""
        wait_for(lambda: words in self.spoken[mark:], lambda: f"{words!r} in {self.spoken!r}")
        return self.spoken[mark:].strip()

    def press(self, *keys):
        """Returns a mark, for `hear`."""
        mark = len(self.spoken)
        self.xdotool("key", *keys)
        return mark

    def type(self, letter):
        """Wait for it to show, since Orca takes several at once for output and reads them."""
        shown = self.log.count(_INSERTED)
        self.press(letter)
        wait_for(lambda: self.log.count(_INSERTED) > shown, f"{letter} to show")
