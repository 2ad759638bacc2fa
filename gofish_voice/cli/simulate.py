"""`gofish simulate`: computer levels play each other, and the results are printed."""

import argparse
import json
import time

from ..engine.simulation import Results, simulate


def run(args: argparse.Namespace) -> int:
    levels = [level.strip().lower() for level in args.players.split(",")]
    began = time.perf_counter()
    results = simulate(levels, args.games, args.rules, args.seed)
    seconds = time.perf_counter() - began
    print(_as_json(results, seconds) if args.json else _as_sentences(results, seconds))
    return 0


def _as_json(results: Results, seconds: float) -> str:
    players = zip(results.levels, results.win_rates, strict=True)
    return json.dumps(
        {
            "games": results.games,
            "players": [{"level": level, "win_rate": rate} for level, rate in players],
            "mean_asks": results.mean_asks,
            "max_asks": results.max_asks,
            "seconds": round(seconds, 4),
        }
    )


def _as_sentences(results: Results, seconds: float) -> str:
    players = zip(results.levels, results.win_rates, results.margins, strict=True)
    games = "1 game" if results.games == 1 else f"{results.games:,} games"
    return "\n".join(
        [
            f"Played {games} in {seconds:.1f} seconds.",
            *(
                f"Player {number}, {level}, won {rate:.1%}, give or take {100 * margin:.1f}."
                for number, (level, rate, margin) in enumerate(players, 1)
            ),
            f"A game took {results.mean_asks:.1f} asks on average, and {results.max_asks} at most.",
        ]
    )
