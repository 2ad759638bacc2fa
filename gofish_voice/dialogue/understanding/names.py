"""Refuses names that could not be told from each other, or from something else a player says."""

from collections.abc import Sequence

from ...engine import Player, SetupError
from ...language import Language, load_deck
from ..intents import Verb
from .grammar import grammar
from .numbers import read_number
from .words import name_key


def check_names(players: Sequence[Player], language: Language) -> None:
    """Raises SetupError. Jack, Ace and Will pass, as the words round them tell them apart."""
    seen = set()
    for name in (name for player in players for name in player.members):
        key = name_key(name, language)
        if key in seen:
            raise SetupError("wording.names.duplicate", name=name)
        seen.add(key)
        if not key or _is_reserved(key, language):
            raise SetupError("wording.names.reserved", name=name)


def _is_reserved(key: tuple[str, ...], language: Language) -> bool:
    known, number = grammar(language), read_number(key, language)
    if number and number[1] == len(key):
        return True
    plurals = [card.plural for card in load_deck(language, "playing").cards]
    if " ".join(key) in known["not_names"].union(plurals):
        return True
    tokens = known.tokens(" ".join(key))
    matches = [*known.alone.find(tokens), *known.cues.find(tokens)]
    return any(len(m.span) == len(key) and m.meaning.verb != Verb.REMARK for m in matches)
