"""A real `gofish serve` on loopback, and real Chromium pages that record what they are sent."""

import json
import os
import queue
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from support import missing, require_program
from support.forked import Forked
from support.stacked import stacked_deck

# Stands for the home network's address. It is loopback too, so nothing is ever opened to a network.
PHONE_ADDRESS = "127.0.0.2"
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
ZOOMED = {"viewport": {"width": 320, "height": 256}}  # A 1280 by 1024 screen at 400%.
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PATIENCE = 60  # Seconds. Only a failing test waits this long.

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# The headless shell opens a page in about a third of the whole browser's time.
CHROMIUMS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
# Where writing bytecode is turned off, compiling takes two thirds of each server's start.
_BYTECODE = {
    "PYTHONDONTWRITEBYTECODE": "",
    "PYTHONPYCACHEPREFIX": str(Path(__file__).parents[2] / ".pytest_cache" / "bytecode"),
}

# Guards against double taps and a child's pictures take their time, which a whole game cannot.
HURRIED = """{
    const wait = setTimeout;
    window.setTimeout = (then, ms, ...rest) => wait(then, ms <= 1500 ? ms / 25 : ms, ...rest);
}"""
_SILENT = "localStorage.aloud ??= 'false'"
# From inside the page: Playwright's own events can come before the page has had the message.
_OVERHEARD = """EventSource = class extends EventSource {
    constructor(url) {
        super(url);
        this.addEventListener("message", ({ data }) => console.debug(data));
    }
};
const realFetch = fetch;
window.fetch = async (url, options) => {
    if (window.hasNoVoice && /"speak","text"/.test(options?.body)) return Response.json(null);
    const response = await realFetch(url, options);
    const overhear = (reply) => reply?.type && console.debug(JSON.stringify(reply));
    if (/^.messages/.test(url)) await response.clone().json().then(overhear, () => {});
    return response;
};"""

# A headless browser has no voices, so these stand in for some. The server's voice is taken away.
BROWSER_VOICES = """
window.said = [];
window.hasNoVoice = true;
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
    { name: "online", lang: "en-US", localService: false, default: true },
    { name: "offline", lang: "en-GB", localService: true },
];
speechSynthesis.speak = (utterance) => (said.push(utterance), utterance.onend?.());
"""

# What is cut off by the window or by a box around it, or lies under something else.
OUT_OF_VIEW = """(selector) => {
    const nodes = [...document.querySelectorAll(selector)];
    const isHit = (node, x, y) => node.contains(document.elementFromPoint(x, y));
    const isInView = (node) => {
        const { left, top, right, bottom, width, height } = node.getBoundingClientRect();
        const [x, y] = [left + width / 2, top + height / 2];
        const edges = [[x, top + 4], [x, bottom - 4], [left + 4, y], [right - 4, y]];
        return width > 0 && edges.every((point) => isHit(node, ...point));
    };
    const lost = nodes.filter((node) => !isInView(node));
    return nodes.length ? lost.map((node) => node.outerHTML.slice(0, 120)) : [`no ${selector}`];
}"""


def _started(arguments, environment):
    return subprocess.Popen(
        [sys.executable, "-m", "gofish_voice", *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=environment,
    )


class Server:
    def __init__(self, *flags, port=0, forked=False):
        self.flags = flags
        is_spoken_to = "--no-listen" in flags or "--no-speak" in flags
        usual = "--no-speak" if is_spoken_to else "--text", f"--port={port}", "--seed=1"
        environment = os.environ | _BYTECODE | {"GOFISH_ADDRESS": PHONE_ADDRESS}
        self.process = (Forked if forked else _started)(["serve", *usual, *flags], environment)
        self.printed = []
        self._news = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        self.url, port = self.wait_for(r"(http://127\.0\.0\.1:(\d+)/) ").groups()
        self.port = int(port)
        self.plain_url = f"http://{PHONE_ADDRESS}:{port}/"
        self.phone_url = f"{'http' if '--no-https' in flags else 'https'}://{PHONE_ADDRESS}:{port}/"

    def _read(self):
        with self.process.stdout as output:
            for line in output:
                self.printed.append(line)
                self._news.put(True)
        self._news.put(False)

    def wait_for(self, pattern):
        while not (found := re.search(pattern, "".join(self.printed))):
            assert self._news.get(timeout=PATIENCE), self.printed
        return found

    def code(self, name):
        return self.wait_for(rf"code for {name} is (\d+ \d+)")[1]

    def link(self, name):
        """Where the QR code leads, once the page about the warning has been passed."""
        return f"{self.phone_url}#seat={self.token(name)}"

    def token(self, name):
        """None names the watchers."""
        line = f"code for {name} is" if name else "To watch"
        return self.wait_for(rf"{line} .*#seat=(\S+)")[1]

    def interrupt(self):
        if sys.platform == "win32":
            pytest.skip("Ctrl+C cannot be sent to one process on Windows")
        self.process.send_signal(signal.SIGINT)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._reader.join()


class Device:
    """One browser with storage of its own, which runs `scripts` before each page.

    `heard` holds every message that it was pushed, and `sounds` the clips of the game's voice.
    """

    def __init__(self, browser, url, *scripts, speaks=False, **options):
        usual = DESKTOP | {"reduced_motion": "reduce", "ignore_https_errors": True}
        self.context = browser.new_context(**usual | options)
        self.context.set_default_timeout(PATIENCE * 1000)
        for script in (_OVERHEARD, *scripts, *(() if speaks else (_SILENT,))):
            self.context.add_init_script(script)
        self.page = page = self.context.new_page()
        self.heard, self.sounds, self.requests, self.faults = [], [], [], []
        self.hearings = []
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._mind_console)
        assert page.goto(url).ok
        page.locator("#connection").wait_for(state="hidden")

    def _hear(self, frame):
        message = json.loads(frame)
        apart = {
            "sound": self.sounds,
            "hearing": self.hearings,
            "pong": [],
            "opened": [],
            "hush": [],
        }
        apart.get(message["type"], self.heard).append(message)

    def _mind_console(self, message):
        if message.type == "debug":
            self._hear(message.text)
        elif "Content Security Policy" in message.text:
            self.faults.append(message.text)

    @property
    def scene(self):
        return next(message["scene"] for message in reversed(self.heard) if "scene" in message)

    @property
    def log(self):
        return self.page.locator("#log p").all_text_contents()

    @property
    def cards(self):
        return self.page.locator("#hand button")

    def text(self, selector):
        return self.page.locator(selector).text_content()

    def out_of_view(self, *selectors):
        return [lost for each in selectors for lost in self.page.evaluate(OUT_OF_VIEW, each)]

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def open_menu(self):
        if not self.page.locator("#menu").is_visible():
            self.page.locator("#open-menu").press("Enter")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def wait_until(self, condition, seconds=PATIENCE * 2):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if condition():
                return
            self.page.wait_for_timeout(25)
        raise AssertionError(f"still waiting, after {self.heard[-1:]}")

    @contextmanager
    def moving_on(self):
        """Wait at the end of the block until the table waits for something new."""
        moment = self.scene["moment"]
        yield
        self.wait_until(lambda: self.scene["moment"] != moment)

    def type(self, text):
        count = len(self.heard)
        self.open_menu()
        self.page.locator("#words").fill(text)
        self.page.keyboard.press("Enter")
        self.wait_until(lambda: any(message.get("lines") for message in self.heard[count:]))
        self.page.locator("#close-menu").press("Enter")


def launch(browser_type, *flags):
    return browser_type.launch(
        executable_path=require_program(*CHROMIUMS),
        args=[*_QUIET, "--enable-bfcache", *flags],
        ignore_default_args=["--disable-back-forward-cache"],
    )


@contextmanager
def chromium(*flags):
    from playwright.sync_api import sync_playwright

    # First, because Playwright's own driver needs system libraries that come with a browser.
    require_program(*CHROMIUMS)
    with sync_playwright() as playwright:
        yield launch(playwright.chromium, *flags)


# Not for the session: Playwright's event loop would stay running under other folders' tests.
@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def serve():
    servers = []

    def start(*flags, **options):
        if "--lan" in flags:
            _require_second_loopback()
        servers.append(Server(*flags, **{"forked": sys.platform == "linux"} | options))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
        assert "Traceback" not in "".join(server.printed)


@pytest.fixture
def visit(browser):
    devices = []

    def open_page(url, *scripts, kind=Device, browser=browser, **options):
        devices.append(kind(browser, url, *scripts, **options))
        return devices[-1]

    yield open_page
    for device in devices:
        device.context.close()
    assert [fault for device in devices for fault in device.faults] == []


def _require_second_loopback():
    try:
        socket.create_server((PHONE_ADDRESS, 0)).close()
    except OSError:
        missing(f"the loopback address {PHONE_ADDRESS}")


def deck(*hands, pond="", ranks=13):
    """The flags that deal these hands, first seat first."""
    cards = " ".join(map(str, stacked_deck(*hands, pond=pond, ranks=ranks)))
    return f"--deck={cards}", f"--hand-size={len(hands[0].split())}", f"--ranks={ranks}"
