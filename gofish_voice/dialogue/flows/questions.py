"""Answers to questions about the game on the table. None of them changes the game."""

from collections.abc import Callable
from dataclasses import replace

from ..intents import Command, Verb
from ..narration import hands, reports
from ..step import Step
from ..waiting import HalfAsk, Turn

_RECENT_ASKS = 3

Reply = Callable[[Step, Command], None]


def needs_game(reply: Reply) -> Reply:
    def checked(step: Step, asked: Command) -> None:
        if step.state.game:
            reply(step, asked)
        else:
            step.say("turn.no_game", step.device)
            step.prompt()

    return checked


@needs_game
def hand(step: Step, asked: Command) -> None:
    if not _may_look(step):
        return
    seating, to = step.state.seating, step.device
    owner = step.seat if asked.target is None else asked.target
    if owner is None:
        step.say("hand.nobody", to)
    elif owner != step.seat and (seating.secret or owner not in seating.humans or to is not None):
        step.say("hand.secret", to, name=step.narrator.name(owner))
        counts(step, asked)
    else:
        hands.read_hand(step.narrator, step.view(owner), asked.rank)


@needs_game
def hint(step: Step, asked: Command) -> None:
    if not _may_look(step):
        return
    if step.seat is not None and step.table.hand_sizes[step.seat]:
        hands.give_hint(step.narrator, step.view(step.seat))
    else:
        turn(step, asked)


@needs_game
def books(step: Step, asked: Command) -> None:
    reports.tell_books(step.narrator, step.table, asked.target, step.device)
    reports.tell_match_points(step.narrator, "end.match", step.state.match.scores, step.device)


@needs_game
def counts(step: Step, asked: Command) -> None:
    reports.tell_counts(step.narrator, step.table, asked.target, step.device)


@needs_game
def turn(step: Step, _: Command) -> None:
    reports.tell_turn(step.narrator, step.table, step.device)


@needs_game
def players(step: Step, _: Command) -> None:
    lineup = step.narrator.lineup(step.state.match.players, levels=True)
    step.say("report.players", step.device, players=lineup)


@needs_game
def undo(step: Step, _: Command) -> None:
    step.say("report.undo", step.device)


@needs_game
def history(step: Step, asked: Command) -> None:
    everything = reports.exchanges(step.table)
    matching = [
        (event, rest)
        for event, rest in everything
        if asked.target in (None, event.seat) and asked.rank in (None, event.ask.rank)
    ]
    if not matching:
        step.say("history.no_match" if everything else "history.empty", step.device)
    shown = _RECENT_ASKS
    if matching == everything:
        # At a big table, go back as far as the speaker's own last ask.
        own = [at for at, (event, _) in enumerate(everything) if event.seat == step.seat]
        shown = max(shown, len(everything) - own[-1]) if own else shown
    for exchange in matching[-shown:]:
        reports.recall(step.narrator, exchange, step.device)


@needs_game
def step_through_history(step: Step, asked: Command) -> None:
    everything, places, to = reports.exchanges(step.table), step.state.history_places, step.device
    place = places.get(to, len(everything)) + (-1 if asked.verb == Verb.EARLIER else 1)
    if not everything:
        step.say("history.empty", to)
    elif 0 <= place < len(everything):
        step.state = replace(step.state, history_places={**places, to: place})
        reports.recall(step.narrator, everything[place], to)
    else:
        step.say("history.first" if place < 0 else "history.last", to)


def give_help(step: Step) -> None:
    wait = step.state.pending(step.sender)
    if not wait.is_for(step.seat):
        step.say("help.waiting", step.device)
    elif isinstance(wait, Turn | HalfAsk):
        hands.give_example(step.narrator, step.view(wait.seat), "help.ask")
    else:
        step.say(f"help.{wait.expecting}", step.device)
        step.prompt(wait)


def _may_look(step: Step) -> bool:
    """Whether there is a hand that the speaker may hear of now. If not, they are told why."""
    if step.table.is_over:
        step.say("turn.over", step.device)
    elif step.seat is not None and step.viewing != step.seat:
        step.say("turn.covered", name=step.narrator.name(step.seat))
    else:
        return True
    return False
