"""A player who speaks to a page: through Chromium's fake microphone, or by posting the sound."""

import time

import numpy as np
import soundfile

from support.browser import PHONE, Device
from support.sound_card import RATE, sound_of, wait_for

BLOCK = RATE // 5  # Bytes in a tenth of a second.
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


def as_bytes(*parts):
    return (sound_of(*parts) * 2**14).astype("<i2").tobytes()


def wait_for_recognizer(client):
    def has_loaded():
        time.sleep(0.1)  # Keeps within the limit on requests a second.
        return client.send_sound(b"", "loading")["state"] != "loading"

    wait_for(has_loaded, "the recognizer")


def speak(clients, *parts, listening="first"):
    """The same sound reaches each client in real time. Returns the last reply to each."""
    sound, began, replies = as_bytes(0.3, *parts, 2.5), time.monotonic(), [{}] * len(clients)
    for at in range(0, len(sound), BLOCK):
        time.sleep(max(began + at / 2 / RATE - time.monotonic(), 0))
        replies = [
            reply
            if reply and ending([reply])
            else client.send_sound(sound[at : at + BLOCK], listening)
            for client, reply in zip(clients, replies, strict=True)
        ]
    return replies
