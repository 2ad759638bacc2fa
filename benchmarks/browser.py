"""How soon a real server answers a tap, and an ask that is spoken to a page.

A tap's time ends when the slowest of six seats has the update. Bare clients show the server's
share. The Chromium pages share this machine's cores with it, as real phones would not.

A spoken ask is played into a virtual sound card, at a table of four phones. Its time runs from the
last sound of the ask until the asker's page has the answer. The card is heard by the computer's own
microphone, by the page's, and by the page's while another seat floods the server with speech.
With open hands a sure ask is played early. With secret ones, every microphone waits out the breath.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing, suppress
from functools import partial
from itertools import chain, compress
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.browser import PHONE, Device, Server, chromium
from support.clients import Clients
from support.sound_card import RATE, SoundCard, sound_of, wait_for
from support.spoken_page import as_bytes, wait_for_recognizer

PEOPLE = ("Ada", "Ben", "Cy", "Dee", "Eve", "Flo")

# Date.now() is the one clock that separate browser processes share.
STOPWATCH = """() => {
    window.times = {};
    const parse = JSON.parse;
    JSON.parse = (text) => {
        const [now, value] = [Date.now(), parse(text)];
        const moment = value?.scene?.moment ?? times.moment;
        if (moment !== times.moment) Object.assign(times, { moment, arrived: now });
        return value;
    };
    new MutationObserver(() => (times.shown = Date.now())).observe(log, { childList: true });
    addEventListener("click", () => (times.tapped = Date.now()), true);
}"""
# Long enough for six pages to finish drawing the last move, as they would between real taps.
REST_MS = 250
IGNORED_AFTER_SECONDS = 10
DEVICE = "JSON.parse(localStorage.device)"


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


class LastSound:
    """Notes when the card's microphone last carried speech, on the clock that pages use."""

    def __init__(self, card):
        raw = "--raw", "--format=float32le", "--channels=1", f"--rate={RATE}", "--latency-msec=10"
        self._recorder = card.start("parec", "-d", "mic.monitor", *raw, stdout=subprocess.PIPE)
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        while block := self._recorder.stdout.read(4 * RATE // 100):
            if abs(np.frombuffer(block, np.float32)).max() > 0.01:
                self.at = time.time() * 1000


def flood(client, stopped):
    """Speech that is not for the game, as fast as the server will take requests."""
    talk = as_bytes("We need more milk.", 2)[: 2 * RATE * 2]
    while not stopped.wait(0.03):
        client.send_sound(talk, str(time.time() // 5))


def one_ask(phone, card, last_sound, by_page):
    """None if the ask was not played at once."""
    scene = phone.scene
    plural = scene["deck"]["cards"][str(scene["hand"][0]["rank"])]["plural"]
    name = scene["seats"][scene["targets"][0]]["name"]
    if by_page:
        phone.page.locator("#talk[aria-pressed=false]").tap()
        phone.page.locator("#hearing[data-state=listening]").wait_for()
    # A real microphone has a hiss, and the game takes perfect silence for a fault.
    sound = sound_of(1, f"Does {name} have any {plural}?", 0.1)
    card.say(sound + np.random.default_rng(0).normal(0, 0.0003, len(sound)))
    with suppress(AssertionError):
        phone.wait_until(lambda: phone.scene["moment"] != scene["moment"], IGNORED_AFTER_SECONDS)
    if phone.scene["seats"] != scene["seats"]:
        waited = phone.page.evaluate("times.arrived") - last_sound.at
        phone.page.wait_for_timeout(REST_MS)
        return waited
    print("Not played:", phone.log[-1:], phone.hearings[-1:], file=sys.stderr)
    return None


def spoken(card, by_page, flooded, server, asks):
    last_sound, stopped, times = LastSound(card), threading.Event(), []
    with chromium("--use-fake-ui-for-media-stream") as browser, closing(Clients()) as pool:
        phones = [Device(browser, server.link(name), **PHONE) for name in PEOPLE[:4]]
        seats = [
            pool.visit(server.phone_url, server.token(name), device=phone.page.evaluate(DEVICE))
            for name, phone in zip(PEOPLE, phones, strict=False)
        ]
        wait_for_recognizer(seats[0])
        for phone in phones:
            phone.page.evaluate(STOPWATCH)
        for _ in range(asks + 1):
            turn = phones[0].scene["turn"]
            stopped.clear()
            flooder = threading.Thread(target=flood, args=(seats[turn - 1], stopped))
            if flooded:
                flooder.start()
            times.append(one_ask(phones[turn], card, last_sound, by_page))
            stopped.set()
            wait_for(lambda flooder=flooder: not flooder.is_alive(), "the flood to end")
    return [each for each in times[1:] if each and each > 0]  # The first warms the recognizer up.


def at_a_new_table(measure, count, people=PEOPLE, *flags):
    with tempfile.TemporaryDirectory() as home:
        os.environ["GOFISH_HOME"] = home
        server = Server("--lan", f"--players={','.join(people)}", "--seed=1", *flags)
        try:
            return measure(server, count)
        finally:
            server.kill()


def tapped_rows(taps):
    yield "Tap: six bare clients have the update", at_a_new_table(without_pages, taps)
    arrived, shown = at_a_new_table(in_browsers, taps)
    yield "Tap: six Chromium pages have the update", arrived
    yield "Tap: all six have applied it", shown


def spoken_rows(asks, *flags):
    with SoundCard() as card:
        os.environ.update(card.environment)
        # Chromium does not take a speaker's monitor for a microphone.
        card.control("load-module", "module-remap-source", "master=mic.monitor", "source_name=room")
        card.control("set-default-source", "room")
        for title, by_page, flooded in (
            ("Spoken to the computer", False, False),
            ("Spoken to a page", True, False),
            ("Spoken to a page, while another floods", True, True),
        ):
            listener = ["--no-listen", "--no-speak"] if by_page else ["--no-speak"]
            measure = partial(spoken, card, by_page, flooded)
            yield title, at_a_new_table(measure, asks, PEOPLE[:4], *listener, *flags)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--taps", type=int, default=80, help="0 leaves the taps out")
    parser.add_argument("--asks", type=int, default=20, help="0 leaves speech out")
    parser.add_argument("--recognizer", default="parakeet")
    parser.add_argument("--hands", choices=["open", "private"], default="open")
    args = parser.parse_args()
    print("| Until the answer | Times | Median | 95th percentile | Slowest |")
    print("|---|---|---|---|---|")
    flags = f"--recognizer={args.recognizer}", f"--hands={args.hands}"
    parts = tapped_rows(args.taps), spoken_rows(args.asks, *flags)
    for stage, times in chain(*compress(parts, (args.taps, args.asks))):
        figures = (f"{figure:.0f} ms" for figure in np.percentile(times or np.nan, (50, 95, 100)))
        print(f"| {stage} | {len(times)} | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main()
