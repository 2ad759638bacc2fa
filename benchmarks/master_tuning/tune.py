"""Fit master's two networks and rewrite its weights file.

    python benchmarks/master_tuning/tune.py

The deals come from NumPy's generator, which the game never uses, so every seed of the game is new.
"""

import argparse
import json
from pathlib import Path

import numpy as np
from learning import teach_actor, teach_critic
from network import Network
from selfplay import play_games

from gofish_voice.engine.computers.master import WEIGHTS

# Name: (the table sizes that it learns at in turn, its stages as (batches, expert's share)).
NETWORKS = {
    "two_seats": ((2,), [(372, 0.54), (96, 0.9)]),
    "more_seats": ((4, 4, 3, 4, 4, 6), [(228, 0.54)]),
}
ACTOR_UNITS, CRITIC_UNITS = 20, 40
BATCH_SIZE = 2048
LEARNING_RATE = 0.005
EXPLORATION = 0.015
CRITIC_WARM_UP = 6
REPORT_EVERY = 24


def score_alike(features):
    return np.zeros(len(features)), None


def tune(table_sizes, batches, expert_share, rng, start=None):
    """A fitted network. `start` is a table from the weights file to carry on from."""
    sample, _ = play_games(256, table_sizes[0], expert_share, score_alike, rng)
    actor = Network(np.concatenate([step.choices.features for step in sample]), ACTOR_UNITS, rng)
    critic = Network(np.concatenate([step.rank_states for step in sample]), CRITIC_UNITS, rng)
    if start:
        actor.load(np.float32(start))
    books = []
    for number in range(batches):
        seats, left = table_sizes[number % len(table_sizes)], 1 - number / batches
        steps, owner = play_games(BATCH_SIZE, seats, expert_share, actor, rng)
        surprises = teach_critic(steps, owner, critic, LEARNING_RATE * left)
        if not start or number >= CRITIC_WARM_UP:
            teach_actor(steps, surprises, actor, LEARNING_RATE * left, EXPLORATION * left)
        books.append((owner == 0).sum(1).mean())
        if len(books) % REPORT_EVERY == 0:
            print(f"{len(books)} of {batches}: {np.mean(books[-REPORT_EVERY:]):.2f} books a game")
    return actor


def format_network(actor):
    units = np.column_stack([actor.outputs, actor.biases, actor.weights.T])
    return units.astype(float).round(3).tolist()


def main():
    parser = argparse.ArgumentParser(description="Fit master's networks.")
    parser.add_argument("--effort", type=float, default=1, help="multiplies the number of games")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    tables = {}
    for name, (sizes, stages) in NETWORKS.items():
        for seed, (batches, expert_share) in enumerate(stages, args.seed):
            rng = np.random.default_rng(seed)
            actor = tune(sizes, round(args.effort * batches), expert_share, rng, tables.get(name))
            tables[name] = format_network(actor)
    text = json.dumps(tables).replace("], ", "],\n")
    args.output.write_text(text + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
