"""One pass of Whisper's encoder, a quick transcript, and then the vocabulary scored against it."""

import os
from math import log
from pathlib import Path

import ctranslate2
import numpy as np
from threadpoolctl import ThreadpoolController

from .. import models
from ..recognition import RATE, Hypothesis, Vocabulary
from .decoder import Array, Decoder, Tree
from .features import HOP, LONGEST_WINDOW, log_mel, tidy
from .rivals import Lexicon, words_of
from .scorer import Scorer
from .search import Search
from .spelling import Speller, Tokens
from .weights import Weights

_MOST_THREADS = 4
# On a short window Whisper may repeat itself without end, so a transcript's length is capped.
_TOKENS_A_SECOND = 6
_SPARE_TOKENS = 4
_MOST_TOKENS = 100
_MOST_PROMPT_TOKENS = 60
X = dict(open="")


class WhisperRecognizer:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        models.verify(folder, "whisper")
        self._blas = ThreadpoolController().select(user_api="blas")
        threads = threads or min(os.cpu_count() or 1, _MOST_THREADS)
        try:
            self._decoder = Decoder(Weights(folder / "model.bin"))
            self._model = ctranslate2.models.Whisper(
                str(folder), compute_type="int8", intra_threads=threads
            )
            self._speller = Speller(folder / "tokenizer.json", self._model.is_multilingual)
        except Exception as error:  # The tokenizer raises nothing narrower.
            raise models.damaged(folder, "whisper") from error

    def start(self, vocabulary: Vocabulary) -> "_Stream":
        return _Stream(self, vocabulary)

    def recognize(self, samples: Array, vocabulary: Vocabulary) -> list[Hypothesis]:
        samples = tidy(samples)
        if not 0 < len(samples) <= LONGEST_WINDOW * HOP:
            return []
        mel = log_mel(samples, self._model.n_mels)
        audio = self._model.encode(ctranslate2.StorageView.from_array(mel[None]))
        lexicon = Lexicon(vocabulary)
        start = self._primed(X["open"] if vocabulary.open_ended else "")
        heard, no_speech = self._transcribe(audio, start, len(samples) / RATE)
        whole = self._speller.text(heard)
        transcript = _said_once(whole)
        # Told the names, Whisper finds them in a sentence, but also in any unclear single word.
        if lexicon.names and len(words_of(transcript)) > 1:
            start = self._primed(", ".join(lexicon.names) + ".")
        with self._blas.limit(limits=1):
            tree = Tree(self._decoder, np.array(audio)[0])
            scorer = Scorer(tree, self._speller, start, heard, repeats=transcript != whole)
            found = Search(scorer, self._speller, lexicon, transcript).hypotheses()
        self.debug = dict(raw=whole, ns=no_speech, nodes=len(scorer._after))
        found.append(Hypothesis("", 2 * log(no_speech + 1e-9) - 4))
        return sorted(found, key=lambda hypothesis: -hypothesis.score)

    def _transcribe(self, audio: object, start: Tokens, seconds: float) -> tuple[Tokens, float]:
        """The likeliest token at each step, and the probability that nobody spoke."""
        most = min(_SPARE_TOKENS + int(_TOKENS_A_SECOND * seconds), _MOST_TOKENS)
        [result] = self._model.generate(
            audio,
            [list(start)],
            beam_size=1,
            max_length=2 * max(most, len(start)),  # CTranslate2 keeps half for the prompt.
            return_no_speech_prob=True,
        )
        return tuple(result.sequences_ids[0]), result.no_speech_prob

    def _primed(self, earlier: str) -> Tokens:
        """The tokens that start a transcript, as if `earlier` had just been said."""
        tokens = self._speller.tokens(earlier)[:_MOST_PROMPT_TOKENS]
        return ((self._speller.previous, *tokens) if tokens else ()) + self._speller.start


def _said_once(transcript: str) -> str:
    """A transcript that only repeats itself, up to where it starts over."""
    words = transcript.split()
    plain = ["".join(words_of(word)) for word in words]
    for length in range(1, len(words) // 2 + 1):
        # The last word may be cut short.
        if " ".join(plain[:-length]).startswith(" ".join(plain[length:])):
            return " ".join(words[:length]).rstrip(",")
    return transcript


class _Stream:
    """Whisper cannot work ahead, so the samples wait until they are asked about."""

    def __init__(self, recognizer: WhisperRecognizer, vocabulary: Vocabulary) -> None:
        self._recognizer, self._vocabulary = recognizer, vocabulary
        self._chunks = [np.zeros(0, np.float32)]

    def feed(self, samples: Array) -> None:
        self._chunks.append(np.array(samples, np.float32))

    def hypotheses(self) -> list[Hypothesis]:
        return self._recognizer.recognize(np.concatenate(self._chunks), self._vocabulary)
