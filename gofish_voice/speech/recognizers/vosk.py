"""Vosk, for a computer that can run neither of the others.

It decodes freely, and a word or two is decoded again with a grammar of the awaited words. Each
gets a new decoder, because changing the grammar of a running one kills the process.
"""

import json
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from .. import libraries
from .recognition import (
    FRAME_SECONDS,
    LONGEST_SECONDS,
    RATE,
    Array,
    Hypothesis,
    Recognition,
    Vocabulary,
    is_lone,
    loudness_of,
    pooled,
)
from .spectra import log_bands

_UNKNOWN = ("[unk]", "<UNK>", "<unk>")  # Models differ in what they call it.
_RIVALS = 10
# A grammar fits any sound to one of its words, so these start this many nats behind.
_FORCED = 4.0

# The small models drop a rival that is 2 nats behind, which would make every result look certain.
_LATTICE_BEAM = 8.0
# Kaldi scores neighbouring frames as if they were independent, which overstates every lead.
_SCORE_SCALE = 0.5
_CEPSTRA = 12


def unzip(source: Path, target: Path) -> None:
    """Unpack the one archive in `source`, less its top folder."""
    shutil.unpack_archive(next(source.glob("*.zip")), target)
    [top] = target.iterdir()
    for path in top.iterdir():
        path.rename(target / path.name)
    top.rmdir()


class VoskRecognizer:
    frames_by = "cepstra-1"  # Vosk does not hand out its own features.

    def __init__(self, folder: Path, threads: int) -> None:
        vosk = libraries.load("vosk")
        vosk.SetLogLevel(-3)  # Even errors, which we report in our own words.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            widened = _with_wider_lattice(folder, Path(scratch))
            self._model = vosk.Model(libraries.openable(widened))
        self._new_decoder = partial(vosk.KaldiRecognizer, self._model, RATE)

    def recognize(self, samples: Array, vocabulary: Vocabulary) -> Recognition:
        if not 0 < len(samples) <= LONGEST_SECONDS * RATE:
            return Recognition()
        audio = (np.nan_to_num(samples).clip(-1, 1) * 32_767).astype("<i2").tobytes()
        found = _decode(self._new_decoder(), audio)
        awaited = [text for text in map(str.lower, vocabulary.awaited) if self._knows(text)]
        if awaited and found and is_lone(found[0].text):
            grammar = json.dumps([*awaited, *filter(self._knows, _UNKNOWN)], ensure_ascii=False)
            forced = _decode(self._new_decoder(grammar), audio)
            found = pooled([*found, *(Hypothesis(text, x - _FORCED) for text, x in forced)], max)
        return Recognition(found, _cepstra(samples), loudness_of(samples))

    def describe(self, samples: Array) -> Recognition:
        return Recognition((), _cepstra(samples), loudness_of(samples))

    def _knows(self, text: str) -> bool:
        return all(self._model.vosk_model_find_word(word) >= 0 for word in text.split())


def _decode(decoder: Any, audio: bytes) -> list[Hypothesis]:
    decoder.SetMaxAlternatives(_RIVALS)
    decoder.AcceptWaveform(audio)
    return weigh(json.loads(decoder.FinalResult()).get("alternatives", []))


def weigh(alternatives: Sequence[Mapping[str, Any]]) -> list[Hypothesis]:
    """Vosk's list, with scores that add up to a probability of one. None for silence."""
    if not any(each["text"].strip() for each in alternatives):
        return []
    words = (each["text"].split() for each in alternatives)
    texts = (" ".join(word for word in each if word not in _UNKNOWN) for each in words)
    scores = _SCORE_SCALE * np.array([each["confidence"] for each in alternatives])
    return pooled(map(Hypothesis, texts, (scores - np.logaddexp.reduce(scores)).tolist()))


def _cepstra(samples: Array) -> Array:
    """The broad shape of each frame's spectrum, whatever its level."""
    bands = log_bands(samples, int(RATE * FRAME_SECONDS))
    places = (np.arange(bands.shape[1]) + 0.5) / bands.shape[1]
    orders = np.arange(1, _CEPSTRA + 1)
    # Higher orders are smaller, and are lifted so that they count too.
    basis = np.cos(np.pi * np.outer(places, orders)) * np.sqrt(orders)
    return np.asarray(bands @ basis, np.float32)


def _with_wider_lattice(folder: Path, scratch: Path) -> Path:
    """A stand-in for the folder with one setting changed: Vosk takes settings no other way."""
    settings = Path("conf", "model.conf")
    text = (folder / settings).read_text(encoding="utf-8")
    stand_in = scratch / "model"
    for path in folder.rglob("*"):
        if path.is_file() and path != folder / settings:
            _link(path.absolute(), stand_in / path.relative_to(folder))
    (stand_in / settings).write_text(f"{text}\n--lattice-beam={_LATTICE_BEAM}\n", encoding="utf-8")
    return stand_in


def _link(original: Path, link: Path) -> None:
    link.parent.mkdir(parents=True, exist_ok=True)
    try:
        link.symlink_to(original)
    except OSError:  # Windows keeps links for administrators.
        shutil.copyfile(original, link)
