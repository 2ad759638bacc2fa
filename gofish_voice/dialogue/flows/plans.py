"""Builds and changes the plan for a game, and puts a plan's options into words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from ...engine import LEVELS, MAX_SEATS, STANDARD, Player, Rules, SetupError
from ...language import Language
from ...settings import Plan
from ..language import ENGLISH, load, spell_number
from ..understanding import check_names
from ..wording import entry, listed, phrase

# With pairs of five animals, a hand can never pass five cards, and is mostly two or three.
KIDS_RULES = Rules(pairs=True, ranks=5, animals=True, hand_size=3)
_RULE_NAMES = tuple(field.name for field in fields(Rules))


def check_plan(plan: Plan, language: Language) -> None:
    plan.rules.cards_dealt(len(plan.players))
    check_names(plan.players, language)


def with_rules(rules: Rules, changes: Mapping[str, Any], kids: bool) -> Rules:
    """Raises SetupError for an impossible mix."""
    if kids and changes.get("authors"):
        # The small hand was the kids' game's choice and not the player's, so it gives way.
        changes = {"hand_size": None, **changes}
    return replace(rules, **{name: changes[name] for name in _RULE_NAMES if name in changes})


def changed(plan: Plan, changes: Mapping[str, Any]) -> Plan:
    """The plan after a spoken change. Raises SetupError if that cannot be played."""
    if "kids" in changes or "standard" in changes:
        kids = changes.get("kids", False)
        plan = replace(plan, kids=kids, rules=KIDS_RULES if kids else STANDARD)
        changes = {"level": "easy", **changes} if kids else changes
    players = plan.players
    if level := changes.get("level"):
        players = tuple(replace(p, level=level) if p.level else p for p in players)
    if changes.get("hands") == "team":
        players = _as_one_team(players, default_level(plan))
    if changes.get("add"):
        if len(players) == MAX_SEATS:
            raise SetupError(entry("setup.full_table"))
        level = next((p.level for p in players if p.level), default_level(plan))
        players = with_computers(players, [(None, level)], level)
    hands = changes["hands"] if changes.get("hands") in ("open", "private") else plan.hands
    plan = Plan(players, with_rules(plan.rules, changes, plan.kids), plan.kids, hands)
    if players:
        check_plan(plan, ENGLISH)
    return plan


def default_level(plan: Plan) -> str:
    return "easy" if plan.kids else "medium"


def shifted_level(players: Sequence[Player], step: int) -> str:
    """The level next to the strongest computer's. Raises SetupError if there is none."""
    levels = [LEVELS.index(player.level) for player in players if player.level]
    if not levels:
        raise SetupError(entry("setup.no_computer"))
    if not 0 <= max(levels) + step < len(LEVELS):
        raise SetupError(entry("setup.top_level" if step > 0 else "setup.bottom_level"))
    return LEVELS[max(levels) + step]


def free_character(taken: Iterable[str]) -> str:
    used = {name.casefold() for name in taken}
    names = [str(character["name"]) for character in load("wording")["characters"]]
    return next((name for name in names if name.casefold() not in used), names[0])


def names_of(players: Iterable[Player]) -> list[str]:
    return [name for player in players for name in player.members]


def with_computers(
    players: Sequence[Player], computers: Sequence[tuple[str | None, str | None]], level: str
) -> tuple[Player, ...]:
    seated = list(players)
    for name, own_level in computers:
        taken = [*names_of(seated), *(named for named, _ in computers if named)]
        seated.append(Player(name or free_character(taken), own_level or level))
    return tuple(seated)


def _as_one_team(players: Sequence[Player], level: str) -> tuple[Player, ...]:
    people = names_of(player for player in players if not player.is_computer)
    if not people:
        return tuple(players)
    computers = [(player.name, player.level) for player in players if player.is_computer]
    return with_computers([Player("+".join(people))], computers or [(None, None)], level)


def describe_changes(changes: Mapping[str, Any]) -> str:
    options = load("wording")["options"]
    described = []
    for name, value in changes.items():
        key = f"{name}_{str(value).lower()}"
        shown = spell_number(value) if type(value) is int else value
        described.append(phrase(f"options.{key if key in options else name}", value=shown))
    return listed(described)


def describe_options(rules: Rules) -> str:
    """How these rules differ from the standard game; empty if they do not."""
    values = {name: getattr(rules, name) for name in _RULE_NAMES}
    return describe_changes({n: v for n, v in values.items() if v != getattr(STANDARD, n)})
