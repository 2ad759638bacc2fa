"""Computers playing each other in bulk.

It deals and chooses with one generator. `Match.computer_ask` seeds a new one for every move so
that saves resume, which a simulation has no use for and would be slowed by.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from .cards import shuffled_deck
from .computers.computer import Computer
from .errors import SetupError
from .game import Game
from .match import Match
from .players import Player, check_level
from .rules import MAX_SEATS, MIN_SEATS, STANDARD, Rules

MAX_GAMES = 1_000_000


@dataclass(frozen=True, slots=True)
class Results:
    """`win_rates` follow the order of `levels`. A game is a whole match, however many rounds."""

    levels: tuple[str, ...]
    games: int
    win_rates: tuple[float, ...]
    mean_asks: float
    max_asks: int

    @property
    def margins(self) -> tuple[float, ...]:
        """Half of each win rate's 95% interval (Agresti-Coull, which holds up near 0 and 1)."""
        games = self.games + 4
        rates = ((rate * self.games + 2) / games for rate in self.win_rates)
        return tuple(1.96 * (rate * (1 - rate) / games) ** 0.5 for rate in rates)


def simulate(
    levels: Sequence[str], games: int, rules: Rules = STANDARD, seed: int | None = None
) -> Results:
    """Play `games` games, moving the first turn one seat on each time. Tied wins are split."""
    for level in levels:
        check_level(level)
    if not MIN_SEATS <= len(levels) <= MAX_SEATS:
        raise SetupError(
            "engine.simulation.levels", low=MIN_SEATS, high=MAX_SEATS, count=len(levels)
        )
    if not 1 <= games <= MAX_GAMES:
        raise SetupError("engine.simulation.games", games=games, most=MAX_GAMES)
    if rules.head_start and rules.head_start.lower() not in levels:
        raise SetupError("engine.rules.head_start", name=rules.head_start)
    rng = random.Random(seed)
    players = [Player(level, level) for level in levels]
    wins, lengths = [0.0] * len(levels), []
    for number in range(games):
        match = Match(players, rules, number, shuffled_deck(rules.ranks, rng), first_seat=number)
        _play_round(match.game, levels, rng)
        while not (winners := match.winners):
            match.next_round(shuffled_deck(rules.ranks, rng))
            _play_round(match.game, levels, rng)
        for seat in winners:
            wins[seat] += 1 / len(winners)
        lengths.append(sum(len(game.moves) for game in match.rounds))
    rates = tuple(won / games for won in wins)
    return Results(tuple(levels), games, rates, sum(lengths) / games, max(lengths))


def _play_round(game: Game, levels: Sequence[str], rng: random.Random) -> None:
    computers = [Computer(level) for level in levels]
    while (seat := game.turn) is not None:
        ask = computers[seat].choose(game.view(seat), rng)
        game.enact(ask)  # A computer chooses only among legal asks.
