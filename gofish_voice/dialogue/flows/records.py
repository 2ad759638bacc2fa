"""Who won the games from before."""

from dataclasses import replace
from itertools import takewhile

from ...settings import Result
from ..intents import Command
from ..step import Step

_RUN_LENGTH = 3


def add_result(step: Step) -> tuple[int, int]:
    """Which way the level might now move (1, -1 or 0), and the run of games that suggests it."""
    assert step.state.game is not None
    latest = step.state.game.result
    results = (*_results(step), latest)
    step.state = replace(step.state, results=results)
    same_table = [result for result in results if result.players == latest.players]
    outcome = _outcome(latest)
    run = len(list(takewhile(lambda r: _outcome(r) == outcome, reversed(same_table))))
    return (outcome if step.state.seating.humans and run % _RUN_LENGTH == 0 else 0), run


def report(step: Step, asked: Command) -> None:
    state, counted = step.state, step.state.language.counted
    seat = step.seat if asked.target is None else asked.target
    players = state.settings.players if seat is None else [state.match.players[seat]]
    names = [name for p in players if seat is not None or not p.level for name in p.members]
    if not names:
        step.say("report.no_records", step.device)
    for name in names:
        games = [
            (at in result.winners, result.books[at])
            for result in _results(step)
            for at, player in enumerate(result.players)
            if name.casefold() in map(str.casefold, player.members)
        ]
        step.say(
            "report.record" if games else "report.no_record",
            step.device,
            name=name,
            wins=step.narrator.amount(sum(won for won, _ in games)),
            games=counted(len(games), "game"),
            books=counted(sum(books for _, books in games), "book"),
        )


def _results(step: Step) -> tuple[Result, ...]:
    results = step.state.results
    if results is None:
        results = tuple(step.archive.results()) if step.archive else ()
        step.state = replace(step.state, results=results)
    return results


def _outcome(result: Result) -> int:
    """1 if only people won, -1 if only computers did, and 0 for a tie between them."""
    computers = {result.players[seat].is_computer for seat in result.winners}
    return (False in computers) - (True in computers)
