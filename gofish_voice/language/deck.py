"""What the cards are called. The engine knows only ranks and suits; a deck gives them words."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

from ..engine import RANKS, SUITS, Rank, Rules, Suit
from .agreement import Noun
from .language import Language, load_language


@dataclass(frozen=True, slots=True)
class CardName:
    """`one` is the word with its article: "an eight". `others` are understood but never said.

    On a screen, a card shows its `picture` or its `mark`, such as "10", or else its word.
    A `proper` name takes no article and no plural.
    """

    word: str
    plural: str
    one: str
    others: tuple[str, ...] = ()
    picture: str | None = None
    mark: str | None = None
    proper: bool = False
    pronounced: str | None = None
    gender: int = 0
    place: int | None = None  # In a built-in deck's file, which every language keeps in one order.
    origin: str | None = field(default=None, compare=False)  # An own card's line or file.

    @property
    def has_photo(self) -> bool:
        """Otherwise its picture is an OpenMoji code, or the id of the page's own art."""
        return bool(self.picture and self.picture.startswith("photo-"))


@dataclass(frozen=True, slots=True)
class Deck:
    """`cards` run from the twos up, and may be more than a game uses. `name` finds the deck again,
    and `title` is what it is called. Each suit is its name, and then its other names.

    `exact` words one card from its {rank} and {suit}. A `numbered` deck's cards can also be typed
    as digits and letters.
    """

    name: str
    cards: tuple[CardName, ...]
    suits: tuple[tuple[str, ...], ...]
    exact: str
    numbered: bool = False
    title: str = ""

    @property
    def ranks(self) -> tuple[Rank, ...]:
        return RANKS[: len(self.cards)]

    @property
    def is_own(self) -> bool:
        return self.cards[0].place is None

    def card(self, rank: Rank) -> CardName:
        return self.cards[RANKS.index(rank)]

    def suit(self, suit: Suit) -> str:
        return self.suits[SUITS.index(suit)][0]

    def exact_name(self, rank: Rank, suit: Suit) -> Noun:
        """One card, with the gender that an article before it needs."""
        card = self.card(rank)
        return Noun(self.exact.format(rank=card.word, suit=self.suit(suit)), card.gender)

    def drawn(self, count: int, rng: random.Random) -> "Deck":
        """The cards of one game, in the deck's own order."""
        places = sorted(rng.sample(range(len(self.cards)), min(count, len(self.cards))))
        return replace(self, cards=tuple(self.cards[place] for place in places))

    def in_language(self, language: Language) -> "Deck":
        """A built-in deck is translated. People's own words stay as they wrote them."""
        if self.is_own:
            return _with_suits(self, language)
        places = [card.place for card in self.cards if card.place is not None]
        if len(places) < len(self.cards) or self.name not in built_in_decks(language):
            return self
        whole = built_in_decks(language)[self.name]
        if max(places) >= len(whole.cards):
            return self
        return replace(whole, cards=tuple(whole.cards[place] for place in places))


@cache
def load_deck(language: Language, name: str) -> Deck:
    data = language.entry(f"decks/{name}")
    cards = tuple(
        CardName(**card | {"others": tuple(card.get("others", ())), "place": place})
        for place, card in enumerate(data["cards"])
    )
    suits = tuple(map(tuple, data["suits"]))
    return Deck(name, cards, suits, data["exact"], data.get("numbered", False), data["title"])


@cache
def built_in_decks(language: Language) -> Mapping[str, Deck]:
    """Those that can be chosen by name. Playing cards are what there is without one."""
    names = sorted(path.stem for path in load_language().folder.glob("decks/*.toml"))
    return {name: load_deck(language, name) for name in names if name != "playing"}


@lru_cache(maxsize=32)
def _with_suits(deck: Deck, language: Language) -> Deck:
    """Colours, unless a card is one."""
    words = {card.word for card in deck.cards}
    usual = load_deck(language, "animals")
    is_taken = any(name in words for suit in usual.suits for name in suit)
    model = load_deck(language, "colours") if is_taken else usual
    return replace(deck, suits=model.suits, exact=model.exact)


def deck_for(language: Language, rules: Rules, chosen: Deck | None = None) -> Deck:
    if chosen:
        return chosen.in_language(language)
    return load_deck(language, "animals" if rules.animals else "playing")
