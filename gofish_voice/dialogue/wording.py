"""Fills in the wording file: styles, varied wordings, plurals and lists."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from ..engine import Ask, Card, Rank, Rules, Suit
from ..language import deck_for
from .language import ENGLISH, load, spell_number

_SLOT_OPENING_A_SENTENCE = re.compile(r"(?:^|(?<=[.!?] )){(\w+)}")


@cache
def entry(key: str) -> Any:
    section, name = key.split(".")
    return load("wording")[section][name]


def fill(wordings: Any, styles: Sequence[str], beat: int, slots: dict[str, object]) -> str:
    """One wording of an entry: the first of `styles` that it has, varied by `beat`."""
    if isinstance(wordings, dict):
        wordings = next(wordings[style] for style in (*styles, "normal") if style in wordings)
    template: str = wordings if isinstance(wordings, str) else wordings[beat % len(wordings)]
    opening = {f"{name}_": capitalized(str(value)) for name, value in slots.items()}
    return _SLOT_OPENING_A_SENTENCE.sub(r"{\1_}", template).format(**slots, **opening)


def phrase(key: str, **slots: object) -> str:
    """A part of a sentence, which has one wording."""
    template: str = entry(key)
    return template.format(**slots)


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {entry(f'words.{joiner}')} {last}" if first else last


def amount(count: int) -> str:
    return spell_number(count) if count else phrase("words.not_one")


def counted(count: int, noun: str) -> str:
    """ "No books", "one book", "two books"."""
    number = spell_number(count) if count else entry("words.none")
    return f"{number} {entry(f'words.{noun}')[count != 1]}"


def _with_article(noun: str) -> str:
    return f"{entry('words.article')[noun[0] in entry('words.vowels')]} {noun}"


@dataclass(frozen=True, slots=True)
class CardWords:
    """The names of cards under these rules. Suits are named only where they matter."""

    rules: Rules

    @property
    def book(self) -> str:
        return "pair" if self.rules.pairs else "book"

    def books(self, count: int | None = None) -> str:
        return entry(f"words.{self.book}")[1] if count is None else counted(count, self.book)

    def singular(self, rank: Rank) -> str:
        return deck_for(ENGLISH, self.rules).card(rank).word

    def plural(self, rank: Rank) -> str:
        return deck_for(ENGLISH, self.rules).card(rank).plural

    def suit(self, suit: Suit) -> str:
        return deck_for(ENGLISH, self.rules).suit(suit)

    def some(self, count: int, rank: Rank) -> str:
        """ "No nines", "a nine", "two nines"."""
        if count == 1:
            return _with_article(self.singular(rank))
        return f"{spell_number(count) if count else entry('words.none')} {self.plural(rank)}"

    def exact(self, rank: Rank, suits: Sequence[Suit]) -> str:
        key = "cards.animal" if self.rules.animals else "cards.exact"
        name = self.singular(rank) if len(suits) == 1 else self.plural(rank)
        card = phrase(key, rank=name, suit=listed(map(self.suit, suits)))
        return phrase("cards.one", card=card)

    def group(self, cards: Sequence[Card]) -> str:
        if self.rules.exact:
            return self.exact(cards[0].rank, [card.suit for card in cards])
        return self.some(len(cards), cards[0].rank)

    def wanted(self, ask: Ask) -> str:
        return self.exact(ask.rank, [ask.suit]) if ask.suit else self.plural(ask.rank)

    def any_of(self, ask: Ask) -> str:
        return self.wanted(ask) if ask.suit else phrase("ask.any", cards=self.wanted(ask))

    def given(self, ask: Ask, count: int) -> str:
        return self.wanted(ask) if ask.suit else self.some(count, ask.rank)
