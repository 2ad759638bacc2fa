"""The conversation: words in, lines out. It touches no device, clock or thread."""

from .conversation import MAX_INPUT_LENGTH, Conversation
from .flows.plans import KIDS_RULES, check_plan, with_rules
from .lines import Line, Priority
from .numbers import read_number
from .scene import Choice, Group, Phase, Place, Scene, SeatScene, Viewer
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
    "KIDS_RULES",
    "MAX_INPUT_LENGTH",
    "Choice",
    "Context",
    "Conversation",
    "Decision",
    "Expecting",
    "Group",
    "Intent",
    "Line",
    "Phase",
    "Phrasebook",
    "Place",
    "Priority",
    "Scene",
    "SeatScene",
    "Viewer",
    "check_names",
    "check_plan",
    "decide",
    "phrasebook",
    "read_number",
    "understand",
    "with_rules",
]
