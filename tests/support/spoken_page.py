"""A player who speaks to a page: through Chromium's fake microphone, or by posting the sound."""

import time

import numpy as np
import soundfile

from support.browser import PHONE, Device
from support.sound_card import RATE, sound_of

BLOCK = RATE // 20
LEAD_SECONDS = 0.7  # Before the words, for the page to start listening in.


def microphone_flags(path):
    """Chromium reads the file afresh, from its start, whenever a page opens the microphone."""
    soundfile.write(path, np.zeros(RATE), RATE, "PCM_16")
    fakes = "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"
    return *fakes, f"--use-file-for-fake-audio-capture={path}%noloop"


class SpokenPage(Device):
    """`browser` must have been started with `microphone_flags(path)`."""

    def __init__(self, browser, url, path, *scripts, **options):
        self.path = path
        super().__init__(
            browser, url, *scripts, **PHONE | {"permissions": ["microphone"]} | options
        )

    def will_say(self, *parts, voice="rms"):
        sound = sound_of(LEAD_SECONDS, *parts, 0.5, voice=voice)
        soundfile.write(self.path, sound / 2, RATE, "PCM_16")

    def say(self, *parts, voice="rms"):
        """Press the button and speak. Returns the server's last word on it."""
        self.will_say(*parts, voice=voice)
        count = len(self.hearings)
        self.page.locator("#talk").tap()
        self.wait_until(lambda: ending(self.hearings[count:]))
        return ending(self.hearings[count:])


def ending(hearings):
    return next((h for h in hearings if h["state"] in ("heard", "late", "ended", "failed")), None)


def start_listening(client, hands_free=False):
    """Returns once the server heeds the client's sound, or says why it must wait."""
    count = len(client.hearings)
    client.send("listen", number=count, handsFree=hands_free, moment=client.scene["moment"])
    while not any(each["state"] != "loading" for each in client.hearings[count:]):
        post_sound([client], 0.05)


def post_sound(clients, *parts):
    """The same sound reaches each client's microphone, at the pace of speech."""
    samples = (sound_of(*parts) * 2**14).astype("<i2")
    began = time.monotonic()
    for at in range(0, len(samples), BLOCK):
        time.sleep(max(began + (at + BLOCK) / RATE - time.monotonic(), 0))
        for client in clients:
            client.send_raw(samples[at : at + BLOCK].tobytes(), "speech")


def speak(clients, *parts):
    """Speak, and stay quiet until the server has finished with each. Returns how each ended."""
    counts = [len(client.hearings) for client in clients]
    post_sound(clients, 0.3, *parts)
    while None in (ends := [ending(c.hearings[n:]) for c, n in zip(clients, counts, strict=True)]):
        post_sound(clients, 0.05)
    return ends
