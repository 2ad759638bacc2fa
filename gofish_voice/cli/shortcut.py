"""`gofish shortcut`: an entry among the system's programs, which voice control can open by name."""

import argparse
import re
import shutil
import sys
import unicodedata
from pathlib import Path

from ..engine import SetupError
from . import launchers
from .arguments import parse

_LONGEST_NAME = 40
_SPEAKABLE = re.compile(r"\w[\w '\u2019-]*")


def run(args: argparse.Namespace) -> int:
    language = args.language
    name = " ".join(
        unicodedata.normalize("NFC", args.name or language.text("shortcut.name")).split()
    )
    if len(name) > _LONGEST_NAME or not _SPEAKABLE.fullmatch(name):
        raise SetupError("shortcut.bad_name", longest=_LONGEST_NAME)
    if "language" in args.settings:
        args.flags += ["--language", language.code]
    # A wrong flag is told now, and not in a window that closes at once.
    if parse(args.flags).command not in ("play", "serve"):
        raise SetupError("shortcut.bad_command")
    launch = launchers.Launch(
        name,
        language.text("shortcut.comment"),
        (sys.executable, "-P", "-m", "gofish_voice", *args.flags),
        Path.cwd() if args.flags else Path.home(),  # A flag may name a file from here.
    )
    path = launchers.place(sys.platform, name)
    try:
        if path.exists() and not launchers.starts_the_game(path):
            raise SetupError("shortcut.taken", name=name)
        if not args.remove:
            launchers.write(path, launch)
            outcome = f"made{path.suffix}"
        elif path.exists():
            (shutil.rmtree if path.is_dir() else Path.unlink)(path)
            outcome = "removed"
        else:
            outcome = "absent"
    except OSError as error:
        raise SetupError("shortcut.unwritable", folder=path.parent) from error
    print(language.text(f"shortcut.{outcome}", name=name))
    return 0
