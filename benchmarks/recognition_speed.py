"""Whisper's time from the end of speech to a verdict, and its memory. Run it on an idle machine.

python benchmarks/recognition_speed.py VOICES
"""

import time

import numpy as np
import psutil
import recognition_rows as rows
import recognition_script as script
import recognition_sound as sound
from recognition_cache import Results, options
from recognition_split import Part
from recognition_voices import FLITE

from gofish_voice.frontends.voice.hearing import open_interpreter
from gofish_voice.speech import models


def main():
    args = options(__doc__).parse_args()
    results = Results(Part(args.voices, reported=True), args.cache, args.recognizer)
    # Other voices would add their own memory. Each ask is at another table, which fills any cache.
    asks = list(script.asks(script.REPORTED, FLITE, script.RANKS, 26))
    words = rows.recorded_words(results.part, "child-words", script.RANKS)
    interpreter = open_interpreter(args.recognizer, args.model or models.fetch(args.recognizer))
    print("| Speech | Clips | Median | 95th percentile | Median processor time | Memory after |")
    print("|---|---:|---:|---:|---:|---:|")
    for place, way in (("close", sound.close), ("in rooms", sound.in_room)):
        for title, clips in (("Whole asks", asks), ("Children's words", words)):
            waits, work = [], []
            for clip in rows.heard(clips, way):
                samples, context = results.samples(clip), rows.context_of(clip.case)
                began, worked = time.perf_counter(), time.process_time()
                interpreter.hear(samples, context)
                waits.append(time.perf_counter() - began)
                work.append(time.process_time() - worked)
            seconds = (f"{s:.2f} s" for s in (*np.percentile(waits, (50, 95)), np.median(work)))
            memory = f"{psutil.Process().memory_info().rss / 1e6:.0f} MB"
            print(f"| {' | '.join([f'{title}, {place}', str(len(clips)), *seconds, memory])} |")


if __name__ == "__main__":
    main()
