"""One pass of Whisper's encoder, a quick transcript, and then the vocabulary scored against it."""

import os
from collections.abc import Iterable
from itertools import starmap
from math import log
from pathlib import Path

import ctranslate2
import numpy as np
from threadpoolctl import ThreadpoolController

from ... import models
from ..recognition import RATE, Hypothesis, Vocabulary
from .decoder import Array, Decoder, Tree
from .features import HOP, LONGEST_WINDOW, altered_log_mel, log_mel, tidy
from .rivals import Lexicon, words_of
from .scorer import Scorer
from .search import Findings, Search
from .spelling import Speller, Tokens
from .weights import Weights
from .wording import Wording

_MOST_THREADS = 4
# On a short window Whisper may repeat itself without end, so a transcript's length is capped.
_TOKENS_A_SECOND = 6
_SPARE_TOKENS = 4
_MOST_TOKENS = 60
_SURELY_A_REPEAT = 4  # words, when the cap cuts the second telling short
_MOST_PROMPT_TOKENS = 60
_BENEFIT_OF_DOUBT = 4.0  # nats
_LONGEST_HEARD_TWICE = 5  # seconds


class WhisperRecognizer:
    """Loads any CTranslate2 Whisper folder that has a tokenizer.json."""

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
        """Rival wordings, best first; none for silence, or for more than one window of sound."""
        samples = tidy(samples)
        if not 0 < len(samples) <= LONGEST_WINDOW * HOP:
            return []
        lexicon = Lexicon(vocabulary)
        bands, seconds = self._model.n_mels, len(samples) / RATE
        scores, doubtful, leaders = self._listen(log_mel(samples, bands), seconds, lexicon)
        if doubtful and seconds <= _LONGEST_HEARD_TWICE:
            again = self._listen(altered_log_mel(samples, bands), seconds, lexicon, leaders)
            for text, score in again.scores.items():
                scores[text] = float(np.logaddexp(scores.get(text, -np.inf), score))
        return sorted(starmap(Hypothesis, scores.items()), key=lambda each: -each.score)

    def _listen(
        self, mel: Array, seconds: float, lexicon: Lexicon, earlier: Iterable[Wording] = ()
    ) -> Findings:
        audio = self._model.encode(ctranslate2.StorageView.from_array(mel[None]))
        heard, no_speech = self._transcribe(audio, seconds)
        whole = self._speller.text(heard)
        transcript = said_once(whole)
        # Told the names, Whisper finds them in a sentence, but also in any unclear single word.
        prompt = self._prompt(lexicon.names if len(words_of(transcript)) > 1 else [])
        with self._blas.limit(limits=1):
            tree = Tree(self._decoder, np.array(audio)[0])
            scorer = Scorer(tree, self._speller, prompt, heard, repeats=transcript != whole)
            findings = Search(scorer, self._speller, lexicon, transcript).findings(earlier)
        # Whisper finds words in any noise, and suspects noise in many a short word.
        benefit = _BENEFIT_OF_DOUBT / 2 if lexicon.open_ended else _BENEFIT_OF_DOUBT
        findings.scores[""] = max(findings.scores[""], 2 * log(no_speech + 1e-9) - benefit)
        return findings

    def _transcribe(self, audio: object, seconds: float) -> tuple[Tokens, float]:
        """The likeliest token at each step, and the probability that nobody spoke."""
        most = min(_SPARE_TOKENS + int(_TOKENS_A_SECOND * seconds), _MOST_TOKENS)
        [result] = self._model.generate(
            audio,
            [list(self._speller.start)],
            beam_size=1,
            max_length=2 * most,  # CTranslate2 keeps half for the prompt.
            return_no_speech_prob=True,
        )
        return tuple(result.sequences_ids[0]), result.no_speech_prob

    def _prompt(self, names: list[str]) -> Tokens:
        """The tokens that start a transcript, as if the names had just been said."""
        if not names:
            return self._speller.start
        listed = self._speller.tokens(", ".join(names) + ".")[:_MOST_PROMPT_TOKENS]
        return (self._speller.previous, *listed, *self._speller.start)


def said_once(transcript: str) -> str:
    """A transcript that only repeats itself, up to where it starts over."""
    words = transcript.split()
    plain = ["".join(words_of(word)) for word in words]
    for length in range(1, max(len(words) // 2, len(words) - _SURELY_A_REPEAT) + 1):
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
