"""Runs `gofish` in a copy of one process that has already imported it.

Each test's server needs a game of its own, but importing takes most of a server's start, and that
much they can share.
"""

import multiprocessing
import os
import signal
import sys

_PRELOADED = ["gofish_voice.cli.serve", "pytest"]


class Forked:
    """The parts of `subprocess.Popen` that tests use. Errors are printed to `stdout` too."""

    def __init__(self, arguments, environment):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_PRELOADED)
        reading, writing = context.Pipe(duplex=False)
        with reading, writing:
            self._process = context.Process(target=_run, args=(arguments, environment, writing))
            self._process.start()
            self.stdout = os.fdopen(os.dup(reading.fileno()), encoding="utf-8")
        self.pid, self.kill = self._process.pid, self._process.kill

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, seconds=None):
        self._process.join(seconds)
        return self._process.exitcode


def _run(arguments, environment, output):
    from gofish_voice.cli import main

    os.environ.clear()
    os.environ.update(environment)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.dup2(output.fileno(), 1)
    os.dup2(output.fileno(), 2)
    sys.stdout = sys.stderr = os.fdopen(1, "w", buffering=1, encoding="utf-8", closefd=False)
    sys.exit(main(arguments))
