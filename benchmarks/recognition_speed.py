"""Whisper's time an utterance and its memory, as play loads it. Run it on an idle machine.

python benchmarks/recognition_speed.py
"""

import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
import recognition_script as script
import recognition_sound as sound

from gofish_voice.dialogue import Context
from gofish_voice.engine import Player
from gofish_voice.frontends.voice.hearing import open_hearing
from gofish_voice.speech import models


def main():
    cast = replace(script.HELD_OUT, voices=sound.FLITE)  # Piper would add its own memory.
    cases = list(script.asks(cast, "ranks", 3))
    with tempfile.TemporaryDirectory() as folder:
        clips = [sound.speak(case.words, case.voice, Path(folder)) for case in cases]
        talk = [sound.speak("I think that we should go outside after lunch.", "slt", Path(folder))]
    hearing = open_hearing("whisper", models.fetch("whisper"))
    rng = np.random.default_rng(cast.seed)
    print("| Asks | Clips | Median | Slowest | Median CPU time | Process memory |")
    print("|---|---:|---:|---:|---:|---:|")
    for room in (sound.clean, sound.noisy):
        waits, work = [], []
        for case, clip in zip(cases, clips, strict=True):
            samples, context = room(clip, rng, talk), Context(tuple(map(Player, case.players)))
            began, worked = time.perf_counter(), time.process_time()
            hearing.hear(samples, context)
            waits.append(time.perf_counter() - began)
            work.append(time.process_time() - worked)
        seconds = (f"{s:.2f} s" for s in (np.median(waits), max(waits), np.median(work)))
        memory = f"{psutil.Process().memory_info().rss / 1e6:.0f} MB"
        print(f"| {' | '.join([room.__name__.title(), str(len(cases)), *seconds, memory])} |")


if __name__ == "__main__":
    main()
