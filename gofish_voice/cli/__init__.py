"""The `gofish` command. Each sub-command's module is imported only when it is run."""

import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from ..engine import SetupError
from ..speech.errors import SpeechError
from .arguments import parse

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Being told to end, or losing the terminal, is handled as Ctrl+C is.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        status: int = import_module(f"{__name__}.{args.command}").run(args)
    except (SetupError, SpeechError) as error:
        print(error, file=sys.stderr)
        return 2 if isinstance(error, SetupError) else 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as after `| head`. Python would complain again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
