"""How strong and how fast the computer levels are, as Markdown tables.

    python benchmarks/computers.py                  # a quick look
    python benchmarks/computers.py --games 20000    # the win rates in docs/computers.md
    python benchmarks/computers.py --only speed

Times are CPU times, of one core.
"""

import argparse
import random
import statistics
import time

from gofish_voice.engine import LEVELS, Computer, Game, Rules, shuffled_deck
from gofish_voice.engine.simulation import simulate

SPEED_GAMES = 2000
TIMED_GAMES = 30
TIMED_TABLES = {
    "2 seats": (2, Rules()),
    "6 seats": (6, Rules()),
    "6 seats, `--exact --authors`": (6, Rules(exact=True, authors=True)),
}


def print_table(header, rows):
    print("| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)
    print()


def win_rate(levels, games, seed):
    results = simulate(levels, games, seed=seed)
    return f"{100 * results.win_rates[0]:.1f} ± {100 * results.margins[0]:.1f}"


def strength_rows(games, seed):
    for place, level in enumerate(LEVELS[1:], 1):
        # Master's figures are the ones with promises to keep, so it gets most of the time.
        some = games if level == "master" else max(games // 4, 1)
        cells = [win_rate([level, weaker], some, seed) for weaker in LEVELS[:place]]
        cells += [""] * (len(LEVELS) - 1 - place)
        crowd = win_rate([level, *["expert"] * 3], games, seed) if level == "master" else ""
        yield [level, f"{some:,}", *cells, crowd]


def move_times(seats, rules, rng):
    """Milliseconds for each of master's moves, from a view to an ask."""
    for _ in range(TIMED_GAMES):
        game = Game(seats, shuffled_deck(rules.ranks, rng), rules)
        computers = [Computer("master") for _ in range(seats)]
        while not game.is_over:
            view = game.view(game.turn)
            began = time.thread_time()
            ask = computers[game.turn].choose(view, rng)
            yield 1000 * (time.thread_time() - began)
            game.play(ask)


def speed_rows(seed):
    began = time.process_time()
    simulate(["expert", "expert"], SPEED_GAMES, seed=seed)
    yield ["Two experts", f"{SPEED_GAMES / (time.process_time() - began):.0f} games a second"]
    for name, (seats, rules) in TIMED_TABLES.items():
        times = list(move_times(seats, rules, random.Random(seed)))
        figures = f"{statistics.mean(times):.2f} ms on average, {max(times):.2f} ms at most"
        yield [f"A move by master, {name}", figures]


def main():
    parser = argparse.ArgumentParser(description="Measure the computer levels.")
    parser.add_argument("--games", type=int, default=1500, help="for each of master's win rates")
    parser.add_argument("--seed", type=int, default=2024)
    parser.add_argument("--only", choices=["strength", "speed"])
    args = parser.parse_args()
    if args.only != "speed":
        header = ["% won by", "Games each", *LEVELS[:-1], "three experts"]
        print_table(header, strength_rows(args.games, args.seed))
    if args.only != "strength":
        print_table(["Work", "Speed"], speed_rows(args.seed))


if __name__ == "__main__":
    main()
