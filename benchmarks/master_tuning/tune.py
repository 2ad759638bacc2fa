"""Fit master's two networks and rewrite its weights module.

    python benchmarks/master_tuning/tune.py

The deals come from NumPy's generator, which the game never uses, so every seed of the game is new.
"""

import argparse
import textwrap
from pathlib import Path

import numpy as np
from learning import teach_actor, teach_critic
from network import Network
from selfplay import play_games

from gofish_voice._engine import computers

# Name: (the table sizes that it learns at in turn, its share of the batches).
NETWORKS = {"TWO_SEATS": ((2,), 0.62), "MORE_SEATS": ((4, 4, 3, 4, 4, 6), 0.38)}
ACTOR_UNITS, CRITIC_UNITS = 20, 40
BATCH_SIZE = 2048
LEARNING_RATE = 0.005
EXPLORATION = 0.015
REPORT_EVERY = 24


def tune(table_sizes, batches, rng):
    sample, _ = play_games(256, table_sizes[0], lambda asks: (np.zeros(len(asks)), None), rng)
    actor = Network(np.concatenate([step.choices.features for step in sample]), ACTOR_UNITS, rng)
    critic = Network(np.concatenate([step.rank_states for step in sample]), CRITIC_UNITS, rng)
    books = []
    for number in range(batches):
        seats, left = table_sizes[number % len(table_sizes)], 1 - number / batches
        steps, owner = play_games(BATCH_SIZE, seats, actor, rng)
        surprises = teach_critic(steps, owner, critic, LEARNING_RATE * left)
        teach_actor(steps, surprises, actor, LEARNING_RATE * left, EXPLORATION * left)
        books.append((owner == 0).sum(1).mean())
        if len(books) % REPORT_EVERY == 0:
            print(f"{len(books)} of {batches}: {np.mean(books[-REPORT_EVERY:]):.2f} books a game")
    return actor


def format_network(name, actor):
    units = np.column_stack([actor.outputs, actor.biases, actor.weights.T])
    paragraphs = (textwrap.fill(" ".join(f"{value:.3f}" for value in unit), 100) for unit in units)
    return f'\n{name} = """\n' + "\n\n".join(paragraphs) + '\n"""\n'


def main():
    parser = argparse.ArgumentParser(description="Fit master's networks.")
    parser.add_argument("--batches", type=int, default=600, help=f"of {BATCH_SIZE} games each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--output", type=Path, default=Path(computers.__file__).with_name("weights.py")
    )
    args = parser.parse_args()
    module = (
        '"""Written by benchmarks/master_tuning/tune.py; do not edit.\n\n'
        "A paragraph is one hidden unit: its output weight, its bias, and a weight per feature.\n"
        '"""\n'
    )
    for name, (sizes, share) in NETWORKS.items():
        actor = tune(sizes, round(share * args.batches), np.random.default_rng(args.seed))
        module += format_network(name, actor)
    args.output.write_text(module, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
