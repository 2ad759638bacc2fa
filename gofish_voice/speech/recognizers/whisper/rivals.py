"""The wordings worth scoring: a vocabulary's phrases, and a transcript with a word mended."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain, pairwise, product

from ..recognition import SLOT, Vocabulary
from ..soundalike import closest_chains, distance
from .candidate import Candidate, filled, joined

_WORD = re.compile(r"\w+(?:'(?!s\b)\w+)*")  # A possessive's "s" is not part of its word.
_FEWEST_TO_PIECE = 3  # words. Fewer are often one word misheard, and would sound like anything.
_ALIKE = 0.5  # The furthest that a transcript's words may be from one that they sound like.

# Whisper expects everyday English, where "any knives" is far likelier than "any nines". These
# nats a word make up for that. Names get less, since Whisper is also told them beforehand.
_WORD_BONUS = 1.0
_SLOT_BONUS = 3.0
_NAME_BONUS = 1.25


class Lexicon:
    """A vocabulary's words, and the wordings that it suggests for a transcript."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.slots = {slot: words for slot, words in vocabulary.slots.items() if words}
        self.vocabulary = vocabulary
        self.orthography = written = vocabulary.orthography
        self._distance = partial(distance, rules=written.sounds)
        self.fillers = {
            slot: [(word, spelling) for word in words for spelling in written.spellings(word)]
            for slot, words in self.slots.items()
        }
        self._templates = [
            pieces
            for pieces in map(SLOT.split, vocabulary.phrases)
            if self.slots.keys() >= set(pieces[1::2])
        ]
        any_word = {slot: words[0] for slot, words in self.slots.items()}
        #: Every phrase, with its slots empty.
        self.phrases = [filled(pieces, any_word, written=False) for pieces in self._templates]
        self._stages = [
            [parts for piece in stage for parts in self._fillings(piece)]
            for stage in vocabulary.pieces
        ]
        fillers = [word for words in self.slots.values() for word in words]
        self.names = [word for word in fillers if word[:1].isalpha() and not word.islower()]
        spelled = (spelling for each in self.fillers.values() for _, spelling in each)
        self._slot_words = set(words_of(" ".join(spelled)))
        templates = " ".join(chain(vocabulary.phrases, *vocabulary.pieces))
        # As known words, hesitations are never mended into a name.
        carriers = [*words_of(SLOT.sub("", templates)), *written.hesitations]
        self._bonuses = (
            dict.fromkeys(carriers, _WORD_BONUS)
            | dict.fromkeys(self._slot_words, _SLOT_BONUS)
            | dict.fromkeys(words_of(" ".join(self.names)), _NAME_BONUS)
        )

    def strangers(self, text: str) -> int:
        """How many of the text's words the vocabulary lacks."""
        return sum(word not in self._bonuses for word in words_of(text))

    def is_listed(self, text: str) -> bool:
        """Whether it is word for word a phrase, or a sentence of the pieces."""
        return bool(self._pattern.fullmatch(_squeezed(text)))

    def is_awaited(self, text: str) -> bool:
        """Whether it is an awaited word, or starts as one does: a plural, mostly."""
        said = " ".join(words_of(self.orthography.in_words(text)))
        return said.startswith(tuple(word.casefold() for word in self.vocabulary.awaited))

    def bonus(self, text: str) -> float:
        """Nats in the text's favour. A word on its own has no context to mislead Whisper."""
        bonuses = [self._bonuses.get(word, 0) for word in words_of(text)]
        return max(sum(bonuses) - _WORD_BONUS, 0) if len(bonuses) > 1 else 0

    def by_sound(self, transcript: str) -> list[Candidate]:
        """Every phrase, filled with the words most like the transcript's; most alike first."""
        transcript = self.orthography.in_words(transcript)
        spans = [transcript[start:end] for start, end in _spans(transcript)] or [""]
        nearest = {
            slot: min(words, key=lambda word: min(self._distance(span, word) for span in spans))
            for slot, words in self.slots.items()
        }
        candidates = (filled(pieces, nearest, written=True) for pieces in self._templates)
        return sorted(candidates, key=lambda candidate: self._distance(transcript, candidate.text))

    def pieced_together(self, transcript: str, likely: Iterable[str] = ()) -> list[Candidate]:
        """The sentences of the vocabulary's pieces that sound most like the transcript.

        A short name is easily left out, so some sentence is made to hold each `likely` slot.
        """
        if not self._stages or len(words_of(transcript)) < _FEWEST_TO_PIECE:
            return []
        transcript = self.orthography.in_words(transcript)
        found = self._closest(transcript, self._stages)
        for slot in sorted(set(likely).difference(*(each.slot_names for each in found))):
            for at, stage in enumerate(self._stages):
                if holding := [piece for piece in stage if slot in piece.slot_names]:
                    stages = [*self._stages[:at], holding, *self._stages[at + 1 :]]
                    found += self._closest(transcript, stages)
                    break
        return found

    def openings(self, text: str, slots: Collection[str]) -> Iterator[Candidate]:
        """The text with one place opened to `slots`, for wordings that no phrase lists.

        A place is a word that no phrase accounts for, or words that sound like a slot's.
        """
        for start, end in _spans(text) if slots else ():
            heard = text[start:end]
            alone = _WORD.fullmatch(heard)
            if alone and (self.strangers(heard) or heard.casefold() in self._slot_words):
                fitting = list(slots)
            elif alone or self.strangers(heard):
                fitting = [slot for slot in slots if self._sounds_like(heard, slot)]
            else:
                continue
            parts = (text[:start], heard, text[end:])
            yield Candidate(parts, parts, tuple((1, slot) for slot in fitting))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        def one_of(templates: Iterable[str]) -> str:
            return f"(?:{'|'.join(''.join(parts(template)) for template in templates)})"

        def parts(template: str) -> Iterator[str]:
            for at, piece in enumerate(SLOT.split(template)):
                texts = [text for _, text in self.fillers.get(piece, ())] if at % 2 else [piece]
                yield f"(?:{'|'.join(map(_squeezed, texts))})" if texts else "(?!)"

        pieced = "".join(map(one_of, self.vocabulary.pieces))
        return re.compile(f"{one_of(self.vocabulary.phrases)}|{pieced}")

    def _closest(self, transcript: str, stages: Sequence[Sequence[Candidate]]) -> list[Candidate]:
        texts = [["".join(piece.parts) for piece in stage] for stage in stages]
        return [
            joined(stage[choice] for stage, choice in zip(stages, choices, strict=True))
            for choices in sorted(closest_chains(transcript, texts, self.orthography.sounds))
        ]

    def _fillings(self, template: str) -> Iterator[Candidate]:
        pieces = SLOT.split(template)
        slots = pieces[1::2]
        for words in product(*(self.slots.get(slot, ()) for slot in slots)):
            yield filled(pieces, dict(zip(slots, words, strict=True)), written=True)

    def _sounds_like(self, heard: str, slot: str) -> bool:
        heard = self.orthography.in_words(heard)
        return any(self._distance(heard, word) <= _ALIKE for word in self.slots[slot])


def words_of(text: str) -> list[str]:
    """In lower case. A long number may have been said digit by digit, so each is a word."""
    spaced = re.sub(r"\d{3,}", lambda number: " ".join(number[0]), text)
    return _WORD.findall(spaced.casefold().replace("'s", " "))


def _squeezed(text: str) -> str:
    return re.sub(r"\W", "", text.casefold())


def _spans(text: str) -> list[tuple[int, int]]:
    """Each word and each pair of words, since Whisper may split a word that is new to it."""
    words = [match.span() for match in _WORD.finditer(text)]
    pairs = [(first[0], second[1]) for first, second in pairwise(words)]
    return [(start, end) for start, end in words + pairs if text[start - 1 : start] != "'"]
