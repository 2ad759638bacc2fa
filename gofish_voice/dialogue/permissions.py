"""Who may do what. The room and the host may do anything; this table is for a seat's own device.

A seat asks questions and makes its moves freely, and its OWN_SETTINGS change nothing for the
others. What is the table's needs a yes from the host or from another person.
"""

from ..message import Message
from ..settings import OWN_SETTINGS
from .flows import plans, votes
from .intents import Attendance, Command, Intent, RuleChange, SettingChange, Verb
from .narration.narrator import phrase
from .step import Step

_TABLE_VERBS = frozenset(
    {Verb.NEW_GAME, Verb.RESUME, Verb.TEACH, Verb.CHANGE_PLAYERS, Verb.CHANGE_RULES}
    | {Verb.ADD_COMPUTER, Verb.HARDER, Verb.EASIER, Verb.JOIN, Verb.LEAVE, Verb.SKIP_PLAYER}
    | {Verb.SLEEP, Verb.WAKE, Verb.HEADPHONES, Verb.NO_HEADPHONES, Verb.CHANGE_SETTING}
    | {Verb.NEXT_VOICE, Verb.NEXT_MICROPHONE, Verb.MORE_TIME, Verb.LESS_TIME}
    | {Verb.LEARN_VOICE, Verb.FORGET_VOICE}
)


def allows(step: Step, intent: Intent) -> bool:
    """Whether the sender may go ahead. If not, the others are asked."""
    seat, seating = step.device, step.state.seating
    if seat is None or step.approved or intent.verb not in _TABLE_VERBS:
        return True
    if isinstance(intent, Attendance):
        # A person's hand and place are protected while they are away too.
        is_alone = len(seating.people) + len(seating.absent) == 1
        is_free = is_alone or _is_own_going(step, seat, intent)
    else:
        is_free = step.agreed or not seating.others_than(seat) or _is_own(seat, intent)
    if not is_free:
        votes.propose(step, seat, intent, _wish(step, intent))
    return is_free


def _is_own_going(step: Step, seat: int, said: Attendance) -> bool:
    """Giving up a hand changes the pond, and one device cannot prove which teammate holds it."""
    own = step.state.seating.seats[seat]
    if said.name is None:
        return True  # It comes here again, with a name.
    takes_from_others = said.way == "pond" or len(own.present) > 1
    return said.name in own.owner.members and not (said.verb == Verb.LEAVE and takes_from_others)


def _is_own(seat: int, intent: Intent) -> bool:
    if isinstance(intent, SettingChange):
        # Stepping through turns holds everyone up.
        holds_up = ("turns", "step") in intent.changes
        return {name for name, _ in intent.changes} <= OWN_SETTINGS and not holds_up
    is_about_voice = intent.verb in (Verb.LEARN_VOICE, Verb.FORGET_VOICE)
    return is_about_voice and isinstance(intent, Command) and intent.target in (None, seat)


def _wish(step: Step, intent: Intent) -> Message:
    if isinstance(intent, RuleChange):
        changes = plans.describe(step, dict(intent.changes))
        return phrase("wishes.change-rules", changes=changes)
    wishes = step.state.language.entry("wording.wishes")
    if isinstance(intent, Attendance):
        # The way is part of what is agreed to: a newcomer on a team sees that team's hand.
        key = f"{intent.verb}_{intent.way}"
        other = "" if intent.target is None else step.narrator.addressed(intent.target)
        is_whole = key in wishes and (other or intent.verb == Verb.LEAVE)
        key = key if is_whole else intent.verb
        return phrase(f"wishes.{key}", name=intent.name, other=other)
    if intent.verb in wishes:
        return phrase(f"wishes.{intent.verb}")
    return phrase("wishes.other", words=intent)
