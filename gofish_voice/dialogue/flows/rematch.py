"""Who stays for another game. One person's "no" means only that they sit it out."""

from collections.abc import Sequence
from dataclasses import replace

from ...engine import MIN_SEATS, Player
from ..state import State
from ..step import Step
from ..waiting import Rematch, Resting, RollCall
from . import ending, lobby, plans


def accept(step: Step, wait: Rematch) -> None:
    staying = {name for name, stays in wait.answers.items() if stays}
    if isinstance(wait, RollCall) and step.device is None:
        vote(step, _undecided(step, wait)[:1], stays=True)
    elif step.device is None or (len(staying) > 1 and staying.issuperset(_own(step))):
        # The host speaks for everyone. So does a second yes from a phone, once two want to play.
        vote(step, _undecided(step, wait), stays=True)
    else:
        vote(step, _own(step), stays=True)


def decline(step: Step, wait: Rematch) -> None:
    if step.device is not None:
        vote(step, _own(step), stays=False)
    elif isinstance(wait, RollCall):
        vote(step, _undecided(step, wait)[:1], stays=False)
    elif len(_voters(step)) > 1 and not isinstance(wait, Resting):
        _call_next(step, wait)
    else:
        _stop(step)


def vote(step: Step, names: Sequence[str], stays: bool) -> None:
    if not isinstance(step.state.waiting, Rematch):
        step.wait_for(Rematch(step.narrator.line("setup.rematch")), aloud=False)
    wait, narrator = step.state.waiting, step.narrator
    assert isinstance(wait, Rematch)
    wait = replace(wait, answers={**wait.answers, **dict.fromkeys(names, stays)})
    if not (undecided := _undecided(step, wait)):
        going = [name for name, is_staying in wait.answers.items() if not is_staying]
        _stop(step) if going and not any(wait.answers.values()) else _deal_without(step, going)
    elif isinstance(wait, RollCall):
        _call_next(step, wait)
    else:
        step.say("rematch.stays" if stays else "rematch.sits_out", name=[*names])
        prompt = narrator.line("rematch.others", names=undecided)
        # The question keeps its id, so that the others' taps still count.
        step.update(waiting=replace(wait, prompt=prompt))
        step.prompt_everyone()


def add_player(step: Step, name: str) -> None:
    """Asking to be dealt in is a yes to the next game. Their stand-in, if any, makes way."""
    state = step.state
    if name not in next_players(state):
        stand_ins = [seat.stand_in for seat in state.match.seats if name in seat.absent]
        players = (*(each for each in state.plan.players if each not in stand_ins), Player(name))
        plan = replace(state.plan, players=players)
        plans.check_plan(plan, state.language)
        step.update(plan=plan)
    vote(step, [name], stays=True)


def next_players(state: State) -> list[str]:
    return plans.names_of(player for player in state.plan.players if not player.is_computer)


def _voters(step: Step) -> list[str]:
    """A phone without a seat cannot answer, as after a lesson, so its player is simply kept in."""
    state = step.state
    return [n for n in next_players(state) if n in state.seating.people or not state.own_devices]


def _own(step: Step) -> Sequence[str]:
    return () if step.device is None else step.state.seating.seats[step.device].present


def _undecided(step: Step, wait: Rematch) -> list[str]:
    return [name for name in _voters(step) if name not in wait.answers]


def _call_next(step: Step, wait: Rematch) -> None:
    prompt = step.narrator.line("rematch.roll_call", name=_undecided(step, wait)[0])
    step.wait_for(RollCall(prompt, wait.answers))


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
    step.update(plan=replace(plan, players=players))
    lobby.deal(step)
