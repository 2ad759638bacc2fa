"""The names of cards under the rules in force. Suits are named only where they matter."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from ...engine import Ask, Card, Rank, Rules, Suit
from ...language import Deck, Language, Noun


@dataclass(frozen=True, slots=True)
class CardWords:
    language: Language
    deck: Deck
    rules: Rules

    def book(self) -> Noun:
        return self.language.noun("pair" if self.rules.pairs else "book")

    def books(self, count: int | None = None) -> Noun:
        noun = "pair" if self.rules.pairs else "book"
        return self.language.noun(noun, 2) if count is None else self.language.counted(count, noun)

    def singular(self, rank: Rank) -> Noun:
        card = self.deck.card(rank)
        return Noun(card.word, card.gender, card.word, card.plural)

    def plural(self, rank: Rank) -> Noun:
        return self.singular(rank).as_phrase(self.deck.card(rank).plural)

    def plurals(self, ranks: Iterable[Rank], style: Literal["standard", "or"] = "standard") -> str:
        return self.language.listed(map(self.plural, ranks), style)

    def some(self, count: int, rank: Rank) -> Noun:
        """ "No nines", "a nine", "two nines"."""
        things = self.plural(rank)
        if count == 1:
            return things.as_phrase(self.deck.card(rank).one)
        return self.language.number_of(count, things)

    def exact(self, rank: Rank, suits: Sequence[Suit]) -> Noun:
        card = self._with_suits(rank, suits)
        return self._phrase(card, "one" if len(suits) == 1 else "several")

    def group(self, cards: Sequence[Card]) -> Noun:
        if self.rules.exact:
            return self.exact(cards[0].rank, [card.suit for card in cards])
        return self.some(len(cards), cards[0].rank)

    def wanted(self, ask: Ask) -> Noun:
        return self._asked_for(ask, "wanted")

    def any_of(self, ask: Ask) -> Noun:
        return self._asked_for(ask, "any")

    def given(self, ask: Ask, count: int) -> Noun:
        return self.wanted(ask) if ask.suit else self.some(count, ask.rank)

    def bare(self, rank: Rank, suit: Suit | None, count: int = 1) -> Noun:
        """With no article, for brief wordings: "nine", "two nines", "nine of hearts"."""
        if suit and self.rules.exact:
            card = self._with_suits(rank, [suit])
            return card if count else self.language.number_of(0, card)
        cards = self.some(count, rank)
        return self._phrase(cards, "bare") if count == 1 else cards

    def _asked_for(self, ask: Ask, key: str) -> Noun:
        if ask.suit:
            return self.exact(ask.rank, [ask.suit])
        if self.deck.card(ask.rank).kind == "thing":
            return self._phrase(self.plural(ask.rank), key)
        return self.some(1, ask.rank)

    def _with_suits(self, rank: Rank, suits: Sequence[Suit]) -> Noun:
        name = self.singular(rank) if len(suits) == 1 else self.plural(rank)
        suit = self.language.listed(map(self.deck.suit, suits))
        return Noun(self.deck.exact.format(rank=name, suit=suit), name.form)

    def _phrase(self, card: Noun, key: str) -> Noun:
        return card.as_phrase(self.language.text(f"wording.cards.{key}", card=card))
