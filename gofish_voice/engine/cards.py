"""Cards and decks. Ranks are integers so that hands sort and simulations run fast."""

import random
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from .errors import SetupError


class Rank(IntEnum):
    """Aces come last, because short decks count from the twos up."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14


class Suit(IntEnum):
    CLUBS = 1
    DIAMONDS = 2
    HEARTS = 3
    SPADES = 4


class Card(NamedTuple):
    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        face = str(self.rank.value) if self.rank <= Rank.TEN else self.rank.name[0]
        return face + self.suit.name[0]


RANKS = tuple(Rank)
SUITS = tuple(Suit)
_FULL_DECK = tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)
_BY_CODE = {str(card): card for card in _FULL_DECK}


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read codes such as "9H 10C KD", in either letter case, apart by spaces or commas."""
    codes = text.replace(",", " ").split()
    for code in codes:
        if code.upper() not in _BY_CODE:
            raise SetupError("engine.cards.unknown", code=code[:20])
    return tuple(_BY_CODE[code.upper()] for code in codes)


def new_deck(ranks: int) -> tuple[Card, ...]:
    return _FULL_DECK[: ranks * len(SUITS)]


def shuffled_deck(ranks: int, rng: random.Random, top: Sequence[Card] = ()) -> list[Card]:
    """A deck in dealing order: `top` as given, and the other cards shuffled beneath."""
    rest = list(new_deck(ranks))
    for card in top:
        if card not in rest:
            problem = "twice" if card in new_deck(ranks) else "not_in_deck"
            raise SetupError(f"engine.cards.{problem}", card=card, ranks=ranks)
        rest.remove(card)
    rng.shuffle(rest)
    return [*top, *rest]
