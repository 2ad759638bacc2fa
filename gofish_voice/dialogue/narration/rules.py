"""The rules in force, and changes to them, in words."""

from collections.abc import Mapping
from dataclasses import asdict

from ...engine import RANKS, STANDARD
from ...language import Message, deck_for, load_language
from .narrator import Narrator, phrase
from .words import Count


def explain_rules(narrator: Narrator) -> None:
    rules = narrator.rules
    ranks, numbered = rules.ranks_in_deck, narrator.deck.numbered
    again = not rules.one_ask_a_turn
    applies = {
        "goal": True,
        "deck": not numbered,
        "deck_range": numbered and ranks != RANKS,
        "hand_size": rules.hand_size and not narrator.kids,
        "ask": not rules.exact and again,
        "ask_exact": rules.exact and again,
        "ask_once": not again,
        "fish": not rules.authors and again,
        "fish_once": not rules.authors and not again,
        "unshown": not rules.authors and not rules.show_catch,
        "authors": rules.authors,
        "turn_to": rules.turn_to == "asked",
        "end": rules.end == "last-book",
        "early": rules.end == "early",
        "match": rules.match_to,
        "tie_break": rules.tie_break and not rules.match_to,
        "head_start": rules.head_start,
    }
    details = {
        "hand": Count(rules.hand_size or 0, "card"),
        "points": Count(rules.points_ahead, "point"),
        "cards": [*ranks],
        "first": ranks[0],
        "last": ranks[-1],
    }
    for topic in filter(applies.get, applies):
        narrator.say(f"rules.{topic}", None, **details)


def describe_changes(changes: Mapping[str, object]) -> list[Message]:
    described = []
    for name, value in changes.items():
        key = f"{name}_{str(value).lower()}"
        key = key if key in load_language().entry("wording.options") else name
        shown = phrase(f"levels.{value}") if name == "level" else value
        described.append(phrase(f"options.{key}", value=shown))
    return described


def describe_options(narrator: Narrator) -> list[Message]:
    """How the rules differ from the standard game."""
    usual, values = asdict(STANDARD) | {"cards": None}, asdict(narrator.rules)
    deck = narrator.deck
    if deck.is_own or deck.name != deck_for(load_language(), narrator.rules).name:
        values |= {"animals": False, "cards": deck}
        usual["ranks"] = len(deck.ranks)
    del values["head_start_points"], values["fit_deck"]
    return describe_changes({name: value for name, value in values.items() if value != usual[name]})
