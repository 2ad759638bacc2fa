import os
import random
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from gofish_voice.storage import Store

KILLS = 6  # The storage tests stop at every step of a write; these show it of the whole program.
# A match that never ends in time, in which "yes" always moves on: each offer is taken.
FLAGS = ["--text", "--kids", "--ranks", "13", "--match-to", "500", "--players", "Mia,Sam:easy"]


def kill_at_a_random_moment(home, seed):
    """How many of the child's asks were announced, and how many the save holds."""
    rng = random.Random(seed)
    with subprocess.Popen(
        [sys.executable, "-m", "gofish_voice", *FLAGS, "--seed", str(seed)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"GOFISH_HOME": str(home)},
    ) as game:
        game.stdin.write(b"yes\n" * 400)
        game.stdin.flush()
        printed = b"".join(game.stdout.readline() for _ in range(rng.randrange(1, 120)))
        time.sleep(rng.random() / 100)
        game.kill()
        printed += game.stdout.read()
    store = Store(home)
    rounds = [played for each in store.unfinished_games() for played in each.match.rounds]
    assert (store.take_notices(), list(home.rglob("*.tmp"))) == ([], [])
    saved = sum(ask.target == 1 for played in rounds for ask in played.asks)
    answered_offers = re.findall(rb"Sam for \w+\?\s+Sam: ", printed)
    return len(answered_offers), saved


@pytest.mark.slow
def test_a_killed_game_resumes_at_the_last_announced_move_or_later(tmp_path):
    with ThreadPoolExecutor(2) as pool:
        homes = [tmp_path / str(seed) for seed in range(KILLS)]
        outcomes = list(pool.map(kill_at_a_random_moment, homes, range(KILLS)))
    assert all(announced <= saved for announced, saved in outcomes)
    assert len({announced for announced, _ in outcomes}) > 2
