"""Who stays for another game. One person's "no" means only that they sit it out."""

from collections.abc import Sequence
from dataclasses import replace

from ...engine import MIN_SEATS, Player
from ..state import State
from ..step import Step
from ..waiting import Rematch, Resting, RollCall
from . import ending, lobby, plans


def accept(step: Step, wait: Rematch) -> None:
    people = _voters(step)
    if isinstance(wait, RollCall) and step.device is None:
        vote(step, [wait.name], stays=True)
    elif step.device is None or (len(wait.staying) > 1 and set(_own(step)) <= set(wait.staying)):
        # The host speaks for everyone. So does a second yes from a phone, once two want to play.
        vote(step, [name for name in people if name not in wait.going], stays=True)
    else:
        vote(step, _own(step), stays=True)


def decline(step: Step, wait: Rematch) -> None:
    if step.device is not None:
        vote(step, _own(step), stays=False)
    elif isinstance(wait, RollCall):
        vote(step, [wait.name], stays=False)
    elif len(people := _voters(step)) > 1 and not isinstance(wait, Resting):
        _call(step, next(n for n in people if n not in (*wait.staying, *wait.going)), wait)
    else:
        _stop(step)


def vote(step: Step, names: Sequence[str], stays: bool) -> None:
    if not isinstance(step.state.waiting, Rematch):
        step.wait_for(Rematch(step.narrator.line("setup.rematch")), aloud=False)
    wait = step.state.waiting
    assert isinstance(wait, Rematch)
    staying = [name for name in wait.staying if name not in names] + list(names) * stays
    going = [name for name in wait.going if name not in names] + list(names) * (not stays)
    wait = replace(wait, staying=tuple(staying), going=tuple(going))
    undecided = [name for name in _voters(step) if name not in (*staying, *going)]
    if not undecided:
        _deal_without(step, going) if staying or not going else _stop(step)
    elif isinstance(wait, RollCall):
        _call(step, undecided[0], wait)
    else:
        narrator = step.narrator
        key = "rematch.stays" if stays else "rematch.sits_out"
        step.say(key, name=narrator.group(names))
        prompt = narrator.line("rematch.others", names=narrator.group(undecided))
        # The question keeps its id, so that the others' taps still count.
        step.state = replace(step.state, waiting=replace(wait, prompt=prompt))
        step.prompt_everyone()


def add_player(step: Step, name: str) -> None:
    """Asking to be dealt in is a yes to the next game. Their stand-in, if any, makes way."""
    state = step.state
    if name not in next_players(state):
        stand_ins = [seat.stand_in for seat in state.match.seats if name in seat.absent]
        players = (*(each for each in state.plan.players if each not in stand_ins), Player(name))
        plan = replace(state.plan, players=players)
        plans.check_plan(plan, state.language)
        step.state = replace(state, plan=plan)
    vote(step, [name], stays=True)


def next_players(state: State) -> list[str]:
    return plans.names_of(player for player in state.plan.players if not player.is_computer)


def _voters(step: Step) -> list[str]:
    """A phone without a seat cannot answer, as after a lesson, so its player is simply kept in."""
    state = step.state
    return [n for n in next_players(state) if n in state.seating.people or not state.own_devices]


def _own(step: Step) -> Sequence[str]:
    return () if step.device is None else step.state.seating.seats[step.device].present


def _call(step: Step, name: str, wait: Rematch) -> None:
    prompt = step.narrator.line("rematch.roll_call", name=name)
    step.wait_for(RollCall(prompt, wait.staying, wait.going, name))


def _stop(step: Step) -> None:
    if step.state.equipment.serving or step.device is not None:
        step.wait_for(Resting(step.narrator.line("rematch.resting")))
    else:
        ending.close(step)


def _deal_without(step: Step, going: Sequence[str]) -> None:
    state, plan = step.state, step.state.plan
    teams = (([n for n in each.members if n not in going], each.level) for each in plan.players)
    players = tuple(Player("+".join(names), level) for names, level in teams if names)
    if 0 < len(players) < MIN_SEATS:
        level = state.level or plans.usual_level(plan)
        players = plans.with_computers(players, [(None, None)], level, state.language)
    step.state = replace(state, plan=replace(plan, players=players))
    lobby.deal(step)
