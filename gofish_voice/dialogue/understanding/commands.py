"""Finds a command by its cue. The words round the cue must not make it something else."""

from typing import Any

from ..intents import Command, Intent, RuleChange, SettingChange, Verb
from .grammar import Entry, Grammar
from .templates import Found
from .tokens import Token

# A cue this long is plain even beside one word that we do not know.
_TELLING_CUE = {True: 4, False: 2}


def parse_command(tokens: list[Token], known: Grammar, spoken: bool) -> Intent | None:
    tokens = _without_echoes(tokens)
    symbols = [token.symbols for token in tokens]
    for match in known.alone.find(symbols):
        outside = [token for at, token in enumerate(tokens) if at not in match.span]
        if all(token.word in known.fillers for token in outside):
            return Command(match.meaning.verb)
    matches = known.cues.find(symbols)
    for match in matches:
        if intent := _read_cue(match, matches, tokens, known, spoken):
            return intent
    return None


def _without_echoes(tokens: list[Token]) -> list[Token]:
    """Children say things over: "yes yes yes", "go fish, go fish"."""
    for size in range(1, len(tokens) // 2 + 1):
        if tokens[:size] * (len(tokens) // size) == tokens:
            return tokens[:size]
    return tokens


def _read_cue(
    first: Found[Entry],
    matches: list[Found[Entry]],
    tokens: list[Token],
    known: Grammar,
    spoken: bool,
) -> Intent | None:
    command = first.meaning
    # One breath may hold several cues of a kind: "pairs with animals, first to ten".
    covered: set[int] = set()
    changes: dict[str, Any] = {}
    for match in [first, *matches]:
        if match.meaning.verb == command.verb and covered.isdisjoint(match.span):
            covered.update(match.span)
            changes |= _changes(match, tokens)

    outside = [token for at, token in enumerate(tokens) if at not in covered]
    strangers = [token for token in outside if not _belongs(token, command, known)]
    if strangers and (
        len(strangers) > 1
        or len(first.span) < _TELLING_CUE[spoken]
        or not strangers[0].is_plain
        or strangers[0].word == known.negation
    ):
        return None
    ranks = [t.rank for t in tokens if t.rank is not None and "rank" in command.takes]
    seats = [t.seat for t in tokens if t.seat is not None and "name" in command.takes]
    if changes:
        kind = RuleChange if command.verb == Verb.CHANGE_RULES else SettingChange
        return kind(tuple(changes.items()), sure=not strangers)
    return Command(
        command.verb,
        rank=ranks[-1] if ranks and command.verb != Verb.GO_FISH else None,
        target=seats[0] if seats else None,
        sure=not strangers,
    )


def _belongs(token: Token, command: Entry, known: Grammar) -> bool:
    if token.word in known.neutral:
        return command.verb != Verb.CHANGE_RULES or token.word not in known.not_beside_rules
    if token.rank is not None:
        return "rank" in command.takes
    # Any command may be addressed to someone: "Sam, slow down".
    return token.seat is not None or (token.suit is not None and "rank" in command.takes)


def _changes(match: Found[Entry], tokens: list[Token]) -> dict[str, Any]:
    numbers = [tokens[at].number for at in match.span if tokens[at].number is not None]
    special = {"#": numbers[-1] if numbers else None, "none": None}
    return {field: special.get(str(value), value) for field, value in match.meaning.changes}
