"""Fits the matching of voice prints, or reports on it with speakers, rooms and noise kept apart.

    python -m benchmarks.recognition.prints VOICES [--recognizer whisper]
    python -m benchmarks.recognition.prints VOICES --fit

Three takes said close up teach a word, and the speaker's other takes try it. A made-up word is a
number that is taught as another rank, so that no recognizer would get it right by itself.
"""

import hashlib
import json
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import cycle, islice

import msgspec
import numpy as np
from safetensors.numpy import save_file
from scipy.linalg import eigh

from gofish_voice.frontends.voice.hearing import open_interpreter
from gofish_voice.frontends.voice.judging import Clues
from gofish_voice.frontends.voice.judging.takes import (
    FITTED,
    measures,
    path_costs,
    shape_of,
    take_of,
)
from gofish_voice.speech.recognizers.vosk import VoskRecognizer
from gofish_voice.storage.voice_prints import TAKES_NEEDED, Take

from . import rows, sound
from .cache import Results, load, options
from .fit import CREDIT, fit_choices
from .outcomes import count, print_counts
from .script import RANKS
from .split import Part

DIRECTIONS = 32
ROOMS_A_TAKE = 3


def cached_take(describer, samples, folder):
    path = folder / "takes" / describer.frames_by / hashlib.sha256(samples).hexdigest()[:24]
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            msgspec.msgpack.encode(take_of(describer.describe(samples), describer.frames_by))
        )
    return msgspec.msgpack.decode(path.read_bytes(), type=Take | None)


def aligned(clean, in_room):
    """For each clean frame, the number of the frame that it became in the room."""
    costs = path_costs(clean, in_room)
    path = [costs[-1].argmin()]
    for row in costs[-2::-1]:
        earliest = max(path[-1] - 2, 0)
        path.append(earliest + row[earliest : path[-1] + 1].argmin())
    return np.array(path[::-1])


def fit_directions(pairs):
    """The directions in which frames differ most from each other, and least from room to room."""
    frames = [[shape_of(take, None).frames for take in pair] for pair in pairs]
    clean = np.concatenate([a for a, _ in frames])
    roomy = np.concatenate([b[aligned(a, b)] for a, b in frames])
    mean = (clean.mean(axis=0) + roomy.mean(axis=0)) / 2
    changed, kept = (clean - roomy).T @ (clean - roomy), (clean - mean).T @ (roomy - mean)
    changed += 0.1 * changed.diagonal().mean() * np.eye(len(changed))
    directions = eigh(kept + kept.T, changed / len(clean))[1][:, -DIRECTIONS:]
    return np.vstack([directions, -mean @ directions])


def fit_projection(word_pairs, sentence_pairs):
    """The directions, and a column that tells a word's frames from the echo and noise around it."""
    directions = fit_directions(word_pairs + sentence_pairs)
    projection = np.pad(directions, ((0, 0), (0, 1))).astype(np.float32)
    x, y = [], []
    for clean, in_room in word_pairs:
        path = aligned(*(shape_of(take, projection).frames for take in (clean, in_room)))
        x += [shape_of(take, None).frames for take in (clean, in_room)]
        places = np.arange(len(x[-1]))
        y += [np.ones(len(x[-2])), np.where((path[0] <= places) & (places <= path[-1]), 1, -1)]
    x = np.pad(np.concatenate(x), ((0, 0), (0, 1)), constant_values=1)
    projection[:, -1] = np.linalg.solve(x.T @ x + np.eye(x.shape[1]), x.T @ np.concatenate(y))
    return projection


def with_another_word(results, word, words, rng):
    """The speaker's last take of a word, run together with one of another word."""
    other = rng.choice([each for each in words if each != word])
    both = [results.samples(words[each][-1]) for each in rng.permutation([word, other])]
    return np.concatenate(both)


def choices(speakers, strangers, projection):
    """Prints of one word, a few or most, tried with later takes, other words and other voices."""
    rng = np.random.default_rng(0)

    def shape(takes, in_room=False):
        take = takes[rng.integers(1, len(takes)) if in_room else 0]
        return take and shape_of(take, projection)

    for words, phrases in speakers:
        for _ in range(100):
            taught = rng.choice(list(words), rng.choice([1, 1, 3, 7]), replace=False)
            teaching, playing = rng.random(2) < (0.3, 0.6)
            *order, last = rng.permutation(len(words[taught[0]]))[: TAKES_NEEDED + 1]
            voice = {word: [shape(words[word][at], teaching) for at in order] for word in taught}
            others = rng.choice([word for word in words if word not in taught], 2)
            tries = [(word, words[word][last]) for word in (*taught, *others)]
            tries += [(None, each[rng.integers(len(each))]) for each in strangers]
            tries.append((None, phrases[taught[0]]))
            for word, takes in tries if all(map(all, voice.values())) else ():
                if heard := shape(takes, playing):
                    found = measures(heard, list(voice.values()))
                    yield found, [each == word for each in voice], 1


def fit(results, describer):
    """The projection, the weights with it, and the weights without it."""
    part, rng = results.part, np.random.default_rng(0)

    def takes(samples, rooms):
        """As it was said, and then in rooms."""
        ways = (sound.in_room(samples, rng, part, rng.uniform(8, 22)) for _ in range(rooms))
        return [cached_take(describer, each, results.folder) for each in (samples, *ways)]

    def pairs(clips, start=0, stop=None):
        found = (takes(results.samples(clip)[start:stop], 2) for clip in clips)
        return [(clean, each) for clean, *roomy in found for each in roomy if clean and each]

    lone = rows.recorded(part, "many-words")[::3] + rows.recorded(part, "child-words")
    word_pairs = pairs(lone + rows.recorded(part, "child-nouns"))
    sentence_pairs = pairs(rows.recorded(part, "chatter"), 8_000, 32_000)
    projection = fit_projection(word_pairs, sentence_pairs)
    speakers = [
        (
            {w: [takes(results.samples(c), ROOMS_A_TAKE) for c in words[w]] for w in words},
            {w: takes(with_another_word(results, w, words, rng), ROOMS_A_TAKE) for w in words},
        )
        for words in rows.speakers_with_takes(part).values()
    ]
    strangers = sentence_pairs, pairs(rows.no_move_words(part, 3))
    weights = (fit_choices(choices(speakers, strangers, p), 0.005) for p in (projection, None))
    return np.ascontiguousarray(projection), *weights


def save(results):
    whisper = load("whisper")
    cepstra = VoskRecognizer.__new__(VoskRecognizer)  # Its frames need no model.
    projections, weights = {}, {}
    for describer in (cepstra, whisper):
        maker = describer.frames_by
        projections[maker], weights[maker], weights["others"] = fit(results, describer)
    credit = CREDIT.replace("fit.py", "prints.py")
    save_file(projections, FITTED.with_suffix(".safetensors"), {"credit": credit})
    text = json.dumps({"credit": credit, "weights": weights}, indent=1, ensure_ascii=False)
    FITTED.with_suffix(".json").write_text(text + "\n", encoding="utf-8")


def report(results, made_up_only):
    interpreter = open_interpreter(results.recognizer, results.model, threads=1)
    counts, rng = defaultdict(Counter), np.random.default_rng(0)
    strangers = cycle(rows.no_move_words(results.part, 4))

    def tally(title, samples, case, voice, rooms=1):
        for place, way in (("close", sound.close), *[("in rooms", sound.in_room)] * rooms):
            heard = way(samples, rng, results.part)
            verdict = interpreter.hear(heard, rows.context_of(case), Clues(takes=voice))
            counts[f"{title}, {place}"] += count(verdict, case)

    for words in rows.speakers_with_takes(results.part).values():
        taught = {
            word: [interpreter.take(results.samples(clip)) for clip in clips[:TAKES_NEEDED]]
            for word, clips in words.items()
        }
        other = dict(zip(words, [*list(words)[3:], *list(words)[:3]], strict=True))
        made_up = {other[word]: takes for word, takes in taught.items()}
        for word, clips in words.items():
            for clip in clips[TAKES_NEEDED:]:
                case = replace(clip.case, card=other[word])
                tally("Made-up words", results.samples(clip), case, made_up, rooms=2)
            if not made_up_only:
                for stranger in islice(strangers, 4):
                    tally(
                        "Others' words, beside a print",
                        results.samples(stranger),
                        stranger.case,
                        made_up,
                    )
                said, case = results.samples(clips[-1]), clips[-1].case
                tally("Usual words", said, case, taught)
                tally("Beside one made-up word", said, case, {RANKS[-1]: taught[other[word]]})
    print_counts(counts)


if __name__ == "__main__":
    parser = options(__doc__)
    parser.add_argument("--fit", action="store_true", help="rewrite the shipped weights")
    parser.add_argument("--made-up-only", action="store_true", help="leave out the other rows")
    args = parser.parse_args()
    results = Results(Part(args.voices, not args.fit), args.cache, args.recognizer, args.model)
    if args.fit:
        save(results)
    else:
        report(results, args.made_up_only)
