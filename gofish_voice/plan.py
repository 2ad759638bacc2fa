"""What is settled before a deal: the players, the rules, the hands and the deck."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Literal

from .engine import MAX_SEATS, MIN_SEATS, RANKS, STANDARD, Player, Rules
from .language import Deck

Hands = Literal["open", "private"]

# Pairs keep a hand at about three cards.
KIDS_RULES = Rules(pairs=True, ranks=5, fit_deck=True, animals=True, hand_size=3)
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
    if "ranks" in changes:
        changes = {"fit_deck": False, **changes}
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


def fitted(plan: Plan) -> Plan:
    """Size the deck and a child's head start to the table. benchmarks/kids.py measures both."""
    rules, seats = plan.rules, len(plan.players)
    if rules.fit_deck and seats:
        # About eight asks each, unless the deck is too short for that.
        most = len(plan.cards.cards if plan.cards else RANKS)
        rules = replace(rules, ranks=min(2 * seats + 1, most))
    if plan.kids and rules.head_start and rules.head_start_points is None:
        rules = replace(rules, head_start_points=_fitted_head_start(plan))
    return replace(plan, rules=rules)


def _fitted_head_start(plan: Plan) -> int:
    """The more players there are, the more it helps to remember who has what."""
    return max(len(plan.players) // 2, 1)


def first_seat(plan: Plan) -> int:
    """The seat of whoever was named or else, in the kids' game, of the child with a head start."""
    for name in filter(None, (plan.first, plan.rules.head_start if plan.kids else None)):
        for seat, player in enumerate(plan.players):
            if name.casefold() in map(str.casefold, player.members):
                return seat
    return 0


def chosen_rules(plan: Plan) -> Rules:
    """The rules, less the sizes that came only from the table or the deck."""
    if plan.kids and plan.players and plan.rules.head_start_points == _fitted_head_start(plan):
        plan = replace(plan, rules=replace(plan.rules, head_start_points=None))
    if plan.rules.fit_deck:
        return replace(plan.rules, ranks=usual_rules(plan.kids).ranks)
    if plan.cards and plan.rules.ranks == len(plan.cards.cards):
        return replace(plan.rules, ranks=max(plan.rules.ranks, usual_rules(plan.kids).ranks))
    return plan.rules
