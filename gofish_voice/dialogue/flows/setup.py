"""The questions before a deal: who, against whom and, for several people, how they hold cards."""

from dataclasses import replace

from ...engine import MAX_SEATS, Player, SetupError, format_players, parse_players
from ...plan import Plan
from ..intents import Lineup, RuleChange
from ..step import Step
from ..understanding import check_names
from ..waiting import Guess, HandStyle, Opponents, SetupOffer, Wait
from . import lobby, plans
from .pausing import runs_out_of_tries

_OLDEST_FOR_KIDS_GAME = 7


def take_lineup(step: Step, wait: Wait, lineup: Lineup) -> None:
    if not lineup.sure:
        step.say("pause.again")
        return
    try:
        if lineup.seats:
            _seat_as_written(step, lineup.seats)
        else:
            _seat(step, wait.people if isinstance(wait, Opponents | SetupOffer) else (), lineup)
    except SetupError as error:
        step.narrator.quote(error)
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
    _ask_hands(
        step, plans.changed(step.state.plan, dict(choice.changes), step.state.table_language)
    )


def answer_offer(step: Step, wait: SetupOffer, accepted: bool) -> None:
    state, lineup = step.state, wait.lineup
    if accepted:
        plan = plans.changed(state.plan, dict(wait.changes), state.table_language)
        step.state = replace(state, plan=plan)
    # A head start is offered only along with the kids' game.
    goes_on = accepted and "kids" in dict(wait.changes)
    take_lineup(step, wait, lineup if goes_on else replace(lineup, ages=()))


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
    players = parse_players(seats)
    if len(players) == 1 and not players[0].is_computer:
        _seat(step, (), Lineup((players[0].name,)))
        return
    plan = _dealable(step, players)
    _ask_hands(step, plans.changed(plan, {"level": state.level}, state.table_language))


def _seat(step: Step, people: tuple[Player, ...], lineup: Lineup) -> None:
    state, language = step.state, step.state.language
    if lineup.people:
        people = _checked(step, lineup.people)
        step.say("setup.hello", people=step.narrator.listed(plans.names_of(people)))
    if _offers_for_ages(step, people, replace(lineup, people=())):
        return
    if lineup.computers is None and len(people) < MAX_SEATS:
        name = plans.free_character(plans.names_of(people), language)
        key = "setup.against_one" if len(people) == 1 else "setup.against_many"
        step.wait_for(Opponents(step.narrator.line(key, name=name), people))
        return
    level = state.level or plans.usual_level(state.plan)
    players = plans.with_computers(people, lineup.computers or (), level, language)
    if len(players) == 1:
        step.say("setup.needs_opponent")
        return
    plan = _dealable(step, players)
    plans.check_plan(plan, language)
    _ask_hands(step, plan)


def _offers_for_ages(step: Step, people: tuple[Player, ...], lineup: Lineup) -> bool:
    """Offer the kids' game to young children, and then a head start to the youngest."""
    if not lineup.ages:
        return False
    (name, youngest), *older = sorted(lineup.ages, key=lambda child: child[1])
    if youngest > _OLDEST_FOR_KIDS_GAME:
        return False
    change: tuple[str, bool | str]
    if not step.state.plan.kids:
        change = "kids", True
    elif len(people) > 1 and older and older[0][1] > youngest:
        change = "head_start", name
    else:
        return False
    prompt = step.narrator.line(f"setup.offer_{change[0]}", name=name)
    step.wait_for(SetupOffer(prompt, (change,), people, lineup))
    return True


def _dealable(step: Step, players: tuple[Player, ...]) -> Plan:
    """A hand size that was chosen before the players must not keep them from playing."""
    plan = replace(step.state.plan, players=players)
    rules = plan.rules
    if (rules.hand_size or 0) * len(players) > rules.spare(rules.deck_size):
        step.say("setup.smaller_hands")
        return replace(plan, rules=replace(rules, hand_size=None))
    return plan


def _checked(step: Step, names: tuple[str, ...]) -> tuple[Player, ...]:
    if "" in names and len(names) > 1:
        raise SetupError("wording.names.me")
    nameless = step.state.language.text("wording.words.nameless")
    people = tuple(Player(name or nameless) for name in names)
    if len(people) > MAX_SEATS:
        step.state.plan.rules.cards_dealt(len(people))
    check_names(people, step.state.table_language)
    return people


def _ask_hands(step: Step, plan: Plan) -> None:
    step.state = replace(step.state, plan=plan)
    people = sum(not player.is_computer for player in plan.players)
    if people < 2 or plan.hands or step.state.own_devices:
        lobby.deal(step)
    else:
        step.wait_for(HandStyle(step.narrator.line("setup.hands")))
