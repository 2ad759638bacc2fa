"""The light recognizer: Whisper, with CTranslate2's own beam search and scoring."""

from collections.abc import Sequence
from math import log
from pathlib import Path

import numpy as np
from ctranslate2 import StorageView
from ctranslate2.models import Whisper
from tokenizers import Tokenizer

from ..recognition import (
    RATE,
    Array,
    Hypothesis,
    Recognition,
    Vocabulary,
    as_heard,
    is_lone,
    loudness_of,
    pooled,
)
from ..tidying import tidy
from .features import HOP, log_mel
from .fingerprint import fingerprint

_BEAM = 8
# On a short window Whisper may repeat itself without end, so a transcript's length is capped.
_TOKENS_A_SECOND = 6
_SPARE_TOKENS = 4
_MOST_TOKENS = 60
_SURELY_A_REPEAT = 4  # words, when the cap cuts the second telling short
_MOST_PROMPT_TOKENS = 80
_MOST_SCORED = 4
_LEAST_PROBABILITY = 1e-12


class WhisperRecognizer:
    """Loads any CTranslate2 Whisper folder that has a tokenizer.json."""

    def __init__(self, folder: Path, threads: int) -> None:
        self.frames_by = fingerprint(folder / "model.bin")
        self._model = Whisper(str(folder), compute_type="auto", intra_threads=threads)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def recognize(self, samples: Array, vocabulary: Vocabulary) -> Recognition:
        if not (sound := tidy(samples)):
            return Recognition()
        samples = sound.samples
        audio = self._encode(samples)
        task = (vocabulary.language, "transcribe") if self._model.is_multilingual else ()
        start = self._special("startoftranscript", *task)
        found = pooled(self._transcripts(audio, start, len(samples) / RATE, vocabulary.favoured))
        if vocabulary.awaited and is_lone(found[0].text):
            found = pooled([*found, *self._scored(audio, start, vocabulary.awaited)], max)
        return Recognition(found, *_frames(audio, samples))

    def describe(self, samples: Array) -> Recognition:
        if not (sound := tidy(samples)):
            return Recognition()
        return Recognition((), *_frames(self._encode(sound.samples), sound.samples))

    def _encode(self, samples: Array) -> object:
        mel = log_mel(samples, self._model.n_mels)
        return self._model.encode(StorageView.from_array(mel[None]))

    def _transcripts(
        self, audio: object, start: list[int], seconds: float, favoured: Sequence[str]
    ) -> list[Hypothesis]:
        """Whisper favours words that it is shown first, as if they had just been said."""
        shown = self._tokens(", ".join(favoured))[:_MOST_PROMPT_TOKENS]
        before = [*self._special("startofprev"), *shown] if shown else []
        most = min(_SPARE_TOKENS + int(_TOKENS_A_SECOND * seconds), _MOST_TOKENS)
        [result] = self._model.generate(
            audio,
            [[*before, *start, *self._special("notimestamps")]],
            beam_size=_BEAM,
            num_hypotheses=_BEAM,
            length_penalty=0,
            max_length=max(2 * most, len(before) + len(start) + most),  # Half is for the prompt.
            return_scores=True,
            return_no_speech_prob=True,
        )
        texts = (said_once(self._tokenizer.decode(each)) for each in result.sequences_ids)
        silence = log(max(result.no_speech_prob, _LEAST_PROBABILITY))
        return [*map(Hypothesis, texts, result.scores), Hypothesis("", silence + result.scores[0])]

    def _scored(self, audio: object, start: list[int], words: Sequence[str]) -> list[Hypothesis]:
        """Scoring a whole word is slow, so only those whose first token is likeliest get it."""
        prompt = [*start, *self._special("notimestamps")]
        [first] = self._model.generate(
            audio, [prompt], beam_size=1, max_length=2 * len(prompt), return_logits_vocab=True
        )
        logits = np.array(first.logits[0][0]).ravel()
        texts = [f"{word[:1].upper()}{word[1:]}." for word in words]
        texts = sorted(texts, key=lambda text: -logits[self._tokens(text)[0]])[:_MOST_SCORED]
        copies = StorageView.from_array(np.repeat(np.array(audio), len(texts), axis=0))
        aligned = self._model.align(copies, start, list(map(self._tokens, texts)), HOP)
        odds = (np.clip(each.text_token_probs, _LEAST_PROBABILITY, 1) for each in aligned)
        return list(map(Hypothesis, texts, (float(np.log(each).sum()) for each in odds)))

    def _tokens(self, text: str) -> list[int]:
        # Otherwise a name spelled like one of Whisper's control tokens would become that token.
        plain = f" {text.replace('<|', '')}".rstrip()
        return list(self._tokenizer.encode(plain, add_special_tokens=False).ids)

    def _special(self, *names: str) -> list[int]:
        text = "".join(f"<|{name}|>" for name in names)
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)


def _frames(audio: object, samples: Array) -> tuple[Array, Array]:
    loudness = loudness_of(samples)
    return np.array(audio, np.float32)[0, : len(loudness)].copy(), loudness


def said_once(transcript: str) -> str:
    """A transcript that only repeats itself, up to where it starts over."""
    words = transcript.split()
    plain = [as_heard(word) for word in words]
    for length in range(1, max(len(words) // 2, len(words) - _SURELY_A_REPEAT) + 1):
        # The last word may be cut short.
        if " ".join(plain[:-length]).startswith(" ".join(plain[length:])):
            return " ".join(words[:length]).rstrip(",")
    return " ".join(words)
