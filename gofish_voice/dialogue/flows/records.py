"""Who won the games from before."""

from itertools import takewhile

from ...saved import Result, record_of
from ..intents import Command
from ..narration.narrator import phrase
from ..narration.words import Count
from ..step import Step

_RUN_LENGTH = 3


def add_result(step: Step) -> tuple[int, int]:
    """Which way the level might now move (1, -1 or 0), and the run of games that suggests it."""
    assert step.state.game is not None
    latest = step.state.game.result
    step.update(results=(*results(step), latest))
    same_table = [
        each for each in results(step) if each.players == latest.players and not each.absent
    ]
    outcome = _outcome(latest)
    run = len(list(takewhile(lambda r: _outcome(r) == outcome, reversed(same_table))))
    return (outcome if step.state.seating.humans and run and run % _RUN_LENGTH == 0 else 0), run


def report(step: Step, asked: Command) -> None:
    state = step.state
    seat = step.seat if asked.target is None else asked.target
    players = state.settings.players if seat is None else [state.match.players[seat]]
    names = [name for p in players if seat is not None or not p.level for name in p.members]
    if not names:
        step.say("report.no_records", step.device)
    for name in names:
        record = record_of(name, results(step), asked.level)
        key = "report.record" if record.games else "report.no_record"
        step.reply.say(
            f"{key}_against" if asked.level else key,
            name=name,
            level=phrase(f"levels.{asked.level}"),
            wins=record.wins,
            games=Count(record.games, "game"),
            books=Count(record.books, "book"),
        )
        if helped := record.wins_with_take_backs:
            clean = record.wins - helped
            step.reply.say("report.record_take_backs", helped=Count(helped, "game"), clean=clean)


def results(step: Step) -> tuple[Result, ...]:
    if step.state.results is None:
        stored = tuple(step.archive.results()) if step.archive else ()
        step.update(results=stored)
    return step.state.results or ()


def _outcome(result: Result) -> int:
    """1 if only people won, -1 if only computers did, and 0 for a tie between them."""
    computers = {result.players[seat].is_computer for seat in result.winners}
    return (False in computers) - (True in computers)
