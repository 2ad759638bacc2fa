"""One pass of Whisper's encoder, a quick transcript, and then the vocabulary scored against it."""

import os
import re
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import ctranslate2
import numpy as np
from threadpoolctl import ThreadpoolController

from ... import models
from ..recognition import RATE, Hypothesis, Outrun, Recognition, Vocabulary, loudness_of, never
from .decoder import Array, Decoder, Tree
from .features import HOP, LONGEST_WINDOW, altered_log_mel, log_mel, tidy
from .rivals import Lexicon, words_of
from .scorer import TranscriptScorer, TreeScorer
from .search import Findings, Glance, Search
from .spelling import Speller, Tokens
from .weights import Weights

_MOST_THREADS = 4
# On a short window Whisper may repeat itself without end, so a transcript's length is capped.
_TOKENS_A_SECOND = 6
_SPARE_TOKENS = 4
_MOST_TOKENS = 60
_SURELY_A_REPEAT = 4  # words, when the cap cuts the second telling short
_MOST_PROMPT_TOKENS = 60
_LONGEST_HEARD_TWICE = 5  # seconds
_LONGEST_LONE_WORD = 2.5  # seconds
_CLEAR_WORD = -1.0  # nats
_KEPT_LEXICONS = 4
_USUAL_BARS = -1  # CTranslate2's name for the tokens that the model never writes
# Having written "any" as "N.E.", Whisper goes on in initials, unless it is denied the full stop.
_SPELT_OUT = re.compile(r"(\b[^\W\d]\.){3}")


class _Transcript(NamedTuple):
    """`text` is said once, and `tokens` and `logits` are all that Whisper wrote, step by step."""

    text: str
    repeats: bool
    tokens: Tokens
    logits: list[Array]
    no_speech: float


class WhisperRecognizer:
    """Loads any CTranslate2 Whisper folder that has a tokenizer.json."""

    def __init__(self, folder: Path, threads: int | None = None) -> None:
        models.verify(folder, "whisper")
        self._blas = ThreadpoolController().select(user_api="blas")
        threads = threads or min(os.cpu_count() or 1, _MOST_THREADS)
        try:
            weights = Weights(folder / "model.bin")
            self._decoder = Decoder(weights)
            # Half precision, so that one model has one name however it was converted.
            mark = weights.floats("encoder/layer_norm/gamma").astype("<f2").tobytes()
            self._model = ctranslate2.models.Whisper(
                str(folder), compute_type="int8", intra_threads=threads
            )
            self._speller = Speller(folder / "tokenizer.json", self._model.is_multilingual)
        except Exception as error:  # The tokenizer raises nothing narrower.
            raise models.damaged(folder, "whisper") from error
        self.frames_by = f"whisper-{zlib.crc32(mark):08x}"
        self._lexicons: list[Lexicon] = []

    def start(self, vocabulary: Vocabulary) -> "WhisperDecoding":
        self._lexicon(vocabulary).is_listed("")  # Compiles its pattern while the speaker talks.
        return WhisperDecoding(self, vocabulary)

    def recognize(
        self, samples: Array, vocabulary: Vocabulary, outrun: Outrun = never
    ) -> Recognition:
        """Nothing for silence, or for more than one window of sound."""
        samples = tidy(samples)
        if not 0 < len(samples) <= LONGEST_WINDOW * HOP:
            return Recognition()
        lexicon = self._lexicon(vocabulary)
        audio = self._encode(log_mel(samples, self._model.n_mels))
        heard = self._transcribe(audio, samples, lexicon)
        with self._blas.limit(limits=1):
            columns = self._score(audio, heard, samples, lexicon, outrun)
        first, *again = columns
        joined = vocabulary.orthography.joined
        hypotheses = [
            Hypothesis(joined(text), first[text], tuple(column[text] for column in again))
            for text in sorted(first, key=first.__getitem__, reverse=True)
        ]
        return Recognition(hypotheses, heard.text, heard.no_speech, *_frames(audio, samples))

    def describe(self, samples: Array) -> Recognition:
        samples = tidy(samples)
        if not 0 < len(samples) <= LONGEST_WINDOW * HOP:
            return Recognition()
        audio = self._encode(log_mel(samples, self._model.n_mels))
        return Recognition((), "", 0, *_frames(audio, samples))

    def _score(
        self, audio: object, heard: _Transcript, samples: Array, lexicon: Lexicon, outrun: Outrun
    ) -> list[dict[str, float]]:
        """Scores by text, and for an unclear word its scores in two more hearings."""
        if not lexicon.vocabulary.open_ended:
            scorer = TranscriptScorer(self._speller, heard.tokens, heard.logits, heard.repeats)
            if scores := Glance(scorer, self._speller, lexicon, heard.text).scores():
                return [scores]
        seconds, words = len(samples) / RATE, len(words_of(heard.text))
        tree = self._tree(audio)
        found = self._search(tree, heard, lexicon).findings(outrun)
        if outrun():
            return [found.scores]
        if words <= 2 and seconds <= _LONGEST_LONE_WORD:
            return [found.scores, *self._hear_word_again(found, tree, heard, samples, lexicon)]
        if found.doubtful and seconds <= _LONGEST_HEARD_TWICE:
            altered = self._encode(altered_log_mel(samples, self._model.n_mels))
            search = self._search(
                self._tree(altered), self._transcribe(altered, samples, lexicon), lexicon
            )
            for text, score in search.findings(outrun, found.leaders).scores.items():
                found.scores[text] = float(np.logaddexp(found.scores.get(text, -np.inf), score))
        return [found.scores]

    def _hear_word_again(
        self, found: Findings, tree: Tree, heard: _Transcript, samples: Array, lexicon: Lexicon
    ) -> list[dict[str, float]]:
        """Once with the awaited words in mind, and once with the sound altered."""
        awaited = lexicon.vocabulary.awaited
        best = max(found.scores, key=found.scores.__getitem__)
        if not awaited or (found.scores[best] > _CLEAR_WORD and lexicon.is_awaited(best)):
            return []
        altered = self._tree(self._encode(altered_log_mel(samples, self._model.n_mels)))
        columns = []
        for search in (
            self._search(tree, heard, lexicon, awaited),
            self._search(altered, heard, lexicon),
        ):
            scores = search.rescored(found.shortlist)
            columns.append(dict.fromkeys(found.scores, min(scores.values())) | scores)
        return columns

    def _search(
        self, tree: Tree, heard: _Transcript, lexicon: Lexicon, in_mind: Sequence[str] = ()
    ) -> Search:
        """Words that are `in_mind` are put before the transcript, as if they had just been said."""
        # Told the names, Whisper finds them in a sentence, but also in any unclear single word.
        in_mind = in_mind or (lexicon.names if len(words_of(heard.text)) > 1 else ())
        prompt = self._speller.start(lexicon.orthography.code)
        if in_mind:
            listed = self._speller.tokens(", ".join(in_mind) + ".")[:_MOST_PROMPT_TOKENS]
            prompt = (self._speller.previous, *listed, *prompt)
        scorer = TreeScorer(tree, self._speller, prompt, heard.tokens, heard.repeats)
        return Search(scorer, self._speller, lexicon, heard.text)

    def _encode(self, mel: Array) -> object:
        return self._model.encode(ctranslate2.StorageView.from_array(mel[None]))

    def _tree(self, audio: object) -> Tree:
        return Tree(self._decoder, np.array(audio)[0])

    def _transcribe(
        self, audio: object, samples: Array, lexicon: Lexicon, barred: Tokens = ()
    ) -> _Transcript:
        """The likeliest token at each step."""
        most = min(_SPARE_TOKENS + _TOKENS_A_SECOND * len(samples) // RATE, _MOST_TOKENS)
        [result] = self._model.generate(
            audio,
            [list(self._speller.start(lexicon.orthography.code))],
            beam_size=1,
            max_length=2 * most,  # CTranslate2 keeps half for the prompt.
            suppress_tokens=[_USUAL_BARS, *barred],
            return_no_speech_prob=True,
            return_logits_vocab=True,
        )
        tokens = tuple(result.sequences_ids[0])
        whole = self._speller.text(tokens)
        if not barred and _SPELT_OUT.search(whole):
            return self._transcribe(audio, samples, lexicon, self._speller.full_stop)
        once = said_once(whole)
        logits = [np.array(step).ravel() for step in result.logits[0]]
        return _Transcript(once, once != whole, tokens, logits, result.no_speech_prob)

    def _lexicon(self, vocabulary: Vocabulary) -> Lexicon:
        """A table goes back and forth between a few vocabularies."""
        for lexicon in self._lexicons:
            if lexicon.vocabulary == vocabulary:
                return lexicon
        self._lexicons = [Lexicon(vocabulary), *self._lexicons][:_KEPT_LEXICONS]
        return self._lexicons[0]


def _frames(audio: object, samples: Array) -> tuple[Array, Array]:
    loudness = loudness_of(samples)
    return np.array(audio)[0, : len(loudness)].copy(), loudness


def said_once(transcript: str) -> str:
    """A transcript that only repeats itself, up to where it starts over."""
    words = transcript.split()
    plain = ["".join(words_of(word)) for word in words]
    for length in range(1, max(len(words) // 2, len(words) - _SURELY_A_REPEAT) + 1):
        # The last word may be cut short.
        if " ".join(plain[:-length]).startswith(" ".join(plain[length:])):
            return " ".join(words[:length]).rstrip(",")
    return transcript


class WhisperDecoding:
    """Whisper cannot work ahead, so the samples wait until they are asked about."""

    def __init__(self, recognizer: WhisperRecognizer, vocabulary: Vocabulary) -> None:
        self._recognizer, self._vocabulary = recognizer, vocabulary
        self._chunks = [np.zeros(0, np.float32)]

    def feed(self, samples: Array) -> None:
        self._chunks.append(np.array(samples, np.float32))

    def result(self, outrun: Outrun = never) -> Recognition:
        return self._recognizer.recognize(np.concatenate(self._chunks), self._vocabulary, outrun)
