"""What the cards are called. The engine knows only ranks and suits; a deck gives them words."""

from dataclasses import dataclass
from functools import cache

from ..engine import RANKS, SUITS, Rank, Rules, Suit
from .language import Language


@dataclass(frozen=True, slots=True)
class CardName:
    """`one` is the word with its article: "an eight". `others` are understood but never said.

    On a screen, a card shows its `picture` or its `mark`, such as "10", or else its word.
    """

    word: str
    plural: str
    one: str
    others: tuple[str, ...] = ()
    picture: str | None = None
    mark: str | None = None


@dataclass(frozen=True, slots=True)
class Deck:
    """`cards` run from the twos up. Each suit is its name, and then its other names.

    `exact` words one card from its {rank} and {suit}. A `numbered` deck's cards can also be typed
    as digits and letters.
    """

    name: str
    cards: tuple[CardName, ...]
    suits: tuple[tuple[str, ...], ...]
    exact: str
    numbered: bool = False

    @property
    def ranks(self) -> tuple[Rank, ...]:
        return RANKS[: len(self.cards)]

    def card(self, rank: Rank) -> CardName:
        return self.cards[RANKS.index(rank)]

    def suit(self, suit: Suit) -> str:
        return self.suits[SUITS.index(suit)][0]


@cache
def load_deck(language: Language, name: str) -> Deck:
    data = language.entry(f"decks/{name}")
    cards = tuple(
        CardName(**card | {"others": tuple(card.get("others", ()))}) for card in data["cards"]
    )
    suits = tuple(map(tuple, data["suits"]))
    return Deck(name, cards, suits, data["exact"], data.get("numbered", False))


def deck_for(language: Language, rules: Rules, chosen: Deck | None = None) -> Deck:
    return chosen or load_deck(language, "animals" if rules.animals else "playing")
