"""Whisper's tokens, and which of its spellings sound the same.

Whisper shares a word's probability among "Nines", "nines" and "nine's". Counting only one
of them would favour whichever word has the fewest spellings.
"""

from functools import lru_cache
from pathlib import Path

from tokenizers import Tokenizer

Tokens = tuple[int, ...]

_PAUSES = (",", ".", "?", "!", "...")
_SPACE = "Ġ"  # as the tokenizer writes it


class Speller:
    """Text to tokens and back."""

    def __init__(self, path: Path, multilingual: bool) -> None:
        self._tokenizer = Tokenizer.from_file(str(path))
        self._word = lru_cache(maxsize=4096)(self._encode)
        self._multilingual = multilingual
        self.end = self._special("endoftext")
        self.previous = self._special("startofprev")
        self.full_stop = self._encode(".")
        self.pauses = frozenset(self._encode(mark)[0] for mark in _PAUSES)
        self.alike = lru_cache(maxsize=4096)(self._alike)

    def start(self, language: str) -> Tokens:
        """The tokens that open a transcript."""
        task = (language, "transcribe") if self._multilingual else ()
        return tuple(map(self._special, ("startoftranscript", *task, "notimestamps")))

    def tokens(self, text: str) -> Tokens:
        return tuple(token for word in text.split() for token in self._word(f" {word}"))

    def text(self, tokens: Tokens) -> str:
        return " ".join(self._tokenizer.decode(list(tokens)).split())

    def _alike(self, token: int) -> Tokens:
        """The tokens that differ from this one only in case, apostrophe or choice of pause."""
        if token in self.pauses:
            return tuple(self.pauses)
        written = self._tokenizer.id_to_token(token) or ""
        letters = written.removeprefix(_SPACE)
        space = written.removesuffix(letters)
        forms = {letters, letters.lower(), letters.title(), letters.upper()}
        if letters in ("s", "'s") and not space:
            forms = {"s", "'s"}
        found = (self._tokenizer.token_to_id(space + form) for form in forms)
        return tuple(number for number in found if number is not None)

    def _encode(self, text: str) -> Tokens:
        # Otherwise a name spelled like one of Whisper's control tokens would become that token.
        plain = text.replace("<|", "")
        return tuple(self._tokenizer.encode(plain, add_special_tokens=False).ids)

    def _special(self, name: str) -> int:
        number = self._tokenizer.token_to_id(f"<|{name}|>")
        if number is None:
            raise ValueError(f"the tokenizer lacks {name}")
        return int(number)
