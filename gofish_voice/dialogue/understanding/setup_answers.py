"""Decides whether a sentence is about the set-up, or is rather a command, a move or talk."""

import re
from dataclasses import replace
from functools import partial

from ...engine import LEVELS
from ..intents import (
    REPLIES,
    Attendance,
    Command,
    Intent,
    Lineup,
    Naming,
    SettingChange,
    Several,
    Verb,
)
from .commands import parse_command
from .context import Context
from .form import Filler
from .people import tokens_with_names
from .sentences import parse_clauses, together
from .setup_phrases import phrases_of
from .tokens import tokenize
from .words import Word

_AS_A_FLAG = re.compile(rf"\w[:+]\w|:\s*({'|'.join(LEVELS)})\b", re.IGNORECASE)
_MOST_UNKNOWN = 2  # In a spoken correction. With more, it is likelier to be talk.
_MOST_IDLE = 3  # With more words that did nothing, something may have been missed.
# Kinds of phrase. The first only tie a sentence together, the second can be commands as well, and
# the third are too common in talk to undo a deal.
_SMALL = {"filler", "lead", "join", "also", "only", "yes", "no", "i_am", "both", "unknown"}
_OF_COMMANDS = _SMALL | {"rule", "setting", "me", "team", "pair", "deck", "role", "first"}
_OF_CHAT = {"name", "playing", "question", "number", "my_age", "same_age", "level"}
_OF_TALK = (_OF_COMMANDS | _OF_CHAT) - {"also", "team"}
# Commands that may rather be about the table. Any other holds during set-up as it does in play.
_OF_THE_TABLE = REPLIES | {Verb.ADD_COMPUTER, Verb.HARDER, Verb.EASIER, Verb.CHANGE_PLAYERS}
_OF_THE_TABLE |= {Verb.NEW_GAME, Verb.UNDO, Verb.PLAYERS, Verb.CONTINUE, Verb.DONT_KNOW}


def before_a_deal(text: str, words: list[Word], context: Context, spoken: bool) -> Intent | None:
    """An answer about the table, unless the words, or a clause of them, are rather a command."""
    # Unmended, or a child called Kris would be offered the kids' game.
    tokens = tokenize(words, context, spoken=True)
    if context.grammar.phrases["not_for_us"].find(tokens):
        return None
    read = partial(parse_command, context=context, spoken=True)
    command, aside = read(tokens), parse_clauses(tokens, read, context)
    if isinstance(command, Attendance):
        command = None  # Here "Ben wants to play" says who is playing.
    intent, kinds = _read(text, context, spoken)
    if "question" in kinds and "name" not in kinds:
        return command or Command(Verb.HELP)
    is_command = kinds <= _OF_COMMANDS or "unknown" in kinds or _stands_apart(command, kinds)
    if intent is None or (command and is_command):
        return command or aside
    is_answer = "unknown" not in kinds or kinds & {"name", "computers"}
    return intent if is_answer else aside or intent


def after_a_deal(text: str, usual: Intent | None, context: Context, spoken: bool) -> Intent | None:
    """Words that name a player anew or put the set-up right. `usual` is their meaning in play."""
    form = context.form
    names = tuple(name for player in context.players for name in player.members)
    intent, kinds = _read(text, replace(context, form=form or Lineup(names)), spoken)
    if _stands_apart(usual, kinds) or ("unknown" in kinds and (spoken or not form)):
        return usual
    if isinstance(intent, Naming) or (
        form and isinstance(intent, Several) and kinds & {"rename", "alias"}
    ):
        return intent
    if form is None or not isinstance(intent, Lineup) or replace(intent, sure=True) == form:
        return usual
    if not form.people:
        return intent if "name" in kinds else usual
    # In play, a level is every computer's. Here it may be one's own: "Maya on expert".
    is_of_level = "level" in kinds and "unknown" not in kinds and intent.people == form.people
    if is_of_level and not (spoken and "lead" in kinds):  # "This is easy" is talk.
        return intent
    if usual and usual.verb not in (Verb.NO, Verb.UNDO, Verb.JOIN, Verb.LEAVE):
        return usual
    is_swap = kinds & {"no", "first"} and len(intent.people) == len(form.people)
    return intent if kinds - _OF_TALK or is_swap or (usual and usual.verb == Verb.JOIN) else usual


def _stands_apart(intent: Intent | None, kinds: set[str]) -> bool:
    """The French "plus fort" is "louder", though "fort" is a level too."""
    is_command = isinstance(intent, Command) and intent.sure and intent.verb not in _OF_THE_TABLE
    return is_command and not kinds & {"name", "computers", "no_computers"}


def _read(text: str, context: Context, spoken: bool) -> tuple[Intent | None, set[str]]:
    """What the words do to the set-up, and the kinds of phrase that they hold."""
    if not spoken and _AS_A_FLAG.search(text):
        lineup = Lineup(seats=text.strip(), changes=context.form.changes if context.form else ())
        return lineup, {"name"}
    phrases = phrases_of(tokens_with_names(text, context, spoken), context.grammar)
    filler = Filler(context, phrases, spoken)
    lineup, kinds = filler.filled(), filler.kinds
    # The room talks too: "Mummy, can I have some juice?"
    names = {name for name in filler.named if name[:1].isalpha()} - {*lineup.doubtful}
    unknown = sum(phrase.kind == "unknown" for phrase in phrases)
    is_under_way = context.form and context.form.people and lineup != context.form
    is_answer = (
        not (spoken and unknown)
        or (names and (len({*filler.named}) > 1 or kinds & {"lead", "i_am", "me"}))
        or "computers" in kinds
        or (is_under_way and unknown <= _MOST_UNKNOWN)
    )
    if kinds <= _SMALL or not is_answer or (lineup == Lineup() and not filler.settings):
        return None, kinds
    intents: list[Intent] = [*filler.namings]
    is_renamed = context.form and lineup.people != context.form.people
    if is_renamed or not (context.players and (intents or filler.settings)):
        idle = sum(phrase.kind in ("filler", "number") for phrase in phrases)
        intents.append(replace(lineup, sure="unknown" not in kinds and idle <= _MOST_IDLE))
    if filler.settings:  # Last, as a setting may bring a question of its own.
        intents.append(SettingChange(tuple(filler.settings.items())))
    return together(intents), kinds
