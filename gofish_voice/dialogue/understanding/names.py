"""Refuses names that could not be told from each other, or from something else a player says."""

import re
from collections.abc import Sequence
from functools import cache

from ...engine import Player, SetupError
from ..language import load
from ..numbers import read_number
from .grammar import grammar
from .words import name_key


def check_names(players: Sequence[Player]) -> None:
    """Raises SetupError. Jack, Ace and Will pass, as the words round them tell them apart."""
    refusals, seen = load("wording")["names"], set()
    for name in (name for player in players for name in player.members):
        key = name_key(name)
        if key in seen:
            raise SetupError(refusals["duplicate"].format(name=name))
        seen.add(key)
        if not key or _is_reserved(key):
            raise SetupError(refusals["reserved"].format(name=name))


def _is_reserved(key: tuple[str, ...]) -> bool:
    data = load("grammar")
    number = read_number(key)
    if number and number[1] == len(key):
        return True
    if len(key) == 1 and (key[0] in data["words"]["not_names"].split() or _is_plural_card(key[0])):
        return True
    # Building the grammar takes longer than the rest of the start, so most names skip it.
    if not all(word in _command_text() for word in key):
        return False
    symbols = [[word] for word in key]
    matches = [*grammar().alone.find(symbols), *grammar().cues.find(symbols)]
    return any(len(match.span) == len(key) for match in matches)


def _is_plural_card(word: str) -> bool:
    return any(word == row.split()[1] for row in load("grammar")["cards"]["ranks"])


@cache
def _command_text() -> frozenset[str]:
    data = load("grammar")
    return frozenset(re.findall(r"[a-z]+", str([data["commands"], data["changes"]])))
