"""One pass of Whisper's encoder, a quick transcript, and then the vocabulary scored against it."""

import os
from math import log
from pathlib import Path

import ctranslate2
import numpy as np

from .. import models
from ..recognition import RATE, Hypothesis, Vocabulary
from .decoder import Array, Decoder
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
X = dict(prompt="{}.", warp=1.0)


class WhisperRecognizer:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        models.verify(folder, "whisper")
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
        mel = log_mel(samples, self._model.n_mels, X["warp"])
        audio = self._model.encode(ctranslate2.StorageView.from_array(mel[None]))
        heard, no_speech = self._transcribe(audio, len(samples) / RATE)
        transcript = self._speller.text(heard)
        # Told the names, Whisper finds them in a sentence, but also in any unclear single word.
        prompt = self._names(vocabulary) if len(set(words_of(transcript))) > 1 else ()
        prompt += self._speller.start
        scorer = Scorer(self._decoder, self._speller, np.array(audio)[0], prompt, heard)
        found = Search(scorer, self._speller, Lexicon(vocabulary)).hypotheses(transcript)
        self.debug = dict(raw=transcript, ns=no_speech, nodes=len(scorer._after))
        found.append(Hypothesis("", 2 * log(no_speech + 1e-9) - 4))
        return sorted(found, key=lambda hypothesis: -hypothesis.score)

    def _transcribe(self, audio: object, seconds: float) -> tuple[Tokens, float]:
        """The likeliest token at each step, and the probability that nobody spoke."""
        most = min(_SPARE_TOKENS + int(_TOKENS_A_SECOND * seconds), _MOST_TOKENS)
        [result] = self._model.generate(
            audio,
            [list(self._speller.start)],
            beam_size=1,
            max_length=2 * most,  # CTranslate2 keeps half of it for a prompt.
            return_no_speech_prob=True,
        )
        return tuple(result.sequences_ids[0]), result.no_speech_prob

    def _names(self, vocabulary: Vocabulary) -> Tokens:
        """The vocabulary's proper nouns, as if they had just been said."""
        words = (word for words in vocabulary.slots.values() for word in words)
        if names := [word for word in words if word[:1].isalpha() and not word.islower()]:
            listed = self._speller.tokens(X["prompt"].format(", ".join(names)))
            return (self._speller.previous, *listed[:_MOST_PROMPT_TOKENS])
        return ()


class _Stream:
    """Whisper cannot work ahead, so the samples wait until they are asked about."""

    def __init__(self, recognizer: WhisperRecognizer, vocabulary: Vocabulary) -> None:
        self._recognizer, self._vocabulary = recognizer, vocabulary
        self._chunks = [np.zeros(0, np.float32)]

    def feed(self, samples: Array) -> None:
        self._chunks.append(np.array(samples, np.float32))

    def hypotheses(self) -> list[Hypothesis]:
        return self._recognizer.recognize(np.concatenate(self._chunks), self._vocabulary)
