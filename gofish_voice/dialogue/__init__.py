"""The conversation: words in, lines out. It touches no device, clock or thread."""

from .conversation import MAX_INPUT_LENGTH, Conversation
from .flows.plans import KIDS_RULES, check_plan, with_rules
from .intents import (
    HARMLESS,
    AskFor,
    Command,
    Intent,
    Lineup,
    Origin,
    RuleChange,
    Sender,
    SettingChange,
    Verb,
)
from .lines import Line, Priority
from .scene import Choice, Group, Phase, Place, Scene, SeatScene, Viewer
from .understanding import (
    Context,
    Decision,
    Expecting,
    Phrasebook,
    check_names,
    decide,
    phrasebook,
    read_number,
    understand,
)

__all__ = [
    "HARMLESS",
    "KIDS_RULES",
    "MAX_INPUT_LENGTH",
    "AskFor",
    "Choice",
    "Command",
    "Context",
    "Conversation",
    "Decision",
    "Expecting",
    "Group",
    "Intent",
    "Line",
    "Lineup",
    "Origin",
    "Phase",
    "Phrasebook",
    "Place",
    "Priority",
    "RuleChange",
    "Scene",
    "SeatScene",
    "Sender",
    "SettingChange",
    "Verb",
    "Viewer",
    "check_names",
    "check_plan",
    "decide",
    "phrasebook",
    "read_number",
    "understand",
    "with_rules",
]
