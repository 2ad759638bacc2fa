"""Which language a command speaks. It is settled first, so that help and errors are in it."""

import argparse
import locale
import warnings
from collections.abc import Sequence
from contextlib import suppress

from ..language import Language, load_language
from ..storage import READERS, Store


def chosen_language(argv: Sequence[str]) -> Language:
    """The flag's, the remembered one, the system's, or English. `parse` reports a wrong flag."""
    early = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    early.add_argument("--language", nargs="?")
    flag = early.parse_known_args(argv)[0].language
    with suppress(ValueError):
        if code := READERS["language"](flag) if flag else Store().settings.language:
            return load_language(code)
    with suppress(ValueError), warnings.catch_warnings(action="ignore"):
        # Deprecated only from 3.11 to 3.14, and the one call that also serves Windows.
        system, _ = locale.getdefaultlocale(("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
        return load_language(READERS["language"](system or "") or "en")
    return load_language("en")
