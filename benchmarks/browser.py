"""How long a tap takes to reach all six seats of a real server, saving the game on the way.

Each sample ends at the slowest of the six. Bare clients show the server's share. The
Chromium pages share this machine's cores with it and with each other, as six phones would not.
"""

import argparse
import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.browser import PHONE, Device, Server, chromium
from support.clients import Clients

PEOPLE = ("Ada", "Ben", "Cy", "Dee", "Eve", "Flo")

# Date.now() is the one clock that separate browser processes share.
STOPWATCH = """() => {
    window.times = {};
    const parse = JSON.parse;
    JSON.parse = (text) => {
        if (text.includes('"moment"')) times.arrived = Date.now();  // Not a heartbeat.
        return parse(text);
    };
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
    return [max(page[stage] for page in times) - tapped for stage in ("arrived", "shown")]


def in_browsers(server, taps):
    with chromium() as browser:
        phones = [Device(browser, server.link(name), **PHONE) for name in PEOPLE]
        for phone in phones:
            phone.page.evaluate(STOPWATCH)
        rng = random.Random(1)
        return zip(*[one_tap(phones, rng) for _ in range(taps)], strict=True)


def one_message(clients, rng):
    scene = clients[0].scene
    client = clients[scene["turn"] or 0]
    time.sleep(0.05)  # Keeps within the limit on messages a second.
    began = time.perf_counter()
    if scene["phase"] == "over":
        client.send("say", text="yes", moment=scene["moment"])
    else:
        client.ask(rng.choice(client.scene["hand"])["rank"], rng.choice(client.scene["targets"]))
    for each in clients:
        each.receive_until(lambda message: message["scene"]["moment"] != scene["moment"])
    return (time.perf_counter() - began) * 1000


def without_pages(server, taps):
    with closing(Clients()) as pool:
        clients = [pool.visit(server.phone_url, server.token(name)) for name in PEOPLE]
        rng = random.Random(1)
        return [one_message(clients, rng) for _ in range(taps)]


def at_a_new_table(measure, taps):
    with tempfile.TemporaryDirectory() as home:
        os.environ["GOFISH_HOME"] = home
        server = Server("--lan", f"--players={','.join(PEOPLE)}", "--seed=1")
        try:
            return measure(server, taps)
        finally:
            server.kill()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--taps", type=int, default=80)
    taps = parser.parse_args().taps
    rows = {"Six bare clients have the update": at_a_new_table(without_pages, taps)}
    arrived, shown = at_a_new_table(in_browsers, taps)
    rows |= {"Six Chromium pages have the update": arrived, "All six have applied it": shown}
    print(f"| From a tap ({taps} taps) | Median | 95th percentile | Slowest |")
    print("|---|---|---|---|")
    for stage, times in rows.items():
        high = statistics.quantiles(times, n=20, method="inclusive")[-1]
        figures = (f"{figure:.0f} ms" for figure in (statistics.median(times), high, max(times)))
        print(f"| {stage} | {' | '.join(figures)} |")


if __name__ == "__main__":
    main()
