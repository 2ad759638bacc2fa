"""Builds and changes the plan for a game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from ...engine import LEVELS, MAX_SEATS, STANDARD, Player, Rules, SetupError
from ...language import Language
from ...settings import Plan
from ..step import Step
from ..understanding import check_names

# With pairs of five animals, a hand can never pass five cards, and is mostly two or three.
KIDS_RULES = Rules(pairs=True, ranks=5, animals=True, hand_size=3)
_RULE_NAMES = tuple(field.name for field in fields(Rules))


def check_plan(plan: Plan, language: Language) -> None:
    plan.rules.cards_dealt(len(plan.players))
    check_names(plan.players, language)


def adopt(step: Step, plan: Plan) -> None:
    """Make it the plan for the next game, and for the next evening."""
    settings = step.state.settings
    players = plan.players or settings.players
    settings = replace(
        settings, players=players, rules=plan.rules, kids=plan.kids, hands=plan.hands
    )
    step.state = replace(step.state, plan=plan, settings=settings)


def with_rules(rules: Rules, changes: Mapping[str, Any], kids: bool) -> Rules:
    """Raises SetupError for an impossible mix."""
    if kids and changes.get("authors"):
        # The small hand was the kids' game's choice and not the player's, so it gives way.
        changes = {"hand_size": None, **changes}
    return replace(rules, **{name: changes[name] for name in _RULE_NAMES if name in changes})


def changed(plan: Plan, changes: Mapping[str, Any], language: Language) -> Plan:
    """The plan after a spoken change. Raises SetupError if that cannot be played."""
    if "kids" in changes or "standard" in changes:
        kids = changes.get("kids", False)
        plan = replace(plan, kids=kids, rules=KIDS_RULES if kids else STANDARD)
        changes = {"level": "easy", **changes} if kids else changes
    players = plan.players
    if level := changes.get("level"):
        players = tuple(replace(p, level=level) if p.level else p for p in players)
    if changes.get("hands") == "team":
        players = _as_one_team(players, default_level(plan), language)
    if changes.get("add"):
        if len(players) == MAX_SEATS:
            raise SetupError("wording.setup.full_table")
        level = next((p.level for p in players if p.level), default_level(plan))
        players = with_computers(players, [(None, level)], level, language)
    hands = changes["hands"] if changes.get("hands") in ("open", "private") else plan.hands
    plan = Plan(players, with_rules(plan.rules, changes, plan.kids), plan.kids, hands)
    if players:
        check_plan(plan, language)
    return plan


def default_level(plan: Plan) -> str:
    return "easy" if plan.kids else "medium"


def shifted_level(players: Sequence[Player], by: int) -> str:
    """The level next to the strongest computer's. Raises SetupError if there is none."""
    levels = [LEVELS.index(player.level) for player in players if player.level]
    if not levels:
        raise SetupError("wording.setup.no_computer")
    if not 0 <= max(levels) + by < len(LEVELS):
        raise SetupError("wording.setup.top_level" if by > 0 else "wording.setup.bottom_level")
    return LEVELS[max(levels) + by]


def free_character(taken: Iterable[str], language: Language) -> str:
    used = {name.casefold() for name in taken}
    names = [str(character["name"]) for character in language.entry("wording.characters")]
    return next((name for name in names if name.casefold() not in used), names[0])


def names_of(players: Iterable[Player]) -> list[str]:
    return [name for player in players for name in player.members]


def with_computers(
    players: Sequence[Player],
    computers: Sequence[tuple[str | None, str | None]],
    level: str,
    language: Language,
) -> tuple[Player, ...]:
    seated = list(players)
    for name, own_level in computers:
        taken = [*names_of(seated), *(named for named, _ in computers if named)]
        seated.append(Player(name or free_character(taken, language), own_level or level))
    return tuple(seated)


def _as_one_team(players: Sequence[Player], level: str, language: Language) -> tuple[Player, ...]:
    people = names_of(player for player in players if not player.is_computer)
    if not people:
        return tuple(players)
    computers = [(player.name, player.level) for player in players if player.is_computer]
    return with_computers([Player("+".join(people))], computers or [(None, None)], level, language)
