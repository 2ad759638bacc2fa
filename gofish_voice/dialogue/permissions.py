"""Who may do what. The room and the host may do anything; this table is for a seat's own device.

A seat asks questions and makes its moves freely, and its OWN_SETTINGS change nothing for the
others. What is the table's needs a yes from the host or from another person.
"""

from ..settings import OWN_SETTINGS
from .intents import Attendance, Intent, RuleChange, SettingChange, Verb
from .narration import rules
from .narration.cards import CardWords
from .narration.phrases import Words, later
from .step import Step
from .understanding import usual_wording

_TABLE_VERBS = frozenset(
    {Verb.NEW_GAME, Verb.RESUME, Verb.TEACH, Verb.CHANGE_PLAYERS, Verb.CHANGE_RULES}
    | {Verb.ADD_COMPUTER, Verb.HARDER, Verb.EASIER, Verb.JOIN, Verb.LEAVE, Verb.SKIP_PLAYER}
    | {Verb.SLEEP, Verb.WAKE, Verb.HEADPHONES, Verb.NO_HEADPHONES, Verb.CHANGE_SETTING}
    | {Verb.NEXT_VOICE, Verb.NEXT_MICROPHONE, Verb.MORE_TIME, Verb.LESS_TIME}
    | {Verb.LEARN_VOICE, Verb.FORGET_VOICE}
)


def allows(step: Step, intent: Intent) -> bool:
    """Whether the sender may go ahead. If not, the others are asked."""
    seat = step.device
    if seat is None or step.agreed or not step.state.seating.has_others_than(seat):
        return True
    if intent.verb not in _TABLE_VERBS or _is_own(step, seat, intent):
        return True
    step.propose(seat, intent, _wish(step, intent))
    return False


def _is_own(step: Step, seat: int, intent: Intent) -> bool:
    match intent:
        case SettingChange(changes):
            # Stepping through turns holds everyone up.
            return {name for name, _ in changes} <= OWN_SETTINGS and (
                "turns",
                "step",
            ) not in changes
        case Attendance(name=name):
            return name is None or name in step.state.seating.seats[seat].owner.members
    return intent.verb in (Verb.LEARN_VOICE, Verb.FORGET_VOICE) and (
        getattr(intent, "target", None) in (None, seat)
    )


def _wish(step: Step, intent: Intent) -> Words:
    narrator = step.narrator
    if isinstance(intent, RuleChange):
        changes = rules.describe_changes(narrator, dict(intent.changes))
        return narrator.phrase("wishes.change-rules", changes=changes)
    if intent.verb in step.state.language.entry("wording.wishes"):
        name = intent.name if isinstance(intent, Attendance) else ""
        return narrator.phrase(f"wishes.{intent.verb}", name=name)
    return narrator.phrase("wishes.other", words=_as_usually_said(intent))


@later
def _as_usually_said(words: CardWords, intent: Intent) -> str:
    parts: list[Intent] = [intent]
    if isinstance(intent, SettingChange):
        parts = [SettingChange((change,)) for change in intent.changes]
    return " ".join(usual_wording(part, words.language) or "" for part in parts).rstrip(". ")
