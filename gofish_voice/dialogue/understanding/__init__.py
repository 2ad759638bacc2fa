"""Words to intents. Stateless: the same words in the same context always mean the same."""

from .context import Context, Expecting
from .intent import Decision, Intent, Lineup, decide
from .names import check_names
from .parser import understand
from .phrasebook import Phrasebook, phrasebook, usual_wording

__all__ = [
    "Context",
    "Decision",
    "Expecting",
    "Intent",
    "Lineup",
    "Phrasebook",
    "check_names",
    "decide",
    "phrasebook",
    "understand",
    "usual_wording",
]
