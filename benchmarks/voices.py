"""Measures the voices through the code that play runs, and prints Markdown tables.

    python benchmarks/voices.py              speed, memory, pace and loudness
    python benchmarks/voices.py --clarity    words that stock Whisper gets wrong (the bench extra)
    python benchmarks/voices.py --calibrate  the paces that catalog.toml and kokoro.toml record

Name voices to measure only those. Each runs in a new process, so that its memory is its own.
"""

import argparse
import re
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from multiprocessing import get_context

import jellyfish
import numpy as np
import psutil

from gofish_voice.speech import models
from gofish_voice.speech.audio.waveform import Sound, loudness, resample
from gofish_voice.speech.voices import NORMAL, kokoro, open_voice, piper
from gofish_voice.speech.voices.voice import measure_pace

# Not the passage that the voices are calibrated on.
LINES = [
    "Sam, do you have any nines?",
    "You have two fours, a six and three kings.",
    "Mia gives you one queen.",
    "You drew the jack of hearts.",
    "That makes a book of sevens!",
    "Ben asks you for penguins.",
    "There are twelve cards left in the pond.",
    "Who would you like to ask?",
]
TEXT = " ".join(LINES)
RATES = (80, NORMAL, 300, 500)
CHARACTERS = range(7)
NUMBERS = {"1": "one", "2": "two", "3": "three", "4s": "fours", "6": "six", "7s": "sevens"}
NUMBERS |= {"9s": "nines", "12": "twelve"}


def timed(action):
    start = time.perf_counter()
    result = action()
    return result, time.perf_counter() - start


def family():
    return [psutil.Process(), *psutil.Process().children()]


def megabytes():
    return sum(process.memory_info().rss for process in family()) / 1e6


def cpu_seconds():
    return sum(sum(process.cpu_times()[:2]) for process in family())


def costs(name):
    empty = megabytes()
    voice, opening = timed(partial(open_voice, name))
    with closing(voice):
        spoken = [timed(partial(voice.synthesize, line, NORMAL)) for line in LINES]
        early = megabytes() - empty
        paces = [len(TEXT.split()) * 60 / voice.synthesize(TEXT, rate).seconds for rate in RATES]
        levels = [loudness(voice.synthesize(LINES[0], NORMAL, each)) for each in CHARACTERS]
        late = megabytes() - empty
        busy = cpu_seconds()
        time.sleep(2)
        idle = (cpu_seconds() - busy) / 2
    return [
        f"{opening:.2f} s",
        f"{statistics.median(seconds for _, seconds in spoken):.2f} s",
        f"{early:.0f}, {late:.0f} MB",
        f"{idle:.1%}",
        ", ".join(f"{each:.0f}" for each in paces),
        f"{min(levels):.1f} to {max(levels):.1f} dB",
    ]


def words(text):
    return [NUMBERS.get(word, word) for word in re.findall(r"\w+", text.lower().replace("'", ""))]


def wrong_words(whisper, sound: Sound):
    segments, _ = whisper.transcribe(
        resample(sound, 16_000).samples,
        language="en",
        beam_size=1,
        temperature=0,
        max_new_tokens=240,
        without_timestamps=True,
    )
    said, heard = words(TEXT), words(" ".join(segment.text for segment in segments))
    letters = {word: chr(0x4E00 + number) for number, word in enumerate({*said, *heard})}
    return jellyfish.levenshtein_distance(
        *("".join(map(letters.get, each)) for each in (said, heard))
    )


def clarity(name):
    from faster_whisper import WhisperModel

    whisper = WhisperModel(str(models.fetch("whisper")), device="cpu", compute_type="int8")
    with closing(open_voice(name)) as voice:
        by_rate = [voice.synthesize(TEXT, rate) for rate in (120, NORMAL, 300, 500)]
        by_character = [voice.synthesize(TEXT, NORMAL, each) for each in CHARACTERS[1:]]
    return [
        ", ".join(str(wrong_words(whisper, sound)) for sound in sounds)
        for sounds in (by_rate, by_character)
    ]


def calibration(name):
    if name == kokoro.NAME:
        voices = ((code, kokoro.KokoroVoice(code)) for code in kokoro.CASTS)
        return [f"{code}: {measure_pace(voice.say, code):.0f}" for code, voice in voices]
    voice = piper.PiperVoice(models.lookup(name))
    speakers = [partial(voice.say, length_scale=scale) for scale in voice.length_scales]
    return [f"{np.mean([measure_pace(say) for _ in range(5)]):.0f}" for say in speakers]


def main():
    parser = argparse.ArgumentParser(description="Measure the voices.")
    parser.add_argument("voices", nargs="*")
    parser.add_argument("--clarity", action="store_true")
    parser.add_argument("--calibrate", action="store_true")
    args = parser.parse_args()
    names = args.voices or ["ljspeech", "john", "system"]
    if args.calibrate:
        measure, columns = (
            calibration,
            [f"Scale {scale}" for scale in piper.PiperVoice.length_scales],
        )
        names = [name for name in names if name in models.CATALOG]
    elif args.clarity:
        wrong = f"Wrong of {len(words(TEXT))} words at 120, {NORMAL}, 300, 500"
        measure, columns = clarity, [wrong, "Characters 1 to 6"]
    else:
        measure = costs
        columns = ["Opens in", "One line", "Memory: early, late", "Idle CPU"]
        columns += [f"Pace at {', '.join(map(str, RATES))}", "Loudness"]
    print(f"| Voice | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for name in names:
        if name in models.CATALOG:
            models.fetch(name)
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            print(f"| {name} | {' | '.join(process.submit(measure, name).result())} |", flush=True)


if __name__ == "__main__":
    main()
