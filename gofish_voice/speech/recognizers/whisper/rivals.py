"""The wordings worth scoring: a vocabulary's phrases, and a transcript with a word mended."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, pairwise, product

from ..recognition import SLOT, Vocabulary
from .soundalike import closest_chains, distance
from .spelling import spellings
from .wording import Wording, filled, joined

_WORD = re.compile(r"\w+(?:'(?!s\b)\w+)*")  # A possessive's "s" is not part of its word.
_HESITATIONS = ("ah", "er", "hey", "hmm", "oh", "so", "uh", "um")  # Never to be mended into a name.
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
        self.open_ended = vocabulary.open_ended
        self._templates = [
            pieces
            for pieces in map(SLOT.split, vocabulary.phrases)
            if self.slots.keys() >= set(pieces[1::2])
        ]
        self._stages = [
            [parts for piece in stage for parts in self._fillings(piece)]
            for stage in vocabulary.pieces
        ]
        fillers = [word for words in self.slots.values() for word in words]
        self.names = [word for word in fillers if word[:1].isalpha() and not word.islower()]
        self._fillers = set(words_of(" ".join(s for word in fillers for s in spellings(word))))
        templates = " ".join(chain(vocabulary.phrases, *vocabulary.pieces))
        carriers = [*words_of(SLOT.sub("", templates)), *_HESITATIONS]
        self._bonuses = (
            dict.fromkeys(carriers, _WORD_BONUS)
            | dict.fromkeys(self._fillers, _SLOT_BONUS)
            | dict.fromkeys(words_of(" ".join(self.names)), _NAME_BONUS)
        )

    def strangers(self, text: str) -> int:
        """How many of the text's words the vocabulary lacks."""
        return sum(word not in self._bonuses for word in words_of(text))

    def bonus(self, text: str) -> float:
        """Nats in the text's favour. A word on its own has no context to mislead Whisper."""
        bonuses = [self._bonuses.get(word, 0) for word in words_of(text)]
        return max(sum(bonuses) - _WORD_BONUS, 0) if len(bonuses) > 1 else 0

    def phrases(self) -> list[Wording]:
        """Every phrase, with its slots empty."""
        any_word = {slot: words[0] for slot, words in self.slots.items()}
        return [filled(pieces, any_word, written=False) for pieces in self._templates]

    def by_sound(self, transcript: str) -> list[Wording]:
        """Every phrase, filled with the words most like the transcript's; most alike first."""
        spans = [transcript[start:end] for start, end in _spans(transcript)] or [""]
        nearest = {
            slot: min(words, key=lambda word: min(distance(span, word) for span in spans))
            for slot, words in self.slots.items()
        }
        wordings = (filled(pieces, nearest, written=True) for pieces in self._templates)
        return sorted(wordings, key=lambda wording: distance(transcript, wording.text))

    def pieced_together(self, transcript: str, likely: Iterable[str] = ()) -> list[Wording]:
        """The sentences of the vocabulary's pieces that sound most like the transcript.

        A short name is easily left out, so some sentence is made to hold each `likely` slot.
        """
        if not self._stages or len(words_of(transcript)) < _FEWEST_TO_PIECE:
            return []
        found = _closest(transcript, self._stages)
        for slot in sorted(set(likely).difference(*(each.slot_names for each in found))):
            for at, stage in enumerate(self._stages):
                if holding := [piece for piece in stage if slot in piece.slot_names]:
                    stages = [*self._stages[:at], holding, *self._stages[at + 1 :]]
                    found += _closest(transcript, stages)
                    break
        return found

    def openings(self, text: str, slots: Collection[str]) -> Iterator[Wording]:
        """The text with one place opened to `slots`, for wordings that no phrase lists.

        A place is a word that no phrase accounts for, or words that sound like a slot's.
        """
        for start, end in _spans(text) if slots else ():
            heard = text[start:end]
            alone = _WORD.fullmatch(heard)
            if alone and (self.strangers(heard) or heard.casefold() in self._fillers):
                fitting = list(slots)
            elif alone or self.strangers(heard):
                fitting = [slot for slot in slots if self._sounds_like(heard, slot)]
            else:
                continue
            parts = (text[:start], heard, text[end:])
            yield Wording(parts, parts, tuple((1, slot) for slot in fitting))

    def _fillings(self, template: str) -> Iterator[Wording]:
        pieces = SLOT.split(template)
        slots = pieces[1::2]
        for words in product(*(self.slots.get(slot, ()) for slot in slots)):
            yield filled(pieces, dict(zip(slots, words, strict=True)), written=True)

    def _sounds_like(self, heard: str, slot: str) -> bool:
        return any(distance(heard, word) <= _ALIKE for word in self.slots[slot])


def words_of(text: str) -> list[str]:
    """In lower case. A long number may have been said digit by digit, so each is a word."""
    spaced = re.sub(r"\d{3,}", lambda number: " ".join(number[0]), text)
    return _WORD.findall(spaced.casefold().replace("'s", " "))


def _closest(transcript: str, stages: Sequence[Sequence[Wording]]) -> list[Wording]:
    texts = [["".join(piece.parts) for piece in stage] for stage in stages]
    return [
        joined(stage[choice] for stage, choice in zip(stages, choices, strict=True))
        for choices in sorted(closest_chains(transcript, texts))
    ]


def _spans(text: str) -> list[tuple[int, int]]:
    """Each word and each pair of words, since Whisper may split a word that is new to it."""
    words = [match.span() for match in _WORD.finditer(text)]
    pairs = [(first[0], second[1]) for first, second in pairwise(words)]
    return [(start, end) for start, end in words + pairs if text[start - 1 : start] != "'"]
