"""The light recognizer: Vosk, decoding as the sound arrives, with a grammar from the vocabulary.

Vosk takes a grammar as a hint of which word follows which, and will fit any speech to it. So the
grammar also offers everyday words and "[unk]" for other talk to land on, and rival wordings are
returned for the caller to weigh. Each utterance gets a new decoder, because changing the grammar
of a running one kills the process.
"""

import itertools
import json
import math
import re
import shutil
import tempfile
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import libraries, models
from ..errors import SpeechError
from .recognition import (
    FRAME_SECONDS,
    RATE,
    SLOT,
    Hypothesis,
    Outrun,
    Recognition,
    Vocabulary,
    loudness_of,
    never,
)
from .spectra import log_bands

_UNKNOWN = ("[unk]", "<UNK>", "<unk>")  # Models differ in what they call it.
_WORD = re.compile(r"\w+(?:'\w+)*")
_MOST_FILLINGS = 300
_RIVALS = 10

# The small models drop a rival that is 2 nats behind, which would make every result look certain.
_LATTICE_BEAM = 8.0
# Kaldi scores neighbouring frames as if they were independent, which overstates every lead.
_SCORE_SCALE = 0.5
_CEPSTRA = 12


def is_vosk_model(folder: Path) -> bool:
    return (folder / "am" / "final.mdl").is_file()


class VoskRecognizer:
    frames_by = "cepstra-1"  # Vosk does not hand out its own features.

    def __init__(self, folder: Path) -> None:
        vosk = libraries.load("vosk")
        vosk.SetLogLevel(-3)  # Even errors, which we report in our own words.
        models.verify(folder, "vosk")
        try:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                widened = _with_wider_lattice(folder, Path(scratch))
                self._model = vosk.Model(libraries.openable(widened))
        except SpeechError:
            raise
        except Exception as error:  # Vosk raises nothing narrower.
            raise models.damaged(folder, "vosk") from error
        self._new_decoder = partial(vosk.KaldiRecognizer, self._model, RATE)
        self._latest: tuple[Vocabulary, Grammar] | None = None

    def start(self, vocabulary: Vocabulary) -> "VoskDecoding":
        if vocabulary.open_ended:
            return VoskDecoding(self._new_decoder, {})
        if self._latest is None or self._latest[0] != vocabulary:
            self._latest = vocabulary, Grammar(vocabulary, self._knows)
        grammar = self._latest[1]
        sentences = json.dumps(grammar.sentences, ensure_ascii=False)
        return VoskDecoding(partial(self._new_decoder, sentences), grammar.spellings)

    def describe(self, samples: NDArray[np.float32]) -> Recognition:
        return Recognition((), "", 0, _cepstra(samples), loudness_of(samples))

    def _knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)


class Grammar:
    """A vocabulary as sentences of words that the model knows."""

    def __init__(self, vocabulary: Vocabulary, knows: Callable[[str], bool]) -> None:
        #: From the model's word back to the vocabulary's, where they differ: "zoe" to "zoë".
        self.spellings: dict[str, str] = {}
        self._knows = knows
        self._unknown = next(filter(knows, _UNKNOWN), _UNKNOWN[0])
        said = (text for phrase in vocabulary.phrases for text in _fill(phrase, vocabulary.slots))
        sentences = [" ".join(map(self._model_word, _words(text))) for text in said]
        sentences += filter(knows, vocabulary.orthography.everyday)
        # Never empty, which would kill the process.
        self.sentences = [*dict.fromkeys(filter(None, sentences)), self._unknown]

    def _model_word(self, word: str) -> str:
        if self._knows(word):
            return word
        bare = "".join(c for c in unicodedata.normalize("NFD", word) if c.isascii())
        if bare and self._knows(bare):
            self.spellings[bare] = word
            return bare
        return self._unknown


class VoskDecoding:
    def __init__(self, new_decoder: Callable[[], Any], spellings: Mapping[str, str]) -> None:
        self._new_decoder = new_decoder
        self._spellings = spellings
        self._audio = bytearray()
        self._decoder: Any = None
        self._result = Recognition()

    def feed(self, samples: NDArray[np.float32]) -> None:
        if not len(samples):
            return
        audio = (np.nan_to_num(samples).clip(-1, 1) * 32_767).astype("<i2").tobytes()
        self._audio += audio
        if self._decoder is None:
            # A result ends a decoder's utterance, so going on means hearing all of it again.
            self._decoder, audio = self._new_decoder(), bytes(self._audio)
            self._decoder.SetMaxAlternatives(_RIVALS)
        self._decoder.AcceptWaveform(audio)

    def result(self, outrun: Outrun = never) -> Recognition:
        if self._decoder is not None:
            alternatives = json.loads(self._decoder.FinalResult()).get("alternatives", [])
            hypotheses = weigh(alternatives, self._spellings)
            samples = (np.frombuffer(bytes(self._audio), "<i2") / 32_767).astype(np.float32)
            transcript = hypotheses[0].text if hypotheses else ""
            self._decoder = None
            sound = _cepstra(samples), loudness_of(samples)
            self._result = Recognition(hypotheses, transcript, float(not hypotheses), *sound)
        return self._result


def weigh(
    alternatives: Sequence[Mapping[str, Any]], spellings: Mapping[str, str]
) -> list[Hypothesis]:
    """Vosk's list as hypotheses. A wording that is half unknown counts as "none of these"."""
    if not any(alternative["text"].strip() for alternative in alternatives):
        return []
    scores: dict[str, float] = {}
    for alternative in alternatives:
        words = alternative["text"].split()
        known = [spellings.get(word, word) for word in words if word not in _UNKNOWN]
        text = " ".join(known) if 2 * len(known) > len(words) else ""
        scores[text] = max(scores.get(text, -math.inf), _SCORE_SCALE * alternative["confidence"])
    if len(alternatives) == _RIVALS:
        # The list was cut off, so some other meaning may be as close as the last one on it.
        scores.setdefault("", _SCORE_SCALE * alternatives[-1]["confidence"])
    return sorted(itertools.starmap(Hypothesis, scores.items()), key=lambda each: -each.score)


def _cepstra(samples: NDArray[np.float32]) -> NDArray[np.float32]:
    """The broad shape of each frame's spectrum, whatever its level."""
    bands = log_bands(samples, int(RATE * FRAME_SECONDS))
    places = (np.arange(bands.shape[1]) + 0.5) / bands.shape[1]
    orders = np.arange(1, _CEPSTRA + 1)
    # Higher orders are smaller, and are lifted so that they count too.
    basis = np.cos(np.pi * np.outer(places, orders)) * np.sqrt(orders)
    return np.asarray(bands @ basis, np.float32)


def _words(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", text).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return _WORD.findall(text.lower())


def _fill(phrase: str, slots: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """Every filling of a template; or, where that is too many, enough to use every alternative."""
    parts = SLOT.split(phrase)
    choices = [slots.get(part, ()) if place % 2 else (part,) for place, part in enumerate(parts)]
    if math.prod(map(len, choices)) <= _MOST_FILLINGS:
        yield from map("".join, itertools.product(*choices))
    else:
        for turn in range(max(map(len, choices))):
            yield "".join(choice[turn % len(choice)] for choice in choices)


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
