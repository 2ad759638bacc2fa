"""Rebuilds a recognizer's calibration from the part of the recordings that is kept for fitting.

    python -m benchmarks.recognition.fit VOICES [--recognizer whisper]

It prints how the judge does on speakers left out in turn. The reported part is never read.
"""

import json
import zlib
from collections import Counter, defaultdict

import numpy as np
from safetensors.numpy import save_file
from scipy.optimize import minimize
from scipy.special import log_softmax

from gofish_voice.dialogue import Verb
from gofish_voice.frontends.voice.hearing import best_verdict
from gofish_voice.frontends.voice.judging import NO_CLUES, Calibration
from gofish_voice.frontends.voice.judging.calibration import FOLDER
from gofish_voice.frontends.voice.judging.classifier import Classifier, Opinion, summary
from gofish_voice.frontends.voice.judging.evidence import meanings

from . import rows
from .cache import Results, load, options
from .outcomes import count, means, print_counts, typed
from .script import ANIMALS, RANKS
from .split import Part

FOLDS = 4
LONG_ROW = 150  # clips
WORDS = (*RANKS, *ANIMALS)
#: How much of what is heard just after a prompt each row stands for. These are assumed.
SHARES = {
    "cards": 24,
    "other cards": 10,
    "synthetic cards": 8,
    "asks": 12,
    "commands": 4,
    "replies": 12,
    "replies in rooms": 10,
    "replies at set-up": 5,
    "fresh phrases": 30,
    "fresh talk": 25,
    "lone commands": 8,
    "lone names": 5,
    "cards abroad": 5,
    "lone words abroad": 12,
    "lone words": 16,
    "near misses": 10,
    "nearly asks": 5,
    "talk": 45,
    "scraps of talk": 8,
    "noise": 10,
    "scraps of noise": 20,
}
#: Which way a measure may count. The data are too few to be left to find that out.
FOR = ("awaited", "score", "share", "a card", "lead", "speech", "favoured")
AGAINST = (
    "behind",
    "close",
    "part",
    "stray",
    "strange",
    "rare",
    "unclear",
    "words left",
    "words added",
    "unlike",
    "inside",
    "sound",
)
#: These count at least so much against. The clips hold too few of the talk that they guard against.
AT_LEAST = {
    "any: behind other meanings": -0.4,
    "phrase: behind another card": -0.8,
    "word: behind another card": -0.7,
    "word: behind other meanings": -0.3,
    "any: behind the same card": -0.2,
    "any: unclear stock word": -1.0,
    "phrase: behind other talk": -0.25,
    "any: behind talk in real words": -0.1,
    "any: behind talk in real words, at first": -0.5,
    "any: behind talk in real words, clearly": -0.25,
    "phrase: inside other talk": -4.0,
    "phrase: words added": -3.0,
}
CREDIT = (
    "Fitted by benchmarks/recognition/fit.py to speechocean762 (Junbo Zhang and colleagues), the "
    "Free Spoken Digit Dataset (its contributors, CC BY-SA 4.0), Speech Commands (Pete Warden and "
    "Google, CC BY 4.0), the AMI Meeting Corpus (CC BY 4.0), the Aachen Impulse Response database "
    "(Jeub, Schäfer and Vary, MIT), ESC-10 (Karol Piczak, CC BY 3.0), and speech made with "
    "Kokoro, Piper, flite and eSpeak."
)


def fold_of(clip):
    return zlib.crc32((clip.case.voice or clip.key).encode()) % FOLDS


def fit_classifiers(results, fitted, frames_by):
    """One for each fold, which has not heard that fold's speakers, and one for all."""
    clips = rows.word_clips(results.part) + rows.noise_clips()
    found = results.frames(clips)
    sentences = [*fitted["talk"], *fitted["commands"], *fitted["fresh talk"]][::2]
    found += [versions[0] for versions in results.recognitions(sentences)]
    described = zip(clips + sentences, found, strict=True)
    clips, x = zip(*((c, summary(each)) for c, each in described if each.frames.size), strict=True)
    x, y = np.stack(x), np.array([_row_of(clip.case) for clip in clips])
    folds = np.array([fold_of(clip) for clip in clips])
    each_fold = (_softmax_regression(x[folds != n], y[folds != n]) for n in range(FOLDS + 1))
    return [Classifier("en", frames_by, WORDS, weights) for weights in each_fold]


def _row_of(case):
    word = case.card or case.words
    return WORDS.index(word) if word in WORDS else len(WORDS) + (not case.voice)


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

    bounds = [_bounds(name) for name in names]

    def loss(w):
        odds = np.exp((x @ w).clip(-60, 60))
        total, good = 1 + np.bincount(owner, odds), nobody + np.bincount(owner, odds * right)
        slope = (weight[owner] * odds * (1 / total[owner] - right / good[owner])) @ x
        return weight @ np.log(total / good) + shrinks @ w**2 / 2, slope + shrinks * w

    return dict(zip(names, _minimum(loss, len(names), bounds).round(4).tolist(), strict=True))


def _bounds(name):
    measure = name.split(": ")[-1]
    most = AT_LEAST.get(name, 0) if measure.startswith(AGAINST) else None
    return 0 if measure.startswith(FOR) else None, most


def _minimum(loss, size, bounds=None):
    return minimize(loss, np.zeros(size), jac=True, bounds=bounds, method="L-BFGS-B").x


def meaning_choices(clip, recognition, classifier, weight):
    """A word that the classifier knows is also judged without it, as any other word would be."""
    context, exact = rows.context_of(clip.case), typed(clip.case)
    if exact and exact.sure and exact.verb != Verb.ASK and not means(exact, clip.case):
        return  # The parser disagrees with the label, and no judge of sound can mend that.
    opinion = classifier.opinion(recognition, context) if recognition.hypotheses else Opinion()
    versions = [opinion, opinion._replace(words={})] if opinion.words else [opinion]
    for each in versions:
        found = meanings(recognition, context, each)
        right = [means(each.intent, clip.case) for each in found]
        # Wrong names can be corrected, which is better than no reply.
        if clip.case.intent == "name" and not any(right):
            right = [each.intent.verb == Verb.LINEUP for each in found]
        yield [meaning.measures for meaning in found], right, weight / len(versions)


def fit_meanings(results, fitted, classifiers):
    """Each clip is measured with a classifier that has not heard its speaker."""
    heard, choices = [], []
    for title, clips in fitted.items():
        for clip, found in zip(clips, results.recognitions(clips), strict=True):
            fold, weight = fold_of(clip), SHARES[title] / len(clips)
            heard.append((title, clip, found))
            measured = meaning_choices(clip, found[0], classifiers[fold], weight)
            choices += [(fold, each) for each in measured]
    *left_out, weights = (
        fit_choices([each for fold, each in choices if fold != n], 0.8) for n in range(FOLDS + 1)
    )
    counts = defaultdict(Counter)
    for title, clip, found in heard:
        calibration = Calibration(left_out[fold_of(clip)], classifiers[fold_of(clip)])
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
    parser.add_argument("--every", type=int, default=1, help="thin the long rows, to save time")
    args = parser.parse_args()
    results = Results(Part(args.voices, reported=False), args.cache, args.recognizer, args.model)
    every_row = rows.fitted_rows(results.part).items()
    fitted = {title: row[:: args.every] if row[LONG_ROW:] else row for title, row in every_row}
    frames_by = load(args.recognizer, args.model).frames_by
    *unheard, classifier = fit_classifiers(results, fitted, frames_by)
    data = {"about": CREDIT, "weights": fit_meanings(results, fitted, unheard)}
    stem = FOLDER / args.recognizer
    save(classifier, stem.with_suffix(".safetensors"))
    stem.with_suffix(".json").write_text(json.dumps(data, indent=1) + "\n", newline="\n")


if __name__ == "__main__":
    main()
