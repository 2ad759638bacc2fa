"""The names of cards under the rules in force. Suits are named only where they matter."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from ...engine import Ask, Card, Rank, Rules, Suit
from ...language import Deck, Language


@dataclass(frozen=True, slots=True)
class CardWords:
    language: Language
    deck: Deck
    rules: Rules

    @property
    def book_noun(self) -> str:
        return "pair" if self.rules.pairs else "book"

    @property
    def book(self) -> str:
        return self.language.noun(self.book_noun)

    def books(self, count: int | None = None) -> str:
        if count is None:
            return self.language.noun(self.book_noun, 2)
        return self.language.counted(count, self.book_noun)

    def singular(self, rank: Rank) -> str:
        return self.deck.card(rank).word

    def plural(self, rank: Rank) -> str:
        return self.deck.card(rank).plural

    def plurals(self, ranks: Iterable[Rank], style: Literal["standard", "or"] = "standard") -> str:
        return self.language.listed(map(self.plural, ranks), style)

    def some(self, count: int, rank: Rank) -> str:
        """ "No nines", "a nine", "two nines"."""
        if count == 1:
            return self.deck.card(rank).one
        return self.language.number_of(count, self.plural(rank))

    def exact(self, rank: Rank, suits: Sequence[Suit]) -> str:
        name = self.singular(rank) if len(suits) == 1 else self.plural(rank)
        suit = self.language.listed(map(self.deck.suit, suits))
        return self.language.text(
            "wording.cards.one", card=self.deck.exact.format(rank=name, suit=suit)
        )

    def group(self, cards: Sequence[Card]) -> str:
        if self.rules.exact:
            return self.exact(cards[0].rank, [card.suit for card in cards])
        return self.some(len(cards), cards[0].rank)

    def wanted(self, ask: Ask) -> str:
        return self.exact(ask.rank, [ask.suit]) if ask.suit else self.plural(ask.rank)

    def any_of(self, ask: Ask) -> str:
        wanted = self.wanted(ask)
        return wanted if ask.suit else self.language.text("wording.ask.any", cards=wanted)

    def given(self, ask: Ask, count: int) -> str:
        return self.wanted(ask) if ask.suit else self.some(count, ask.rank)

    def bare(self, rank: Rank, suit: Suit | None, count: int = 1) -> str:
        """With no article, for brief wordings: "nine", "two nines", "nine of hearts"."""
        if suit and self.rules.exact:
            card = self.deck.exact.format(rank=self.singular(rank), suit=self.deck.suit(suit))
            return card if count else self.language.number_of(0, card)
        return self.singular(rank) if count == 1 else self.some(count, rank)
