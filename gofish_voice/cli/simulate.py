"""`gofish simulate`: computer levels play each other, and the results are printed."""

import argparse
import json
import time

from ..engine.simulation import simulate


def run(args: argparse.Namespace) -> int:
    levels = [level.strip().lower() for level in args.players.split(",")]
    began = time.perf_counter()
    results = simulate(levels, args.games, args.rules, args.seed)
    seconds = time.perf_counter() - began
    players = list(zip(results.levels, results.win_rates, results.margins, strict=True))
    if args.json:
        report = {
            "games": results.games,
            "players": [{"level": level, "win_rate": rate} for level, rate, _ in players],
            "mean_asks": results.mean_asks,
            "max_asks": results.max_asks,
            "seconds": round(seconds, 4),
        }
        print(json.dumps(report))
        return 0
    text, noun = args.language.text, args.language.noun("game", results.games)
    print(text("cli.simulate.played", games=results.games, noun=noun, seconds=seconds))
    for number, (level, rate, margin) in enumerate(players, 1):
        print(text("cli.simulate.won", number=number, level=level, rate=rate, margin=100 * margin))
    print(text("cli.simulate.length", mean=results.mean_asks, most=results.max_asks))
    return 0
