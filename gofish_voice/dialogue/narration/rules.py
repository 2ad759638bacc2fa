"""The rules in force, and changes to them, in words."""

from collections.abc import Mapping
from dataclasses import asdict

from ...engine import RANKS, STANDARD
from ...language import deck_for, load_language
from .narrator import Narrator
from .phrases import Words


def explain_rules(narrator: Narrator) -> None:
    rules, cards = narrator.rules, narrator.cards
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
    hand = narrator.counted(rules.hand_size or 0, "card")
    for topic in filter(applies.get, applies):
        narrator.say(
            f"rules.{topic}",
            books=cards.books(),
            book=cards.book,
            name=rules.head_start,
            points=narrator.counted(rules.points_ahead, "point"),
            size=narrator.spell(rules.book_size),
            cards=cards.plurals(ranks) if topic == "deck" else hand,
            first=cards.plural(ranks[0]),
            last=cards.plural(ranks[-1]),
            goal=narrator.spell(rules.match_to or 0),
        )


def describe_changes(narrator: Narrator, changes: Mapping[str, object]) -> Words:
    described = []
    for name, value in changes.items():
        key = f"{name}_{str(value).lower()}"
        if name == "level":
            value = narrator.phrase(f"levels.{value}")
        shown = narrator.spell(value) if type(value) is int else value
        key = key if key in load_language().entry("wording.options") else name
        described.append(narrator.phrase(f"options.{key}", value=shown))
    return narrator.listed(described)


def describe_options(narrator: Narrator) -> Words | None:
    """How the rules differ from the standard game; None if they do not."""
    usual, values = asdict(STANDARD) | {"cards": None}, asdict(narrator.rules)
    deck = narrator.deck
    if deck.is_own or deck.name != deck_for(load_language(), narrator.rules).name:
        values |= {"animals": False, "cards": narrator.cards.title}
        usual["ranks"] = len(deck.ranks)
    del values["head_start_points"], values["fit_deck"]
    changes = {name: value for name, value in values.items() if value != usual[name]}
    return describe_changes(narrator, changes) if changes else None
