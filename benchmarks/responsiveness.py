"""How soon `gofish --text` prompts, and how soon it answers a typed phrase.

Both are timed from outside the process, through pipes, with saving on, and with the package
compiled to bytecode as an installer leaves it.

    python benchmarks/responsiveness.py
"""

import compileall
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time

import gofish_voice
from gofish_voice import Rank

STARTS = 20
GAMES = 20
RANKS = [rank.name.lower() for rank in Rank]
QUESTIONS = ["what's in my hand", "what's the score", "hint", "sam do yuo hvae any biscuits"]
# Sent after each phrase; the end of its reply marks the end of the reply before it.
MARKER, MARKER_REPLY = "settings", "detail."


def start(home, *flags):
    return subprocess.Popen(
        [sys.executable, "-m", "gofish_voice", "--text", *flags],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"GOFISH_HOME": home},
        text=True,
        bufsize=1,
    )


def read_until(game, ending):
    lines = []
    while not (lines and lines[-1].rstrip().endswith(ending)):
        lines.append(game.stdout.readline())
        if not lines[-1]:
            sys.exit("The game stopped early.")
    return "".join(lines)


def first_prompt(ending, *flags):
    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        with start(home, *flags) as game:
            read_until(game, ending)
            return time.perf_counter() - began


def answers(seed):
    """Seconds to the first line of each reply in a whole game, by whether it was a move."""
    with (
        tempfile.TemporaryDirectory() as home,
        start(home, "--players", "Ada,Sam:expert", "--seed", str(seed)) as game,
    ):

        def say(phrase):
            began = time.perf_counter()
            game.stdin.write(phrase + "\n")
            first = game.stdout.readline()
            seconds = time.perf_counter() - began
            game.stdin.write(MARKER + "\n")
            return first + read_until(game, MARKER_REPLY), seconds

        game.stdin.write(MARKER + "\n")
        read_until(game, MARKER_REPLY)
        for turn in range(1000):
            yield False, say(QUESTIONS[turn % len(QUESTIONS)])[1]
            hand = say("my hand")[0]
            held = [rank for rank in RANKS if re.search(rf" {rank}(e?s)?(,|\.| and)", hand)]
            reply, seconds = say(f"Sam, do you have a {held[turn % len(held)]}?")
            yield reply.startswith("You ask"), seconds
            if "Play again?" in reply:
                return


def row(name, seconds):
    times = sorted(1000 * value for value in seconds)
    figures = (statistics.median(times), times[int(0.95 * len(times))], times[-1])
    print(f"| {name} | {len(times)} | " + " | ".join(f"{ms:.1f} ms" for ms in figures) + " |")


def main():
    compileall.compile_dir(gofish_voice.__path__[0], quiet=1)
    print("| | Runs | Median | 95th percentile | Slowest |\n|---|---|---|---|---|")
    row("First prompt", [first_prompt("Who is playing?") for _ in range(STARTS)])
    dealt = [first_prompt("Your turn.", "--players", "Ada,Sam:expert") for _ in range(STARTS)]
    row("First prompt, with `--players`", dealt)
    timed = [answer for seed in range(GAMES) for answer in answers(seed)]
    row("A question", [seconds for moved, seconds in timed if not moved])
    row("An ask, the computer's turn and the save", [seconds for moved, seconds in timed if moved])


if __name__ == "__main__":
    main()
