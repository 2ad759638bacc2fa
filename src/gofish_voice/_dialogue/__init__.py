"""The conversation: words in, lines out. It touches no device, clock or thread."""

from .understanding import (
    Context,
    Decision,
    Expecting,
    Intent,
    Phrasebook,
    check_names,
    decide,
    phrasebook,
    understand,
)

__all__ = [
    "Context",
    "Decision",
    "Expecting",
    "Intent",
    "Phrasebook",
    "check_names",
    "decide",
    "phrasebook",
    "understand",
]
