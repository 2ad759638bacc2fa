"""How well the game understands speech that nothing was fitted to, and ignores everything else.

    python benchmarks/recognition.py VOICES

VOICES is a folder of recordings; docs/recognition.md describes it. Needs flite, npm and the
`bench` and `piper` extras. Prints Markdown tables, and with --misses each miss as well.
"""

import sys
import zlib
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import permutations

import numpy as np
import recognition_languages
import recognition_rows as rows
import recognition_sound as sound
from recognition_baselines import pocketsphinx, stock_whisper
from recognition_cache import Results, load, options
from recognition_outcomes import count, print_counts
from recognition_script import RANKS
from recognition_split import Part

from gofish_voice.dialogue import decide
from gofish_voice.engine import RANKS as ENGINE_RANKS
from gofish_voice.frontends.voice.hearing import best_verdict
from gofish_voice.frontends.voice.judging import NO_CLUES, Calibration, Clues, Heard
from gofish_voice.frontends.voice.recognizers import RECOGNIZERS
from gofish_voice.storage.voice_prints import TAKES_NEEDED

HELD = 5
IN_ROOMS = ("Children's number words, in rooms", "Adults' number words, in rooms")
NOT_FOR_US = ("Chatter", "Meetings and coffee orders", "Household noise")


class Bench:
    def __init__(self, results):
        self.results = results
        stem = RECOGNIZERS[results.recognizer].calibration
        self.calibration = Calibration.load(stem, load(results.recognizer, results.model).frames_by)
        self.rows = rows.reported_rows(results.part) | dict(
            recognition_languages.rows(results.part)
        )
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
        for clip in (clip for title in IN_ROOMS for clip in self.rows[title]):
            said = ENGINE_RANKS[RANKS.index(clip.case.card)]
            others = [rank for rank in ENGINE_RANKS if rank != said]
            np.random.default_rng(zlib.crc32(clip.key.encode())).shuffle(others)
            for title, held in (("held", [said, *others]), ("not held", others)):
                heard = self.hear(clip, Clues(held=frozenset(held[:HELD])))
                yield f"Number words in rooms, {title}", count(heard, clip.case)

    def second_tries(self):
        """After a first try that came to nothing, another clip of that speaker and word."""
        same = defaultdict(list)
        for clip in (clip for title in IN_ROOMS for clip in self.rows[title]):
            same[clip.case].append(clip)
        for first, second in (pair for clips in same.values() for pair in permutations(clips, 2)):
            heard = self.hear(first)
            if not (heard.sure or count(heard, first.case)["right"]):
                clues = Clues(earlier=heard.chances, refused=frozenset({heard.intent} - {None}))
                yield "A second try, alone", count(self.hear(second), second.case)
                yield "A second try, with the first", count(self.hear(second, clues), second.case)

    def voice_prints(self):
        """Three takes teach a word, and the speaker's other takes try it."""
        for words in rows.speakers_with_takes(self.results.part).values():
            clips = [clip for takes in words.values() for clip in takes]
            self.results.recognitions(clips + rows.heard(clips, sound.in_room))
            voice = {
                word: [self.hear(clip).take for clip in takes[:TAKES_NEEDED]]
                for word, takes in words.items()
            }
            # As another rank, each sound means something that no recognizer would take it for.
            swapped = dict(zip(voice, RANKS[::-1], strict=False))
            for word, takes in words.items():
                for clip in takes[TAKES_NEEDED:]:
                    yield from self._try_prints(clip, word, voice, swapped)
            taught = Clues(takes=voice)
            for title in NOT_FOR_US:
                for clip in self.rows[title]:
                    yield "Talk and noise, with a print", count(self.hear(clip, taught), clip.case)

    def baselines(self):
        """Other recognizers on the same real words and talk. They act on whatever they write."""
        for name, hear in (
            ("Stock faster-whisper", stock_whisper()),
            ("PocketSphinx", pocketsphinx()),
        ):
            for title in (*IN_ROOMS, "Chatter"):
                for clip in self.rows[title]:
                    context = rows.context_of(clip.case)
                    text, intent = hear(self.results.samples(clip), context)
                    heard = Heard(
                        text, bool(intent and intent.sure), intent, decide(intent, context)
                    )
                    yield f"{title}: {name}", count(heard, clip.case)

    def _try_prints(self, clip, word, voice, swapped):
        made_up = replace(clip.case, card=swapped[word])
        every = Clues(takes={swapped[each]: takes for each, takes in voice.items()})
        only = Clues(takes={swapped[word]: voice[word]})
        for place, said in (("close", clip), ("in rooms", clip._replace(way=sound.in_room))):
            yield f"Eight made-up words, {place}", count(self.hear(said, every), made_up)
            yield f"One made-up word, {place}", count(self.hear(said, only), made_up)
            yield f"Usual words, {place}", count(self.hear(said, Clues(takes=voice)), clip.case)
            for other in voice.keys() - {word}:
                beside = Clues(takes={swapped[other]: voice[other]})
                yield f"Beside one made-up word, {place}", count(self.hear(said, beside), clip.case)
            yield f"The same with no print, {place}", count(self.hear(said), clip.case)


def main():
    parser = options(__doc__)
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--baselines", action="store_true", help="run other recognizers too")
    args = parser.parse_args()
    bench = Bench(
        Results(Part(args.voices, reported=True), args.cache, args.recognizer, args.model)
    )
    for outcomes in (
        bench.plain(args.misses),
        bench.with_a_hand(),
        bench.second_tries(),
        bench.voice_prints(),
        *([bench.baselines()] if args.baselines else ()),
    ):
        counts = defaultdict(Counter)
        for title, outcome in outcomes:
            counts[title] += outcome
        print_counts(counts)


if __name__ == "__main__":
    main()
