"""Rebuilds a recognizer's calibration from the part of the recordings that is kept for fitting.

    python benchmarks/recognition_fit.py VOICES

It prints how the judge does on speakers left out in turn. The reported part is never read.
"""

import json
import zlib
from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
import recognition_rows as rows
import recognition_sound as sound
from recognition_cache import Results, load, options
from recognition_outcomes import count, means, print_counts
from recognition_script import ANIMALS, RANKS
from recognition_split import Part
from safetensors.numpy import save_file
from scipy.optimize import minimize
from scipy.special import log_softmax

from gofish_voice.frontends.voice.hearing import best_verdict
from gofish_voice.frontends.voice.judging import NO_CLUES, Calibration
from gofish_voice.frontends.voice.judging.classifier import Classifier, summary
from gofish_voice.frontends.voice.judging.evidence import meanings
from gofish_voice.frontends.voice.judging.takes import likenesses, take_of
from gofish_voice.frontends.voice.recognizers import RECOGNIZERS

FOLDS = 4
WORDS = (*RANKS, *ANIMALS)
#: How much of what is heard just after a prompt each row stands for. These are assumed.
SHARES = {
    "cards": 24,
    "other cards": 10,
    "synthetic cards": 8,
    "asks": 18,
    "commands": 10,
    "replies": 8,
    "lone words": 6,
    "near misses": 3,
    "talk": 25,
    "noise": 6,
}
#: Which way a measure may count. The data are too few to be left to find that out.
FOR = ("ahead", "awaited", "is the", "score", "share", "a card", "lead")
AGAINST = (
    "behind",
    "no speech",
    "not speech",
    "part",
    "stray",
    "unlike",
    "unclear",
    "words ",
    "inside",
    "counting",
    "sound",
)
CREDIT = (
    "Fitted by benchmarks/recognition_fit.py to speechocean762 (Junbo Zhang and colleagues), the "
    "Free Spoken Digit Dataset (its contributors, CC BY-SA 4.0), Speech Commands (Pete Warden and "
    "Google, CC BY 4.0), the AMI Meeting Corpus (CC BY 4.0), the Aachen Impulse Response database "
    "(Jeub, Schäfer and Vary, MIT), ESC-10 (Karol Piczak, CC BY 3.0), and speech made with "
    "Kokoro, Piper and flite."
)


def fold_of(clip):
    return zlib.crc32((clip.case.voice or clip.key).encode()) % FOLDS


def fit_words(results, frames_by):
    """A classifier for each fold, which has not heard that fold's speakers, and one for all."""
    clips = rows.word_clips(results.part)
    described = zip(clips, results.frames(clips), strict=True)
    clips, x = zip(*((clip, summary(each)) for clip, each in described), strict=True)
    x = np.stack(x)
    said = (clip.case.card or clip.case.words for clip in clips)
    y = np.array([WORDS.index(word) if word in WORDS else len(WORDS) for word in said])
    folds = np.array([fold_of(clip) for clip in clips])
    fitted = [_softmax_regression(x[folds != n], y[folds != n]) for n in range(FOLDS + 1)]
    return [Classifier("en", frames_by, WORDS, weights) for weights in fitted]


def fit_speech(results, frames_by):
    """As `fit_words`, for telling speech from other sound."""
    clips = [clip for row in rows.fitted_rows(results.part).values() for clip in row]
    found = [versions[0] for versions in results.recognitions(clips)]
    noises = rows.noise_clips()
    heard = zip(clips + noises, found + results.frames(noises), strict=True)
    clips, x = zip(
        *((clip, summary(each)) for clip, each in heard if each.frames.size), strict=True
    )
    x, y = np.stack(x), np.array([int(not clip.case.voice) for clip in clips])
    folds = np.array([fold_of(clip) for clip in clips])
    fitted = [_softmax_regression(x[folds != n], y[folds != n]) for n in range(FOLDS + 1)]
    return [Classifier("", frames_by, ("speech",), weights) for weights in fitted]


def _softmax_regression(x, y, shrink=0.1):
    """Every class counts alike, however many clips it has."""
    centre, scale = x[:, :-1].mean(axis=0), x[:, :-1].std(axis=0)
    z = np.column_stack([(x[:, :-1] - centre) / scale, x[:, -1]])
    wanted = np.eye(y.max() + 1, dtype=np.float32)[y]
    weight = (1 / wanted.sum(axis=0) / wanted.shape[1])[y, None]

    def loss(flat):
        w = flat.reshape(wanted.shape[1], -1).astype(np.float32)
        logs = log_softmax(z @ w.T, axis=1)
        slope = (weight * (np.exp(logs) - wanted)).T @ z + shrink * w
        return -(weight * wanted * logs).sum() + shrink / 2 * (w * w).sum(), slope.ravel()

    w = _minimum(loss, wanted.shape[1] * z.shape[1]).reshape(wanted.shape[1], -1)
    plain = w[:, :-1] / scale
    return np.column_stack([plain, w[:, -1] - plain @ centre]).astype(np.float32)


def fit_choices(choices, shrink):
    """Conditional logistic regression. A choice is its rivals' measures, which of them are right
    (none, if it was meant for nobody) and its weight.
    """
    choices = [each for each in choices if each[0]]
    names = sorted({name for rivals, _, _ in choices for each in rivals for name in each})
    x = np.array([[each.get(n, 0) for n in names] for rivals, _, _ in choices for each in rivals])
    right = np.concatenate([each[1] for each in choices])
    owner = np.repeat(np.arange(len(choices)), [len(each[0]) for each in choices])
    weight = np.array([each[2] for each in choices], float)
    weight *= len(weight) / weight.sum()
    nobody = np.bincount(owner, right) == 0
    # What only some groups have is held nearer to nothing than what all share.
    shrinks = np.array([shrink * (1 if name.startswith("any") else 4) for name in names])

    measures = [name.split(": ")[-1] for name in names]
    bounds = [
        (0 if m.startswith(FOR) else None, 0 if m.startswith(AGAINST) else None) for m in measures
    ]

    def loss(w):
        odds = np.exp((x @ w).clip(-60, 60))
        total, good = 1 + np.bincount(owner, odds), nobody + np.bincount(owner, odds * right)
        slope = (weight[owner] * odds * (1 / total[owner] - right / good[owner])) @ x
        return weight @ np.log(total / good) + shrinks @ w**2 / 2, slope + shrinks * w

    return dict(zip(names, _minimum(loss, len(names), bounds).round(4).tolist(), strict=True))


def _minimum(loss, size, bounds=None):
    return minimize(loss, np.zeros(size), jac=True, bounds=bounds, method="L-BFGS-B").x


def meaning_choices(clip, recognition, calibration, weight):
    """A word that the classifier knows is also judged without it, as any other word would be."""
    context = rows.context_of(clip.case)
    known = calibration.classify(recognition, context)
    versions = [known, known._replace(words={})] if known.words else [known]
    for each in versions:
        found = meanings(recognition, context, each)
        right = [means(meaning.intent, clip.case) for meaning in found]
        yield [meaning.measures for meaning in found], right, weight / len(versions)


def takes_of(results, clips, frames_by):
    return [take_of(each, frames_by) for each in results.frames(clips)]


def take_choices(results, frames_by):
    """Prints of one word, a few or all, tried with later takes, other words and other voices."""
    fitted = rows.fitted_rows(results.part)
    no_cards = (*fitted["lone words"], *fitted["talk"], *fitted["noise"])[::3]
    strangers = list(filter(None, takes_of(results, no_cards, frames_by)))
    rng = np.random.default_rng(0)
    for words in rows.speakers_with_takes(results.part).values():
        takes = {
            (word, way): takes_of(results, rows.heard(clips, way), frames_by)
            for word, clips in words.items()
            for way in (sound.close, sound.in_room)
        }
        for _ in range(60):
            taught = rng.choice(list(words), rng.choice([1, 1, 3, 7]), replace=False)
            teaching, playing = rng.choice([sound.close, sound.in_room], 2, p=[0.6, 0.4])
            order = rng.permutation(len(words[taught[0]]))
            voice = {word: [takes[word, teaching][at] for at in order[:3]] for word in taught}
            others = rng.choice([word for word in words if word not in taught], 2)
            tries = [(word, takes[word, playing][order[3]]) for word in (*taught[:2], *others)]
            tries.append((None, strangers[rng.integers(len(strangers))]))
            if not all(all(each) for each in voice.values()):
                continue
            for word, take in (each for each in tries if each[1]):
                found = likenesses(take, voice)
                yield list(found.values()), [each == word for each in found], 1


def fit_meanings(results, frames_by, classifiers):
    """Each clip is measured with classifiers that have not heard its speaker."""
    by_fold = [Calibration(frames_by, {}, {}, each) for each in classifiers]
    heard, choices = [], []
    for title, clips in rows.fitted_rows(results.part).items():
        for clip, found in zip(clips, results.recognitions(clips), strict=True):
            fold, weight = fold_of(clip), SHARES[title] / len(clips)
            heard.append((title, clip, found))
            choices += [(fold, c) for c in meaning_choices(clip, found[0], by_fold[fold], weight)]
    *left_out, weights = (
        fit_choices([each for fold, each in choices if fold != n], 0.2) for n in range(FOLDS + 1)
    )
    counts = defaultdict(Counter)
    for title, clip, found in heard:
        calibration = replace(by_fold[fold_of(clip)], meanings=left_out[fold_of(clip)])
        verdict = best_verdict(found, rows.context_of(clip.case), calibration, NO_CLUES)
        counts[title] += count(verdict, clip.case)
    print_counts(counts)
    return weights


def save(classifier, path):
    about = {"language": classifier.language, "frames_by": classifier.frames_by, "about": CREDIT}
    tensors = {"weights": classifier.weights.astype(np.float16)}
    save_file(tensors, path, about | {"words": json.dumps(classifier.words)})


def main():
    parser = options(__doc__)
    parser.add_argument("--prints-only", action="store_true", help="needs no English model")
    args = parser.parse_args()
    results = Results(Part(args.voices, reported=False), args.cache, args.recognizer, args.model)
    frames_by = load(args.recognizer, args.model).frames_by
    stem = RECOGNIZERS[args.recognizer].calibration
    data = json.loads(stem.with_suffix(".json").read_bytes())
    data["takes"] = fit_choices(take_choices(results, frames_by), 0.005)
    if not args.prints_only:
        fitted = (fit_words(results, frames_by), fit_speech(results, frames_by))
        *unheard, (words, speech) = zip(*fitted, strict=True)
        data |= {"about": CREDIT, "meanings": fit_meanings(results, frames_by, unheard)}
        save(words, f"{stem}-cards-en.safetensors")
        save(speech, f"{stem}-speech.safetensors")
    stem.with_suffix(".json").write_text(json.dumps(data, indent=1) + "\n", newline="\n")


if __name__ == "__main__":
    main()
