"""`gofish simulate`: computer levels play each other, and the results are printed."""

import argparse
import json
import time

from ..engine.simulation import Results, simulate
from ..language import Language


def run(args: argparse.Namespace) -> int:
    levels = [level.strip().lower() for level in args.players.split(",")]
    began = time.perf_counter()
    results = simulate(levels, args.games, args.rules, args.seed)
    seconds = time.perf_counter() - began
    print(
        _as_json(results, seconds) if args.json else _as_sentences(results, seconds, args.language)
    )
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


def _as_sentences(results: Results, seconds: float, language: Language) -> str:
    players = zip(results.levels, results.win_rates, results.margins, strict=True)
    say, noun = language.text, language.noun("game", results.games)
    return "\n".join(
        [
            say("cli.simulate.played", games=results.games, noun=noun, seconds=seconds),
            *(
                say("cli.simulate.won", number=number, level=level, rate=rate, margin=100 * margin)
                for number, (level, rate, margin) in enumerate(players, 1)
            ),
            say("cli.simulate.length", mean=results.mean_asks, most=results.max_asks),
        ]
    )
