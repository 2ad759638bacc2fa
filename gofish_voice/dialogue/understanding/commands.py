"""Finds a command by its cue. The words round the cue must not make it something else."""

from dataclasses import replace
from typing import Any

from ..intents import HARMLESS, Attendance, Command, Intent, RuleChange, SettingChange, Topic, Verb
from .context import Context
from .grammar import Entry, Grammar
from .templates import Found
from .words import Token

_MOST_FOREIGN = 2
_ADJUSTMENTS = (Verb.SLOWER, Verb.FASTER, Verb.LOUDER, Verb.QUIETER, Verb.PAUSE)
_ATTENDANCE = (Verb.LEAVE, Verb.JOIN, Verb.SKIP_PLAYER)
# What is told to someone who asks about a command, and so does not give it.
_ANSWERS = {
    Verb.CHANGE_RULES: Command(Verb.RULES, topic=Topic.IN_FORCE),
    Verb.CHANGE_SETTING: Command(Verb.SETTINGS),
}


def parse_command(
    tokens: list[Token], context: Context, spoken: bool, amid_talk: bool = False
) -> Intent | None:
    known = context.grammar
    for match in [] if amid_talk else known.alone.find(tokens):
        # A lone letter is a key. Said aloud, it is a misheard word: "C" for "three".
        word = match.tokens[0].word
        is_key = spoken and len(match.span) == 1 and (len(word) == 1 or word in known["typed_only"])
        outside = [token for at, token in enumerate(tokens) if at not in match.span]
        if not is_key and all(token.is_soft for token in outside):
            return _intent(match.meaning, tokens, context)
    matches = [m for m in known.cues.find(tokens) if not (amid_talk and m.meaning.everyday)]
    for match in matches:
        if intent := _read_cue(match, matches, tokens, context):
            is_plain = intent.verb in HARMLESS
            return intent if is_plain else _if_ordered(intent, match, matches[0], tokens, known)
    return None


def _if_ordered(
    intent: Intent, cue: Found[Entry], longest: Found[Entry], tokens: list[Token], known: Grammar
) -> Intent | None:
    """ "Can we play pairs?" is an order. "Are we playing pairs?" only wants to know."""
    requests = known.phrases["requests"].starts(tokens)
    opening = (at for at, t in enumerate(tokens[: cue.start]) if t.is_plain and not t.is_soft)
    if next(opening, None) in known.phrases["questions"].starts(tokens) - requests:
        return _ANSWERS.get(intent.verb)
    if longest.meaning.verb != cue.meaning.verb and set(longest.span).isdisjoint(cue.span):
        return None  # These are two commands: "say that again more slowly".
    tells = any("<verb>" in token.kinds for at, token in enumerate(tokens) if at not in cue.span)
    return None if intent.verb == Verb.CHANGE_RULES and tells and not requests else intent


def guess_command(tokens: list[Token], context: Context) -> Intent | None:
    """The last resort: a short sentence that holds all the telling words of some command."""
    known = context.grammar
    said = [token for token in tokens if not token.is_soft]
    found = known.gist_parts.find(said)
    parts = {part.meaning for part in found}
    for gist, command in known.gists if parts else ():
        if gist <= parts:
            covered = {at for part in found if part.meaning in gist for at in part.span}
            rest = [token for at, token in enumerate(said) if at not in covered]
            foreign = [at for at, t in enumerate(said) if t.is_plain and t.word not in known.words]
            # In "who is winning the election?" the strange word is the point.
            is_needed = any(
                at > min(covered) and at not in covered and said[at - 1].word in known["unfinished"]
                for at in foreign
            )
            denied = any(token.word in known["negations"] for token in rest)
            if len(foreign) <= _MOST_FOREIGN and not (is_needed or denied):
                return replace(_intent(command, tokens, context), sure=False)
    return None


def _read_cue(
    first: Found[Entry], matches: list[Found[Entry]], tokens: list[Token], context: Context
) -> Intent | None:
    command, known = first.meaning, context.grammar
    # One breath may hold several cues of a kind: "pairs with animals, first to ten".
    covered: set[int] = set()
    changes: dict[str, Any] = {}
    for match in [first, *matches]:
        if match.meaning.verb == command.verb and covered.isdisjoint(match.span):
            covered.update(match.span)
            changes |= changes_in(match)
            command = replace(command, way=match.meaning.way) if match.meaning.way else command

    # "You talk too fast for an old lady" is whole before its last words.
    is_order = not command.everyday and command.verb in _ADJUSTMENTS and len(first.span) > 2
    if is_order and tokens[first.end :] and tokens[first.end].word in known["afterthoughts"]:
        covered.update(range(first.end, len(tokens)))
    if not all(at in covered or _belongs(token, command, known) for at, token in enumerate(tokens)):
        return None
    if changes:
        kind = RuleChange if command.verb == Verb.CHANGE_RULES else SettingChange
        return kind(tuple(changes.items()))
    return _intent(command, first.tokens if command.verb in _ATTENDANCE else tokens, context)


def _belongs(token: Token, command: Entry, known: Grammar) -> bool:
    if token.is_soft:
        return True
    if token.word in known["neutral"]:
        return command.verb != Verb.CHANGE_RULES or token.word not in known["not_beside_rules"]
    is_own = not command.changes and not command.symbols.isdisjoint(token.symbols)
    if is_own and token.word not in known["negations"]:
        return not command.everyday
    if token.rank is not None or token.suit is not None:
        return "rank" in command.takes
    if "<family>" in token.kinds and token.seat is None:
        return not command.everyday and command.verb in HARMLESS | {Verb.PAUSE}
    # Any command may be addressed to someone: "Sam, slow down".
    return token.seat is not None or (token.word in known.levels and "level" in command.takes)


def changes_in(match: Found[Entry]) -> dict[str, Any]:
    numbers = [token for token in match.tokens if token.number is not None]
    # A number that the cue itself holds is not the one that is set: "first one to ten".
    chosen = [token for token in numbers if token.word not in match.meaning.symbols] or numbers
    special = {
        "#": chosen[-1].number if chosen else None,
        "@": next((t.person for t in match.tokens if t.person), None),
        "$": next((t.deck for t in match.tokens if t.deck), None),
        "none": None,
    }
    return {field: special.get(str(value), value) for field, value in match.meaning.changes}


def _intent(command: Entry, tokens: list[Token], context: Context) -> Intent:
    if command.verb in _ATTENDANCE:
        return _attendance(command, tokens, context)
    known = context.grammar

    def last(part: str, values: list[Any]) -> Any:
        given = [value for value in values if value is not None]
        return given[-1] if given and part in command.takes else None

    count = last("count", [token.number for token in tokens if not token.plural])
    ranks = [t.rank for t in tokens if command.verb != Verb.GO_FISH]
    subject = last("name", [_subject(tokens, context)])
    return Command(
        command.verb,
        rank=None if count else last("rank", ranks),
        target=subject,
        other=last("other", [context.seat, *(t.seat for t in tokens if t.seat != subject)]),
        topic=command.topic,
        count=count,
        level=last("level", [known.levels.get(token.word) for token in tokens]),
        name=last("person", [_person(token) for token in tokens]),
    )


def _subject(tokens: list[Token], context: Context) -> int | None:
    """Whom a question is about. In "Sam, what's the score?" Sam is only spoken to."""
    known = context.grammar
    seats = [token.seat for token in tokens if token.seat is not None]
    if any("<opponent>" in token.kinds for token in tokens):
        return seats[0] if seats else context.only_opponent
    is_addressed = tokens[0].seat is not None and 1 in known.phrases["questions"].starts(tokens)
    if is_addressed and not any("<you>" in token.kinds for token in tokens):
        seats = seats[1:]
    return seats[0] if seats else None


def _person(token: Token) -> str | None:
    return token.person or (token.written if "<person>" in token.kinds else None)


def _attendance(command: Entry, cue: list[Token], context: Context) -> Intent:
    """The first person in a cue comes or goes. A second one's seat is where a joiner sits."""
    people = [token for token in cue if _person(token) and not token.is_soft]
    if command.verb == Verb.JOIN:
        places = [token for token in people if token.seat is not None and "place" in command.takes]
        joiners = [token for token in people if token not in places[-1:]]
        name = _person(joiners[0]) if joiners else None
        return Attendance(Verb.JOIN, name, places[-1].seat if places else None, command.way)
    if leaver := next((token for token in people if token.person), None):
        return Attendance(command.verb, leaver.person, leaver.seat, command.way)
    if command.verb == Verb.LEAVE and context.people < 2:
        return Command(Verb.QUIT)
    return Attendance(command.verb, way=command.way)
