"""Computers playing each other in bulk.

It drives rounds directly with one generator. Match seeds a new generator for every move so that
saves resume, which a simulation has no use for and would be slowed by.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from .cards import shuffled_deck
from .computers import Computer
from .errors import SetupError
from .game import Game
from .match import find_winners, round_points
from .players import Player, check_level
from .rules import MAX_SEATS, MIN_SEATS, STANDARD, Rules

MAX_GAMES = 1_000_000


@dataclass(frozen=True, slots=True)
class Results:
    """`wins` follows the order of `levels`. A game is a whole match, however many rounds."""

    levels: tuple[str, ...]
    games: int
    wins: tuple[float, ...]
    mean_asks: float
    max_asks: int

    @property
    def win_rates(self) -> tuple[float, ...]:
        return tuple(wins / self.games for wins in self.wins)

    @property
    def margins(self) -> tuple[float, ...]:
        """Half of each win rate's 95% interval (Agresti-Coull, which holds up near 0 and 1)."""
        games = self.games + 4
        rates = ((wins + 2) / games for wins in self.wins)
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
    wins = [0.0] * len(levels)
    total_asks = max_asks = 0
    for number in range(games):
        winners, asks = _play_match(levels, rules, number - 1, rng)
        for seat in winners:
            wins[seat] += 1 / len(winners)
        total_asks += asks
        max_asks = max(max_asks, asks)
    return Results(tuple(levels), games, tuple(wins), total_asks / games, max_asks)


def _play_match(
    levels: Sequence[str], rules: Rules, dealer: int, rng: random.Random
) -> tuple[tuple[int, ...], int]:
    totals = head_starts = rules.head_starts([Player(level) for level in levels])
    asks = 0
    while True:
        game = Game(len(levels), shuffled_deck(rules.ranks, rng), rules, dealer)
        computers = [Computer(level) for level in levels]
        while (seat := game.turn) is not None:
            game.play(computers[seat].choose(game.view(seat), rng))
        asks += len(game.asks)
        totals = tuple(round_points(game, totals))
        if winners := find_winners(rules, round_points(game, head_starts), totals):
            return winners, asks
        dealer += 1
