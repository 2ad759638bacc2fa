"""Stand-ins for the speech calls of Windows and macOS, beneath pyttsx3's real drivers.

Each is run in place of the voice worker, and then runs it. A voice hums at a pitch of its own,
which tells a test who spoke.
"""

import runpy
import sys
from types import SimpleNamespace

import numpy as np

RATE = 22_050


def hum(text, hertz):
    time = np.arange(RATE * len(text.split()) // 3) / RATE
    return (10_000 * np.sin(2 * np.pi * hertz * time)).astype(np.int16)


def run_worker(driver, modules):
    import pyttsx3.engine

    sys.modules.update({name: SimpleNamespace(**content) for name, content in modules.items()})
    pyttsx3.engine.default_engine_by_sys_platform = lambda: driver
    runpy.run_module("gofish_voice.speech.voices.worker", run_name="__main__")
