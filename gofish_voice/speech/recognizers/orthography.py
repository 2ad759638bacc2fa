"""How a language writes what it says. It is handed in, so that recognizers hold no words."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Orthography:
    """`code` names the language, and `numbers` are its words for zero and up.

    `same_sound` are patterns, each with another way to write what it matches: "cats" and "cat's".
    `joins` are patterns, each with what it becomes in a sentence: "a eight" and "an eight".
    `everyday` words give other talk something to land on, and `hesitations` mean nothing.
    `sounds` are patterns that respell a word as it is said.
    """

    code: str
    numbers: tuple[str, ...] = ()
    same_sound: tuple[tuple[str, str], ...] = ()
    joins: tuple[tuple[str, str], ...] = ()
    plural_endings: tuple[str, ...] = ()
    hesitations: tuple[str, ...] = ()
    everyday: tuple[str, ...] = ()
    sounds: tuple[tuple[str, str], ...] = ()

    def spellings(self, word: str) -> list[str]:
        """The word, and the other ways in which its sound is written: "nines", "9s", "nine's"."""
        found = [word]
        for ending in ("", *self.plural_endings):
            if word.endswith(ending) and (stem := word.removesuffix(ending)) in self.numbers:
                found.append(f"{self.numbers.index(stem)}{ending[-1:]}")
        found += (re.sub(pattern, other, word) for pattern, other in self.same_sound)
        return list(dict.fromkeys(found))

    def in_words(self, text: str) -> str:
        """With each small number spelled out."""
        words = {str(number): word for number, word in enumerate(self.numbers)}
        return re.sub(r"\d+", lambda number: words.get(number[0], number[0]), text)

    def without_plurals(self, text: str) -> str:
        """For comparing texts, not for showing: any word loses what looks like such an ending."""
        return re.sub(rf"[{''.join(self.plural_endings)}']+\b", "", text.casefold())

    def joined(self, sentence: str) -> str:
        for pattern, replacement in self.joins:
            sentence = re.sub(pattern, replacement, sentence)
        return sentence
