"""The `gofish` command. Each sub-command's module is imported only when it is run."""

import io
import logging
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from ..engine import SetupError
from ..message import MessageError
from .arguments import chosen_language, parse

_INTERRUPTED = 130
_log = logging.getLogger("gofish_voice")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Being told to end, or losing the terminal, is handled as Ctrl+C is.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    argv = sys.argv[1:] if argv is None else argv
    language = chosen_language(argv)
    _log.addHandler(logging.NullHandler())
    try:
        args = parse(argv, language)
        if getattr(args, "log", None):
            _open_log(args.log)
        status: int = import_module(f"{__name__}.{args.command}").run(args)
    except MessageError as error:
        _log.exception("stopped")
        print(language.tell(error), file=sys.stderr)
        return 2 if isinstance(error, SetupError) else 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as after `| head`. Python would complain again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception:
        _log.exception("crashed")
        raise
    return status


def _open_log(path: str) -> None:
    try:
        handler = logging.FileHandler(path, encoding="utf-8", errors="backslashreplace")
    except OSError as error:
        raise SetupError("cli.errors.log", path=path, cause=error.strerror) from None
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.raiseExceptions = False  # A full disk must not print tracebacks over the game.
    _log.addHandler(handler)
    _log.setLevel(logging.DEBUG)
    _log.info("%s, Python %s, %s", sys.platform, sys.version.split()[0], sys.argv[1:])
