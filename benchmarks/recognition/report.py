"""How well the game understands speech that nothing was fitted to, and ignores everything else.

    python -m benchmarks.recognition.report VOICES [--recognizer whisper]

VOICES is a folder of recordings; docs/recognition.md describes it. Needs flite, npm and the
`bench` extra. Prints Markdown tables, and with --misses each miss as well.
"""

import re
import sys
import zlib
from collections import Counter, defaultdict
from itertools import permutations

import numpy as np

from gofish_voice.dialogue import decide
from gofish_voice.engine import RANKS as ENGINE_RANKS
from gofish_voice.frontends.voice.hearing import best_verdict
from gofish_voice.frontends.voice.judging import NO_CLUES, Calibration, Clues, Heard

from . import rows
from .baselines import pocketsphinx, stock_whisper
from .cache import Results, load, options
from .outcomes import count, print_counts
from .script import RANKS
from .split import Part

HELD = 5
IN_ROOMS = ("Children's number words, in rooms", "Adults' number words, in rooms")


class Bench:
    def __init__(self, results, wanted):
        self.results = results
        frames_by = load(results.recognizer, results.model).frames_by
        self.calibration = Calibration.load(results.recognizer, frames_by)
        every_row = rows.reported_rows(results.part).items()
        self.rows = {title: clips for title, clips in every_row if re.search(wanted, title)}
        clips = [clip for row in self.rows.values() for clip in row]
        self.found = dict(zip(clips, results.recognitions(clips), strict=True))

    def hear(self, clip, clues=NO_CLUES):
        if clip not in self.found:
            [self.found[clip]] = self.results.recognitions([clip])
        return best_verdict(self.found[clip], rows.context_of(clip.case), self.calibration, clues)

    def plain(self, show_misses):
        for title, clips in self.rows.items():
            for clip in clips:
                heard, case = self.hear(clip), clip.case
                yield title, (outcome := count(heard, case))
                if show_misses and (outcome["at_once"] < 1 if case.intent else outcome["replied"]):
                    verdict = f"{heard.text!r}, {heard.decision}"
                    print(f"{title}: {case.voice} said {case.words!r}: {verdict}", file=sys.stderr)

    def with_a_hand(self):
        for clip in (clip for title in IN_ROOMS for clip in self.rows.get(title, ())):
            said = ENGINE_RANKS[RANKS.index(clip.case.card)]
            others = [rank for rank in ENGINE_RANKS if rank != said]
            np.random.default_rng(zlib.crc32(clip.key.encode())).shuffle(others)
            for title, held in (("held", [said, *others]), ("not held", others)):
                heard = self.hear(clip, Clues(held=frozenset(held[:HELD])))
                yield f"Number words in rooms, {title}", count(heard, clip.case)

    def second_tries(self):
        """After a first try that came to nothing, another clip of that speaker and word."""
        same = defaultdict(list)
        for clip in (clip for title in IN_ROOMS for clip in self.rows.get(title, ())):
            same[clip.case].append(clip)
        for first, second in (pair for clips in same.values() for pair in permutations(clips, 2)):
            heard = self.hear(first)
            if not (heard.sure or count(heard, first.case)["right"]):
                clues = Clues(earlier=heard.chances, refused=frozenset({heard.intent} - {None}))
                yield "A second try, alone", count(self.hear(second), second.case)
                yield "A second try, with the first", count(self.hear(second, clues), second.case)

    def baselines(self):
        """Other recognizers on the same real words and talk. They act on whatever they write."""
        for name, hear in (
            ("Stock faster-whisper", stock_whisper()),
            ("PocketSphinx", pocketsphinx()),
        ):
            for title in (*IN_ROOMS, "Chatter"):
                for clip in self.rows.get(title, ()):
                    context = rows.context_of(clip.case)
                    text, intent = hear(self.results.samples(clip), context)
                    heard = Heard(text, intent, decide(intent, context))
                    yield f"{title}: {name}", count(heard, clip.case)


def main():
    parser = options(__doc__)
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--baselines", action="store_true", help="run other recognizers too")
    parser.add_argument("--rows", default="", help="a pattern for the titles of the rows to run")
    args = parser.parse_args()
    bench = Bench(
        Results(Part(args.voices, reported=True), args.cache, args.recognizer, args.model),
        args.rows,
    )
    for outcomes in (
        bench.plain(args.misses),
        bench.with_a_hand(),
        bench.second_tries(),
        *([bench.baselines()] if args.baselines else ()),
    ):
        counts = defaultdict(Counter)
        for title, outcome in outcomes:
            counts[title] += outcome
        print_counts(counts)


if __name__ == "__main__":
    main()
