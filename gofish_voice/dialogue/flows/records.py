"""Games from before: the unfinished ones, and who won the rest. Storage is handed in."""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from typing import Protocol

from ...settings import Result, Sitting
from ..floor import Floor
from ..intents import Command
from ..wording import amount, counted

_RUN_LENGTH = 3


class Archive(Protocol):
    def unfinished(self) -> Sitting | None:
        """The latest unfinished game that nobody is playing now."""

    def results(self) -> Sequence[Result]:
        """Every finished game, oldest first."""


class Records:
    def __init__(self, floor: Floor, archive: Archive | None) -> None:
        self._floor = floor
        self._archive = archive

    @cached_property
    def _results(self) -> list[Result]:
        return list(self._archive.results()) if self._archive else []

    def unfinished(self) -> Sitting | None:
        return self._archive.unfinished() if self._archive else None

    def add(self, result: Result) -> None:
        self._results.append(result)

    def run_of_results(self) -> tuple[int, int]:
        """Which way the level might move (1, -1 or 0), and the run of games that suggests it."""
        latest = self._results[-1]
        same_table = [result for result in self._results if result.players == latest.players]
        outcome = _outcome(latest)
        run = len(list(takewhile(lambda r: _outcome(r) == outcome, reversed(same_table))))
        has_people = any(not player.is_computer for player in latest.players)
        return (outcome if has_people and run % _RUN_LENGTH == 0 else 0), run

    def report(self, intent: Command, seat: int | None, to: int | None) -> None:
        floor = self._floor
        seat = seat if intent.target is None else intent.target
        players = floor.settings.players if seat is None else [floor.players[seat]]
        names = [name for p in players if seat is not None or not p.level for name in p.members]
        if not names:
            floor.say("report.no_records", to)
        for name in names:
            games = [
                (at in result.winners, result.books[at])
                for result in self._results
                for at, player in enumerate(result.players)
                if name.casefold() in map(str.casefold, player.members)
            ]
            wins = sum(won for won, _ in games)
            floor.say(
                "report.record" if games else "report.no_record",
                to,
                name=name,
                wins=amount(wins),
                games=counted(len(games), "game"),
                books=counted(sum(books for _, books in games), "book"),
            )


def _outcome(result: Result) -> int:
    """1 if only people won, -1 if only computers did, and 0 for a tie between them."""
    computers = {result.players[seat].is_computer for seat in result.winners}
    return (False in computers) - (True in computers)
