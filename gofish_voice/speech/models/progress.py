"""A download told in a few plain sentences, since a bar means nothing to a screen reader."""

import time
from collections.abc import Callable
from pathlib import Path

from .catalog import lookup
from .install import fetch, megabytes, whole_copy

_QUARTERS = {1: "a quarter", 2: "half", 3: "three quarters"}
_QUIET_SECONDS = 10.0


def fetch_with_news(
    name: str, say: Callable[[str], None], cancelled: Callable[[], bool] | None = None
) -> Path:
    """`fetch`, announcing the start, the end and, if it is slow, each quarter.

    Nothing is said about a model that is already there.
    """
    if folder := whole_copy(name):
        return folder
    model = lookup(name)
    told_quarter, told_at = 0, time.monotonic()

    def progress(done: int, total: int) -> None:
        nonlocal told_quarter, told_at
        quarter = 4 * done // total
        if told_quarter < quarter < 4 and time.monotonic() - told_at >= _QUIET_SECONDS:
            told_quarter, told_at = quarter, time.monotonic()
            say(f"The download is {_QUARTERS[quarter]} done.")

    say(f"Downloading {model.title}, {megabytes(model.size)}.")
    folder = fetch(name, progress, cancelled)
    say(f"The {model.name} {model.kind} is downloaded.")
    return folder
