"""How long a child waits at the page: from each of her moves until she can make the next.

A simulated child plays whole kids' games in Chromium. She taps nothing to hurry the story. The
page speaks in the game's own voice, at its real speed, or with --silent shows only the pictures.

    python benchmarks/waiting.py [GAMES] [--silent]
"""

import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.browser import PHONE, Device, Server, chromium

# An answer's buttons are guarded for half a second after they appear.
CAN_ACT = "[data-behind=false] :is(#asks button, #choices [aria-disabled=false])"


def play(phone, rng):
    """Yields the kind of each move that does not end the game, and the wait after it."""
    page = phone.page
    phone.button("Repeat").tap()
    page.locator(CAN_ACT).first.wait_for()
    while True:
        kind = "ask" if phone.scene["targets"] else "answer"
        if kind == "ask":
            phone.cards.nth(rng.randrange(phone.cards.count())).tap()
        with phone.moving_on():
            page.locator("#asks button" if kind == "ask" else "#hand .lit, #pond.lit").first.tap()
            began = time.monotonic()
        if phone.scene["phase"] == "over":
            return
        page.wait_for_function("(wanted) => document.querySelector(wanted)", arg=CAN_ACT)
        yield kind, time.monotonic() - began


def main(games, speaks):
    waits = []
    with chromium() as browser:
        for seed in range(games):
            with tempfile.TemporaryDirectory() as home:
                os.environ["GOFISH_HOME"] = home
                server = Server("--kids", "--players=Mia,Sam:easy", f"--seed={seed}")
                try:
                    phone = Device(browser, server.url, speaks=speaks, **PHONE)
                    waits += play(phone, random.Random(seed))
                    phone.context.close()
                finally:
                    server.kill()
    print("| After | Moves | Median seconds | Most seconds |\n|---|---|---|---|")
    for name, kinds in (("An ask", ["ask"]), ("An answer", ["answer"]), ("Any", ["ask", "answer"])):
        seconds = [wait for kind, wait in waits if kind in kinds]
        print(
            f"| {name} | {len(seconds)} | {statistics.median(seconds):.1f} | {max(seconds):.1f} |"
        )


if __name__ == "__main__":
    counts = [int(word) for word in sys.argv[1:] if word.isdecimal()]
    main(counts[0] if counts else 5, speaks="--silent" not in sys.argv)
