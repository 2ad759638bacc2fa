"""A download told in a few plain sentences, since a bar means nothing to a screen reader."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...message import Message
from .catalog import lookup, megabytes
from .install import fetch, whole_copy

_QUIET_SECONDS = 10.0


def fetch_with_news(
    name: str, say: Callable[[Any], None], cancelled: Callable[[], bool] | None = None
) -> Path:
    """`fetch`, announcing the start, the end and, if it is slow, each quarter.

    Nothing is said about a model that is already there.
    """
    if folder := whole_copy(name):
        return folder
    model = lookup(name)
    model.check_libraries()
    told_quarter, told_at = 0, time.monotonic()

    def progress(done: int, total: int) -> None:
        nonlocal told_quarter, told_at
        quarter = 4 * done // total
        if told_quarter < quarter < 4 and time.monotonic() - told_at >= _QUIET_SECONDS:
            told_quarter, told_at = quarter, time.monotonic()
            say(Message(f"models.download.quarter_{quarter}", model=model.title))

    say(Message("models.download.started", model=model.title, megabytes=megabytes(model.size)))
    folder = fetch(name, progress, cancelled)
    say(Message(f"models.download.done.{model.kind}", name=model.name))
    return folder
