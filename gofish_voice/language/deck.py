"""What the cards are called. The engine knows only ranks and suits; a deck gives them words."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Literal

from ..engine import RANKS, SUITS, Rank, Rules, Suit
from .agreement import Noun
from .language import Language, language_codes, load_language

CardKind = Literal["thing", "name", "word"]


@dataclass(frozen=True, slots=True)
class CardName:
    """`one` is the word with its article: "an eight". `others` are understood but never said.

    On a screen, a card shows its `picture` or its `mark`, such as "10", or else its word.
    A `proper` name and a `quoted` word, such as "was", are kept with no article and no plural.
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
    quoted: bool = False

    @property
    def kind(self) -> CardKind:
        return "name" if self.proper else "word" if self.quoted else "thing"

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
    language: str = ""  # The code of an own deck's language.

    @property
    def ranks(self) -> tuple[Rank, ...]:
        return RANKS[: len(self.cards)]

    @property
    def is_own(self) -> bool:
        return self.cards[0].place is None

    @property
    def own_language(self) -> Language:
        """Built-in decks, and those that version 0.1 kept, show it only by their suits."""
        languages = map(load_language, [self.language] if self.language else language_codes())
        fitting = (each for each in languages if self.language or self.suits in _suits(each))
        return next(fitting, load_language())

    def card(self, rank: Rank) -> CardName:
        return self.cards[RANKS.index(rank)]

    def suit(self, suit: Suit) -> str:
        return self.suits[SUITS.index(suit)][0]

    def exact_name(self, rank: Rank, suit: Suit) -> Noun:
        """One card, with the gender that an article before it needs."""
        card = self.card(rank)
        return Noun(self.exact.format(rank=card.word, suit=self.suit(suit)), card.gender)

    def in_language(self, language: Language) -> "Deck":
        """As a table says it. A built-in deck is translated, and people's own words are not."""
        if self.is_own:
            return _as_said(self, language)
        places = [card.place for card in self.cards if card.place is not None]
        if len(places) < len(self.cards) or self.name not in built_in_decks(language):
            return self
        whole = built_in_decks(language)[self.name]
        if max(places) >= len(whole.cards):
            return self
        return replace(whole, cards=tuple(whole.cards[place] for place in places))

    def apart_from(self, people: Collection[str], language: Language) -> "Deck":
        """Beside a player called Mum, the card is "the Mum card"."""
        names = {name.casefold() for name in people}
        cards = (
            replace(card, one=language.text("wording.cards.name.apart", word=card.word))
            if card.proper and card.word.casefold() in names
            else card
            for card in self.cards
        )
        return replace(self, cards=tuple(cards)) if self.is_own else self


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


def said_card(card: CardName, language: Language, is_foreign: bool = False) -> CardName:
    """With wording that needs no plural: "the word 'was'", "two Poppy cards"."""
    if card.kind == "thing":
        if not is_foreign or card.place is not None:
            return card
        card = replace(card, quoted=True, others=(*card.others, card.plural))
    is_only_word = card.word[1:] and card.word.replace("'", "").isalpha() and not card.picture
    kind = "name" if card.proper else "word" if is_only_word else "other"
    one, plural = (
        language.text(f"wording.cards.{kind}.{n}", word=card.word) for n in ("one", "several")
    )
    return replace(card, one=one, plural=plural, gender=language.noun("card").form)


@lru_cache(maxsize=32)
def _as_said(deck: Deck, language: Language) -> Deck:
    """Its suits are colours, unless a card is one."""
    own = deck.own_language
    cards = tuple(said_card(card, language, own.code != language.code) for card in deck.cards)
    words, usual = {card.word.lower() for card in cards}, load_deck(language, "animals")
    is_taken = any(name in words for suit in usual.suits for name in suit)
    model = load_deck(language, "colours") if is_taken else usual
    return replace(deck, cards=cards, suits=model.suits, exact=model.exact, language=own.code)


def _suits(language: Language) -> set[object]:
    return {load_deck(language, name).suits for name in ("animals", "colours", "playing")}


def deck_for(language: Language, rules: Rules, chosen: Deck | None = None) -> Deck:
    if chosen:
        return chosen.in_language(language)
    return load_deck(language, "animals" if rules.animals else "playing")
