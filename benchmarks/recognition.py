"""How well the game understands real and synthetic speech, and ignores everything else.

    python benchmarks/recognition.py VOICES

VOICES is a folder of recordings with a clips.tsv; docs/recognition.md describes it. Needs flite
and the `bench` and `piper` extras. Prints Markdown tables, and with --misses each miss as well.
"""

import argparse
import csv
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from multiprocessing import get_context
from pathlib import Path

import jellyfish
import numpy as np
import recognition_baselines as baselines
import recognition_script as script
import recognition_sound as sound

from gofish_voice.dialogue import Context, Expecting, decide
from gofish_voice.engine import Player, Rules
from gofish_voice.frontends.voice.hearing import Hearing, open_hearing
from gofish_voice.speech import models
from gofish_voice.speech.audio.files import read_audio
from gofish_voice.speech.recognizers.whisper.recognizer import WhisperRecognizer

GAME = "The game"
STOCK = "Stock faster-whisper"
STOCK_CLIPS = 20  # a row, evenly spaced: it is several times slower than the rest
FOLDERS = {"child-words": "Children's words", "adult-words": "Adults' words", "chatter": "Chatter"}
COMPARED = (*FOLDERS.values(), "Asks for ranks, clean", "Asks for ranks, noisy")
QUESTIONS = {None: Expecting.ASK, "answer": Expecting.ANSWER, "name": Expecting.NAMES}
SAME_REPLY = {"go-fish": "no", "hand-over": "yes"}


def recorded_rows(folder):
    rows = {title: [] for title in FOLDERS.values()}
    with (folder / "clips.tsv").open(encoding="utf-8", newline="") as index:
        for clip in csv.DictReader(index, delimiter="\t"):
            meaning = ("ask", clip["rank"], None, "Sam") if clip["rank"] else ()
            case = script.Case(clip["text"], clip["speaker"], *meaning)
            title = FOLDERS[clip["file"].split("/")[0]]
            rows[title].append((case, read_audio(folder / clip["file"])))
    return rows


def synthetic_rows(cast, talk, folder):
    rng = np.random.default_rng(cast.seed)

    def row(cases, room=sound.clean):
        return [(c, room(sound.speak(c.words, c.voice, folder), rng, talk)) for c in cases]

    rows = {}
    for kind, rounds in (("ranks", 7), ("animals", 4), ("suits", 2)):
        rows[f"Asks for {kind}, clean"] = row(script.asks(cast, kind, rounds))
        rows[f"Asks for {kind}, noisy"] = row(script.asks(cast, kind, rounds), sound.noisy)
    unforeseen = replace(cast, wordings=script.UNFORESEEN)
    return rows | {
        "Asks, quiet": row(script.asks(cast, "ranks", 2), sound.quiet),
        "Asks, shouted": row(script.asks(cast, "ranks", 2), sound.shouted),
        "Asks that name nobody": row(script.unaddressed(cast)),
        "Asks with a correction": row(script.corrections(cast)),
        "Commands, clean": row(script.commands(cast)),
        "Commands, noisy": row(script.commands(cast), sound.noisy),
        "Yes, no and go fish": row(script.answers(cast)),
        "New names at set-up": row(script.introductions(cast)),
        "Near misses": row(script.near_misses(cast)),
        "Ten minutes without speech": [
            (script.Case("", ""), samples) for samples in sound.no_speech(600, rng)
        ],
        "Asks in unforeseen wordings": row(script.asks(unforeseen, "ranks", 4)),
    }


@cache
def load(system):
    """A function from samples and a context to the text and the intent."""
    if system == STOCK:
        return baselines.stock_whisper()
    if system == "PocketSphinx":
        return baselines.pocketsphinx()
    if system == GAME:
        hearing = Hearing(WhisperRecognizer(models.require("whisper"), threads=1))
    else:
        hearing = open_hearing("vosk", None)

    def hear(samples, context):
        heard = hearing.hear(samples, context)
        return heard.text, heard.intent

    return hear


def measure(system, clips):
    """Counts of each outcome, and a line for each clip that was not handled at once and rightly."""
    counts, misses = Counter(), []
    for case, samples in clips:
        rules = Rules(animals=case.animals, exact=case.suit is not None)
        context = Context(tuple(map(Player, case.players)), 0, rules, QUESTIONS[case.question])
        text, intent = load(system)(samples, context)
        decision = decide(intent, context)
        replied = decision != "ignore"
        right = replied and means(intent, case)
        at_once = right and intent.sure
        moved = decision == "act" and (intent.verb == "ask" or case.question == "answer")
        counts.update(
            clips=1, replied=replied, right=right, at_once=at_once, wrong=moved and not right
        )
        if not at_once if case.intent else replied:
            verdict = f"{'right' if right else 'wrong'}, {decision}"
            misses.append(f"{case.voice} said {case.words!r}, heard {text!r}: {verdict}")
    return counts, misses


def means(intent, case):
    if case.intent == "name":  # The game says a name aloud, so its sound is what must be right.
        people = getattr(intent, "people", ())
        return list(map(jellyfish.metaphone, people)) == [jellyfish.metaphone(case.target)]
    rank, suit = (part and part.name.lower() for part in (intent.rank, intent.suit))
    target = None if intent.target is None else case.players[intent.target]
    name = SAME_REPLY.get(intent.verb, intent.verb)
    return (name, rank, suit, target) == (case.intent, case.rank, case.suit, case.target)


def print_tables(results, rows):
    for heading, columns, meant in (
        ("Understood | At once | Wrong move", ("right", "at_once", "wrong"), True),
        ("Any reply | Move", ("replied", "wrong"), False),
    ):
        print(f"\n| Sound | Source | Recognizer | Clips | {heading} |")
        print("|---|---|---|" + "---:|" * (len(columns) + 1))
        for (title, system), (counts, _) in results.items():
            if bool(rows[title][0][0].intent) == meant:
                source = "real" if title in FOLDERS.values() else "synthetic"
                shares = (f"{counts[c] / counts['clips']:.1%} ({counts[c]})" for c in columns)
                cells = (title, source, system, str(counts["clips"]), *shares)
                print(f"| {' | '.join(cells)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("voices", type=Path)
    parser.add_argument("--tuning", action="store_true", help="use the cast kept for tuning")
    parser.add_argument("--no-baselines", action="store_true")
    parser.add_argument("--only", default="", help="only the rows whose title holds this")
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args()

    models.fetch("whisper")
    speech = Path(tempfile.gettempdir(), "gofish-benchmark-speech")
    speech.mkdir(exist_ok=True)
    rows = recorded_rows(args.voices)
    cast = script.TUNING if args.tuning else script.HELD_OUT
    rows |= synthetic_rows(cast, [samples for _, samples in rows["Chatter"]], speech)
    others = [STOCK, "PocketSphinx", *(["Vosk"] if models.find("vosk") else [])]
    jobs, results = {}, {}
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        for title in (title for title in rows if args.only in title):
            clips = rows[title]
            spaced = [clips[len(clips) * n // STOCK_CLIPS] for n in range(STOCK_CLIPS)]
            for system in (GAME, *(others if title in COMPARED and not args.no_baselines else ())):
                chosen = spaced if system == STOCK else clips
                jobs[title, system] = pool.submit(measure, system, chosen)
        for (title, system), job in jobs.items():
            results[title, system] = counts, misses = job.result()
            shown = misses if args.misses and system == GAME else ()
            print(f"{title}, {system}: {dict(counts)}", *shown, sep="\n  ", file=sys.stderr)
    print_tables(results, rows)


if __name__ == "__main__":
    main()
