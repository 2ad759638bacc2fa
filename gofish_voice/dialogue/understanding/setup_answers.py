"""Decides whether a sentence is about the set-up, or is rather a command, a move or talk."""

import re
from dataclasses import replace
from typing import NamedTuple

from ...engine import LEVELS
from ..intents import Intent, Lineup, Naming, SettingChange, Several, Verb
from .context import Context
from .form import Filler
from .grammar import grammar
from .people import tokens_with_names
from .setup_phrases import phrases_of

_AS_A_FLAG = re.compile(rf"\w[:+]\w|:\s*({'|'.join(LEVELS)})\b", re.IGNORECASE)
_MOST_UNKNOWN = 2  # In a spoken correction. With more, it is likelier to be talk.
# Kinds of phrase. The first only tie a sentence together, the second can be commands as well, and
# the third are too common in talk to undo a deal.
_SMALL = frozenset(
    {"filler", "lead", "join", "also", "only", "yes", "no", "i_am", "both", "unknown"}
)
_OF_COMMANDS = _SMALL | {"rule", "setting", "me", "team", "pair", "deck", "role", "first"}
_OF_TALK = (_OF_COMMANDS | {"name", "number", "my_age"}) - {"also", "team"}


class _Reading(NamedTuple):
    intent: Intent
    kinds: set[str]

    @property
    def is_whole(self) -> bool:
        return "unknown" not in self.kinds


def before_a_deal(
    text: str, command: Intent | None, aside: Intent | None, context: Context, spoken: bool
) -> Intent | None:
    """`command` is what the whole sentence would order, and `aside` what a part of it would."""
    reading = _read(text, context, spoken)
    if reading is None or (command and (reading.kinds <= _OF_COMMANDS or not reading.is_whole)):
        return command or aside
    is_answer = reading.is_whole or reading.kinds & {"name", "computers"}
    return reading.intent if is_answer else aside or reading.intent


def after_a_deal(text: str, usual: Intent | None, context: Context, spoken: bool) -> Intent | None:
    """Words that name a player anew or put the set-up right. `usual` is their meaning in play."""
    form = context.form
    names = tuple(name for player in context.players for name in player.members)
    reading = _read(text, replace(context, form=form or Lineup(names)), spoken)
    if reading is None or (not reading.is_whole and (spoken or not form)):
        return usual
    intent, kinds = reading
    if isinstance(intent, Naming):
        return intent
    if form is None or not isinstance(intent, Lineup) or replace(intent, sure=True) == form:
        return usual
    if not form.people:
        return intent if "name" in kinds else usual
    if usual and usual.verb not in (Verb.NO, Verb.UNDO, Verb.JOIN, Verb.LEAVE):
        return usual
    is_swap = "no" in kinds and len(intent.people) == len(form.people)
    return intent if kinds - _OF_TALK or is_swap or (usual and usual.verb == Verb.JOIN) else usual


def _read(text: str, context: Context, spoken: bool) -> _Reading | None:
    if not spoken and _AS_A_FLAG.search(text):
        lineup = Lineup(seats=text.strip(), changes=context.form.changes if context.form else ())
        return _Reading(lineup, {"name"})
    phrases = phrases_of(tokens_with_names(text, context, spoken), grammar(context.language))
    filler = Filler(context, phrases, spoken)
    lineup, kinds = filler.filled(), filler.kinds
    # The room talks too: "Mummy, can I have some juice?"
    names = {name for name in filler.named if name[:1].isalpha()} - {*lineup.doubtful}
    unknown = sum(phrase.kind == "unknown" for phrase in phrases)
    is_under_way = context.form and context.form.people and lineup != context.form
    is_answer = (
        not (spoken and unknown)
        or len(names) > 1
        or (names and kinds & {"lead", "i_am", "me"})
        or "computers" in kinds
        or (is_under_way and unknown <= _MOST_UNKNOWN)
    )
    if kinds <= _SMALL or not is_answer or (lineup == Lineup() and not filler.settings):
        return None
    intents: list[Intent] = [*filler.namings]
    if not (context.players and (intents or filler.settings)):
        intents.append(replace(lineup, sure="unknown" not in kinds))
    if filler.settings:  # Last, as a setting may bring a question of its own.
        intents.append(SettingChange(tuple(filler.settings.items())))
    return _Reading(Several(tuple(intents)) if intents[1:] else intents[0], kinds)
