"""The tuning script restates the game in NumPy. It must see what master sees in the engine."""

import importlib
import random
from pathlib import Path

import numpy as np
import pytest

from gofish_voice.engine import RANKS, SUITS, Ask, Card, Computer, Game
from gofish_voice.engine.computers.master import describe, network_score
from gofish_voice.engine.computers.odds import Odds
from gofish_voice.engine.computers.tally import Tally

TUNING = Path(__file__).parents[2] / "benchmarks" / "master_tuning"


@pytest.fixture
def load(monkeypatch):
    monkeypatch.syspath_prepend(TUNING)
    return importlib.import_module


def with_suits(ranks):
    suits = {rank: iter(SUITS) for rank in RANKS}
    return [Card(RANKS[index], next(suits[RANKS[index]])) for index in ranks]


@pytest.mark.parametrize("seats", [2, 3, 4, 6])
def test_tuning_games_have_the_engines_turns_and_features(load, seats):
    rng, only = np.random.default_rng(seats), np.array([0])
    for _ in range(3):
        batch = load("batch").Batch(1, seats, rng)
        game, tally = (
            Game(seats, with_suits(batch.deck[0]), dealer=int(batch.first[0]) - 1),
            Tally(),
        )
        while not game.is_over:
            assert batch.turn[0] == game.turn
            view = game.view(game.turn)
            tally.catch_up(view.history)
            (_, targets, ranks), features = load("inputs").describe_asks(batch, only)
            asks = [Ask(int(seat), RANKS[rank]) for seat, rank in zip(targets, ranks, strict=True)]
            assert set(asks) == set(view.legal_asks())
            odds = Odds(view, tally)
            described = [list(describe(ask, odds).values()) for ask in asks]
            np.testing.assert_allclose(features, described, atol=2e-3)
            choice = rng.integers(len(asks))
            batch.play(only, targets[[choice]], ranks[[choice]])
            game.play(asks[choice])
        assert np.bincount(batch.owner[0], minlength=seats).tolist() == list(map(len, game.books))


@pytest.mark.parametrize(
    ("level", "remembers", "greedy"),
    [
        ("easy", False, True),
        ("medium", False, False),
        ("hard", True, False),
        ("expert", True, True),
    ],
)
def test_tuning_opponents_choose_among_the_same_asks_as_the_levels(load, level, remembers, greedy):
    batches, rng, only = load("batch"), np.random.default_rng(0), np.array([0])
    batch, copies = batches.Batch(1, 3, rng), np.zeros(400, int)
    game = Game(3, with_suits(batch.deck[0]), dealer=int(batch.first[0]) - 1)
    computer, chance = Computer(level), random.Random(0)
    while not game.is_over:
        habits = (np.full(len(copies), habit) for habit in (remembers, greedy))
        targets, ranks = batches.simple_asks(batch, copies, *habits, rng)
        asks = [Ask(int(seat), RANKS[rank]) for seat, rank in zip(targets, ranks, strict=True)]
        view = game.view(game.turn)
        assert set(asks) == {computer.choose(view, chance) for _ in copies}
        batch.play(only, targets[:1], ranks[:1])
        game.play(asks[0])


@pytest.mark.slow
def test_a_tuned_network_scores_alike_in_the_engine(load, monkeypatch):
    tune, rng = load("tune"), np.random.default_rng(1)
    monkeypatch.setattr(tune, "BATCH_SIZE", 32)
    actor = tune.tune((2, 4), 2, 0.5, rng)
    table = tune.format_network(actor)
    features = rng.random((5, len(table[0]) - 2), np.float32)
    scores = [network_score(table, row) for row in features.tolist()]
    np.testing.assert_allclose(scores, actor(features)[0], atol=0.02)
    resumed = tune.tune((2,), 1, 0.5, rng, table)
    np.testing.assert_allclose(scores, resumed(features)[0], atol=0.02)
