"""Builds and changes the plan for a game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...engine import LEVELS, MAX_SEATS, MIN_SEATS, Player, SetupError
from ...language import Deck, Language, Message, built_in_decks
from ...plan import Plan, chosen_rules, first_seat, fitted, usual_rules, with_cards, with_rules
from ..narration.rules import describe_changes
from ..step import Step
from ..understanding import check_names


def check_plan(plan: Plan, language: Language) -> None:
    fitted(plan).rules.cards_dealt(len(plan.players))
    check_names(plan.players, language)


def adopt(step: Step, plan: Plan) -> None:
    """Make it the plan for the next game, and remember it in the settings."""
    settings = step.state.settings
    players = plan.players or settings.players
    settings = replace(
        settings,
        players=players,
        rules=chosen_rules(plan),
        kids=plan.kids,
        hands=plan.hands,
        cards=plan.cards.name if plan.cards else None,
    )
    step.update(plan=plan, settings=settings)


def changed(step: Step, plan: Plan, changes: Mapping[str, Any]) -> Plan:
    """The plan after a spoken change. Raises SetupError if that cannot be played."""
    language = step.state.language
    cards = None if {"animals", "standard"} & {*changes} else plan.cards
    if "cards" in changes and not (cards := deck_named(step, changes["cards"])):
        raise SetupError("wording.decks.unknown")
    if "kids" in changes or "standard" in changes:
        kids = changes.get("kids", False)
        plan = replace(plan, kids=kids, rules=usual_rules(kids))
        changes = {"level": "easy", **changes} if kids else changes
    players = plan.players
    if level := changes.get("level"):
        players = tuple(replace(p, level=level) if p.level else p for p in players)
    if changes.get("hands") == "team":
        players = _as_one_team(players, usual_level(plan), language)
    if changes.get("add"):
        if len(players) == MAX_SEATS:
            raise SetupError("wording.setup.full_table")
        level = usual_level(replace(plan, players=players))
        players = with_computers(players, [(None, level)], level, language)
    hands = changes["hands"] if changes.get("hands") in ("open", "private") else plan.hands
    rules = with_rules(chosen_rules(plan), changes, plan.kids)
    plan = replace(plan, players=players, rules=rules, hands=hands, cards=None)
    plan = replace(plan, first=changes.get("first", plan.first))
    plan = with_cards(plan, cards) if cards else plan
    if players:
        check_plan(plan, language)
    else:
        plan.rules.cards_dealt(MIN_SEATS)
    return plan


def deck_named(step: Step, name: str) -> Deck | None:
    own = {deck.name: deck for deck in step.archive.own_decks()} if step.archive else {}
    return own.get(name) or built_in_decks(step.state.language).get(name)


def describe(step: Step, changes: Mapping[str, Any]) -> list[Message]:
    """A deck is called by its title, and not by its name."""
    if "cards" in changes and (deck := deck_named(step, changes["cards"])):
        changes = {**changes, "cards": deck}
    return describe_changes(changes)


def as_dealt(plan: Plan, own_devices: bool) -> Plan:
    """Settle what was left to the game. Children who play each other take turns."""
    plan = fitted(plan)
    rules, people = plan.rules, sum(not player.is_computer for player in plan.players)
    if rules.go_again is None and plan.kids and people > 1 and (rules.pairs or not rules.exact):
        rules = replace(rules, go_again=False)
    if not any(rules.head_starts(plan.players)):
        rules = replace(rules, head_start=None)
    hands = plan.hands or ("open" if plan.kids and not own_devices else "private")
    first = plan.players[first_seat(plan)].members[0] if plan.players else None
    return replace(plan, rules=rules, hands=hands, first=first)


def usual_level(plan: Plan) -> str:
    """That of the computers at the table, if there are any."""
    levels = (player.level for player in plan.players if player.level)
    return next(levels, "easy" if plan.kids else "medium")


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
