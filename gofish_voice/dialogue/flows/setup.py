"""The questions before a deal: who, against whom and, for several people, how they hold cards."""

from dataclasses import replace

from ...engine import MAX_SEATS, Player, SetupError, format_players, parse_players
from ...settings import Plan
from ..intents import Lineup, RuleChange
from ..step import Step
from ..understanding import check_names
from ..waiting import Guess, HandStyle, Opponents, Wait
from . import lobby, plans
from .pausing import runs_out_of_tries


def take_lineup(step: Step, wait: Wait, lineup: Lineup) -> None:
    if not lineup.sure:
        step.say("pause.again")
        return
    try:
        if lineup.seats:
            _seat_as_written(step, lineup.seats)
        else:
            _seat(step, wait.people if isinstance(wait, Opponents) else (), lineup)
    except SetupError as error:
        step.narrator.refuse(error)
        step.prompt()


def same_players(step: Step, wait: Wait) -> None:
    state = step.state
    step.state = replace(
        state, plan=replace(state.plan, hands=state.plan.hands or state.settings.hands)
    )
    take_lineup(step, wait, Lineup(seats=format_players(state.settings.players)))


def one_computer(step: Step, wait: Opponents) -> None:
    take_lineup(step, wait, Lineup(computers=((None, None),)))


def no_computer(step: Step, wait: Opponents) -> None:
    take_lineup(step, wait, Lineup(computers=()))


def choose_hands(step: Step, _: HandStyle, choice: RuleChange) -> None:
    _ask_hands(step, plans.changed(step.state.plan, dict(choice.changes), step.state.language))


def retry_who(step: Step, _: Wait, misses: int) -> None:
    if runs_out_of_tries(step, misses):
        offer = step.narrator.line("setup.who_offer", name=step.narrator.phrase("words.nameless"))
        step.ask_aside(Guess(offer, Lineup(("",))))
    else:
        step.say("setup.who_retry")


def retry_opponents(step: Step, wait: Opponents, _: int) -> None:
    name = plans.free_character(plans.names_of(wait.people), step.state.language)
    step.say("setup.against_retry", name=name)


def retry_hands(step: Step, _: HandStyle, misses: int) -> None:
    if runs_out_of_tries(step, misses):
        offer = step.narrator.line("setup.hands_offer")
        step.ask_aside(Guess(offer, RuleChange((("hands", "open"),))))
    else:
        step.say("setup.hands_retry")


def _seat_as_written(step: Step, seats: str) -> None:
    state = step.state
    plan = replace(state.plan, players=parse_players(seats))
    _ask_hands(step, plans.changed(plan, {"level": state.level}, state.language))


def _seat(step: Step, people: tuple[Player, ...], lineup: Lineup) -> None:
    state, language = step.state, step.state.language
    if lineup.people:
        people = _checked(step, lineup.people)
        step.say("setup.hello", people=language.listed(plans.names_of(people)))
    if lineup.computers is None and len(people) < MAX_SEATS:
        name = plans.free_character(plans.names_of(people), language)
        key = "setup.against_one" if len(people) == 1 else "setup.against_many"
        step.wait_for(Opponents(step.narrator.line(key, name=name), people))
        return
    level = state.level or plans.default_level(state.plan)
    players = plans.with_computers(people, lineup.computers or (), level, language)
    if len(players) == 1:
        step.say("setup.needs_opponent")
        return
    plan = replace(state.plan, players=players)
    plans.check_plan(plan, language)
    _ask_hands(step, plan)


def _checked(step: Step, names: tuple[str, ...]) -> tuple[Player, ...]:
    if "" in names and len(names) > 1:
        raise SetupError("wording.names.me")
    people = tuple(Player(name or step.narrator.phrase("words.nameless")) for name in names)
    if len(people) > MAX_SEATS:
        step.state.plan.rules.cards_dealt(len(people))
    check_names(people, step.state.language)
    return people


def _ask_hands(step: Step, plan: Plan) -> None:
    step.state = replace(step.state, plan=plan)
    people = sum(not player.is_computer for player in plan.players)
    if people < 2 or plan.hands or step.state.own_devices:
        lobby.deal(step)
    else:
        step.wait_for(HandStyle(step.narrator.line("setup.hands")))
