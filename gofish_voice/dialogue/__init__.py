"""The conversation: words in, lines out. It touches no device, clock or thread."""

from ..plan import KIDS_RULES
from .beats import Beat, Priority
from .conversation import MAX_INPUT_LENGTH, Conversation
from .equipment import Errand
from .flows.plans import check_plan
from .intents import (
    HARMLESS,
    AskFor,
    Attendance,
    Command,
    Intent,
    Lineup,
    Origin,
    RuleChange,
    Sender,
    SettingChange,
    Several,
    Topic,
    Verb,
)
from .lines import Line
from .scanning import SwitchPress
from .scene import Choice, Group, Phase, Place, Scene, SeatScene, Viewer
from .understanding import (
    Context,
    Decision,
    Expecting,
    check_names,
    decide,
    in_dictionary,
    is_question,
    known_words,
    understand,
    usual_phrases,
    usual_words,
)
