"""What is settled before a deal: the players, the rules, the hands and the deck."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Literal

from .engine import MAX_SEATS, MIN_SEATS, STANDARD, Player, Rules
from .language import Deck

Hands = Literal["open", "private"]

# With pairs of five animals, a hand can never pass five cards, and is mostly two or three.
KIDS_RULES = Rules(pairs=True, ranks=5, animals=True, hand_size=3)
RULE_NAMES = tuple(field.name for field in fields(Rules))


def usual_rules(kids: bool) -> Rules:
    return KIDS_RULES if kids else STANDARD


def check_hand_size(rules: Rules, players: Sequence[Player]) -> None:
    """Raises SetupError if the deck is too short. The players may not all be known yet."""
    rules.cards_dealt(min(max(len(players), MIN_SEATS), MAX_SEATS))


def with_rules(rules: Rules, changes: Mapping[str, Any], kids: bool) -> Rules:
    """Raises SetupError for an impossible mix."""
    if kids and changes.get("authors"):
        # The small hand was the kids' game's choice and not the player's, so it gives way.
        changes = {"hand_size": None, **changes}
    return replace(rules, **{name: changes[name] for name in RULE_NAMES if name in changes})


@dataclass(frozen=True, slots=True)
class Plan:
    """All that is settled before a deal."""

    players: tuple[Player, ...] = ()
    rules: Rules = STANDARD
    kids: bool = False
    hands: Hands | None = None
    cards: Deck | None = None  # None is the built-in deck that the rules pick
    first: str | None = None  # The name of who starts; None leaves it to the game.


def with_cards(plan: Plan, deck: Deck) -> Plan:
    """A short deck shortens the game. Raises SetupError for an impossible mix."""
    if deck.numbered:
        return replace(plan, rules=replace(plan.rules, animals=False), cards=None)
    rules = replace(plan.rules, ranks=min(plan.rules.ranks, len(deck.cards)))
    return replace(plan, rules=rules, cards=deck)


def chosen_rules(plan: Plan) -> Rules:
    """The rules, less a number of ranks that was only the deck's limit."""
    if plan.cards and plan.rules.ranks == len(plan.cards.cards):
        return replace(plan.rules, ranks=max(plan.rules.ranks, usual_rules(plan.kids).ranks))
    return plan.rules
