"""`gofish shortcut`: an entry among the system's programs, which voice control can open by name."""

import argparse
import re
import sys
import unicodedata
from pathlib import Path

from ..engine import SetupError
from .arguments import parse
from .launchers import Launch, launcher_for

_LONGEST_NAME = 40
_SPEAKABLE = re.compile(r"\w[\w '\u2019-]*")


def run(args: argparse.Namespace) -> int:
    language = args.language
    name = " ".join(
        unicodedata.normalize("NFC", args.name or language.text("shortcut.name")).split()
    )
    if len(name) > _LONGEST_NAME or not _SPEAKABLE.fullmatch(name):
        raise SetupError("shortcut.bad_name", longest=_LONGEST_NAME)
    # A wrong flag is told now, and not in a window that closes at once.
    if parse(args.flags).command not in ("play", "serve"):
        raise SetupError("shortcut.bad_command")
    launch = Launch(
        name,
        language.text("shortcut.comment"),
        (sys.executable, "-P", "-m", "gofish_voice", *args.flags),
        Path.cwd() if args.flags else Path.home(),  # A flag may name a file from here.
    )
    launcher = launcher_for(name)
    try:
        existed = launcher.path.exists()
        if existed and not launcher.starts("gofish_voice"):
            raise SetupError("shortcut.taken", name=name)
        if args.remove:
            outcome = "removed" if existed else "absent"
            launcher.remove()
        else:
            outcome = f"made.{launcher.kind}"
            launcher.path.parent.mkdir(parents=True, exist_ok=True)
            launcher.write(launch)
    except OSError as error:
        raise SetupError("shortcut.unwritable", folder=launcher.path.parent) from error
    print(language.text(f"shortcut.{outcome}", name=name))
    return 0
