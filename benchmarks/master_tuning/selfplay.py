"""Games for master to learn from. It sits in seat 0 and samples its asks from its scores.

Opponents are a mixture, so that it does not merely learn to exploit one level.
"""

from typing import NamedTuple

import numpy as np
from batch import NOBODY, Batch, simple_asks
from inputs import describe_asks, describe_ranks

# Name: (share of the games not kept for expert, chance of remembering, chance of being greedy).
OPPONENTS = {
    "easy": (9 / 46, 0, 1),
    "medium": (14 / 46, 0, 0),
    "hard": (14 / 46, 1, 0),
    "expert": (0, 1, 1),
    "forgetful": (4 / 46, 0.7, 0.5),
    "master": (5 / 46, 0.9, 0.5),  # these chances only tell the critic who it is
}
EXPERT, MASTER = map(list(OPPONENTS).index, ("expert", "master"))


class Choices(NamedTuple):
    """Some goes, and the legal asks of each, one go after another."""

    counts: np.ndarray  # by go: how many asks it had
    picks: np.ndarray  # by go: which of them was made
    features: np.ndarray  # by ask
    ranks: np.ndarray  # by ask
    outcomes: np.ndarray  # by ask


class Decision(NamedTuple):
    """One go by seat 0 in each of `games`."""

    games: np.ndarray
    choices: Choices
    is_open: np.ndarray  # [game, rank]: not yet booked
    rank_states: np.ndarray  # the critic's inputs for each open rank


def starts_of(rows):
    return np.flatnonzero(np.diff(rows, prepend=-1))


def play_sampled(batch, games, actor, rng):
    (rows, target, rank), features = describe_asks(batch, games)
    scores, starts = actor(features)[0] + rng.gumbel(size=len(rows)), starts_of(rows)
    best = np.flatnonzero(scores == np.maximum.reduceat(scores, starts)[rows])
    chosen = best[starts_of(rows[best])]
    outcomes = batch.outcomes(games[rows], target, rank)
    batch.play(games, target[chosen], rank[chosen])
    return Choices(np.bincount(rows), chosen - starts, features, rank, outcomes)


def play_games(size, seats, expert_share, actor, rng):
    """Seat 0's steps, and who won each rank of each game."""
    batch = Batch(size, seats, rng)
    shares, recalls, greeds = np.array(list(OPPONENTS.values())).T
    shares *= 1 - expert_share
    shares[EXPERT] = expert_share
    kinds = rng.choice(len(OPPONENTS), size, p=shares)
    recall, greed = recalls[kinds], greeds[kinds]
    steps = []
    while (batch.turn != NOBODY).any():
        if len(games := np.flatnonzero((batch.turn > 0) & (kinds == MASTER))):
            play_sampled(batch, games, actor, rng)
        if len(games := np.flatnonzero((batch.turn > 0) & (kinds != MASTER))):
            moods = rng.random((2, len(games))) < (recall[games], greed[games])
            batch.play(games, *simple_asks(batch, games, *moods, rng))
        if len(games := np.flatnonzero(batch.turn == 0)):
            is_open = batch.owner[games] == NOBODY
            states = describe_ranks(batch, games, recall, greed)[is_open]
            steps.append(Decision(games, play_sampled(batch, games, actor, rng), is_open, states))
    return steps, batch.owner
