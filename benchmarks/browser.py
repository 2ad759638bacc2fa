"""How long a tap takes to reach all six phones at one table, with a real server and Chromium.

Each sample runs from the click event to the slowest of the six pages. The pages are
measured when the message arrives and again once they have put it in the document.
"""

import argparse
import os
import random
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.browser import PHONE, Device, Server, chromium

PEOPLE = ("Ada", "Ben", "Cy", "Dee", "Eve", "Flo")

# Date.now() is the one clock that separate browser processes share.
STOPWATCH = """() => {
    window.times = {};
    const parse = JSON.parse;
    JSON.parse = (text) => ((times.arrived = Date.now()), parse(text));
    new MutationObserver(() => (times.shown = Date.now())).observe(log, { childList: true });
    addEventListener("click", () => (times.tapped = Date.now()), true);
}"""
# Long enough for six pages to finish drawing the last move, as they would between real taps.
REST_MS = 250


def one_tap(phones, rng):
    scene = phones[0].scene
    phone = phones[scene["turn"] or 0]
    if scene["phase"] == "over":
        button = phone.button("Yes")
    else:
        phone.cards.nth(rng.randrange(phone.cards.count())).tap()
        button = phone.page.locator("#asks button").nth(rng.randrange(len(phone.scene["targets"])))
    phone.page.wait_for_timeout(REST_MS)
    button.tap()
    phone.page.wait_for_timeout(REST_MS)
    for each in phones:
        each.wait_until(lambda each=each: each.scene["moment"] != scene["moment"])
    times = [each.page.evaluate("times") for each in phones]
    tapped = times[phones.index(phone)]["tapped"]
    return [max(time[stage] for time in times) - tapped for stage in ("arrived", "shown")]


def measure(taps):
    server = Server("--lan", f"--players={','.join(PEOPLE)}", "--seed=1")
    try:
        with chromium(shutil.which("chromium")) as browser:
            phones = [Device(browser, server.link(name), **PHONE) for name in PEOPLE]
            for phone in phones:
                phone.page.evaluate(STOPWATCH)
            rng = random.Random(1)
            return [one_tap(phones, rng) for _ in range(taps)]
    finally:
        server.kill()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--taps", type=int, default=80)
    taps = parser.parse_args().taps
    with tempfile.TemporaryDirectory() as home:
        os.environ["GOFISH_HOME"] = home
        samples = measure(taps)
    print(f"| From a tap, over {taps} taps | Median | 95th percentile | Slowest |")
    print("|---|---|---|---|")
    stages = ("All six pages have the message", "All six pages are updated")
    for stage, times in zip(stages, zip(*samples, strict=True), strict=True):
        high = statistics.quantiles(times, n=20, method="inclusive")[-1]
        print(f"| {stage} | {statistics.median(times):.0f} ms | {high:.0f} ms | {max(times)} ms |")


if __name__ == "__main__":
    main()
