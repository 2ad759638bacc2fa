"""Puts a message's details into one listener's words.

A flow gives the game's own values, such as a rank, an ask or a player, and each kind has a usual
wording. A slot asks for another with a dot: `{ask.any}` calls the method `any` below, and where
there is no such method, as in `{rules.book_size}`, it reads the attribute.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

from ...engine import Ask, Card, Player, Rank, Rules, Suit
from ...language import Deck, Language, Message, Noun, fill, slots_in
from ..intents import Command, SettingChange
from ..seating import Seating
from ..understanding import usual_wording

YOU = Message("wording.words.you")
_SECOND_PERSON = 2


class Count(NamedTuple):
    """ "No books", "one book", "two books". `noun` is a key among the language's nouns."""

    number: int
    noun: str


class Cards(NamedTuple):
    """So many of one rank. Their suits are named only under exact rules."""

    number: int
    rank: Rank
    suits: tuple[Suit, ...] = ()

    @classmethod
    def of(cls, cards: Sequence[Card]) -> "Cards":
        return cls(len(cards), cards[0].rank, tuple(card.suit for card in cards))

    @classmethod
    def given(cls, ask: Ask, number: int) -> "Cards":
        return cls(number, ask.rank, (ask.suit,) if ask.suit else ())


@dataclass(frozen=True, slots=True)
class Words:
    language: Language
    deck: Deck
    rules: Rules
    seating: Seating

    def slots(self, template: str, details: Mapping[str, object]) -> dict[str, object]:
        """The words for each slot. Any template may also speak of the rules, and of books."""
        book, books = (self.language.noun(book_noun(self.rules), number) for number in (1, 2))
        known = {"rules": self.rules, "book": book, "books": books, **details}
        found = {}
        for slot in slots_in(template):
            name, *steps = slot.split(".")
            found[slot] = self.of(reduce(self._step, steps, known[name]))
        return found

    def of(self, detail: object) -> Any:
        """The usual wording. A list is joined with "and", and a tuple with commas alone."""
        for kind in type(detail).__mro__:
            if kind in _USUAL:
                return _USUAL[kind](self, detail)
        return detail

    def _step(self, detail: object, name: str) -> object:
        if type(detail) is tuple:
            return tuple(self._step(each, name) for each in detail)
        if isinstance(detail, str) or not hasattr(self, name):
            return getattr(detail, name)
        return getattr(self, name)(detail)

    def phrase(self, message: Message) -> str:
        if message == YOU:
            return Noun(self.language.tell(YOU), _SECOND_PERSON)
        if not message.key.startswith("wording."):
            return self.language.tell(message)
        template = self.language.entry(message.key)
        return self.language.respelled(fill(template, self.slots(template, message.details)))

    def listed(self, items: Sequence[object]) -> Noun:
        are_people = len(items) > 1 and all(isinstance(item, str) for item in items)
        return Noun(self.language.listed(map(self.of, items)), form=are_people)

    def either(self, items: Sequence[object]) -> str:
        return self.language.listed(map(self.of, items), "or")

    def spelt(self, number: int) -> str:
        return (
            self.language.spell(number) if number else self.language.text("wording.words.not_one")
        )

    def name(self, player: Player) -> Noun:
        members = self.listed(player.members)
        return self._as(members, "words.team", members=members) if members.form else members

    def as_usually_said(self, intent: Command | SettingChange) -> str:
        parts: Sequence[Command | SettingChange] = [intent]
        if isinstance(intent, SettingChange):
            parts = [SettingChange((change,)) for change in intent.changes]
        return " ".join(usual_wording(part, self.language) or "" for part in parts).rstrip(". ")

    # Cards.

    def singular(self, rank: Rank) -> Noun:
        card = self.deck.card(rank)
        return Noun(card.word, card.gender, card.word, card.plural)

    def plural(self, rank: Rank) -> Noun:
        return self.singular(rank).as_phrase(self.deck.card(rank).plural)

    def one(self, rank: Rank) -> Noun:
        return self.singular(rank).as_phrase(self.deck.card(rank).one)

    def some(self, cards: Cards) -> Noun:
        """ "No nines", "a nine", "two nines", "the nine of hearts"."""
        if exact := self._exact(cards):
            return self._as(exact, "cards.several" if cards.suits[1:] else "cards.one", card=exact)
        if cards.number == 1:
            return self.one(cards.rank)
        return self.language.number_of(cards.number, self.plural(cards.rank))

    def bare(self, cards: Cards) -> Noun:
        """With no article, for brief wordings: "nine", "two nines", "nine of hearts"."""
        if exact := self._exact(cards):
            return exact if cards.number else self.language.number_of(0, exact)
        some = self.some(cards)
        return self._as(some, "cards.bare", card=some) if cards.number == 1 else some

    def number(self, cards: Cards) -> str:
        """It agrees with the cards, which go unsaid."""
        return self.language.spell(cards.number, self.singular(cards.rank).form)

    def _exact(self, cards: Cards) -> Noun | None:
        if not (cards.suits and self.rules.exact):
            return None
        name = self.plural(cards.rank) if cards.suits[1:] else self.singular(cards.rank)
        return Noun(self.deck.exact.format(rank=name, suit=self.listed(cards.suits)), name.form)

    # The parts of an ask.

    def target(self, ask: Ask) -> Player:
        return self.seating.players[ask.target]

    def addressed(self, ask: Ask) -> Noun:
        return self.listed(self.target(ask).members)

    def cards(self, ask: Ask, wording: str = "cards.wanted") -> Noun:
        if ask.suit or self.deck.card(ask.rank).kind != "thing":
            return self.some(Cards.given(ask, 1))
        return self._as(self.plural(ask.rank), wording, card=self.plural(ask.rank))

    def any(self, ask: Ask) -> Noun:
        return self.cards(ask, "cards.any")

    def example(self, ask: Ask) -> Message:
        return Message("wording.turn.example", target=self.target(ask).members[0], ask=ask)

    def _as(self, noun: Noun, key: str, **details: object) -> Noun:
        return noun.as_phrase(self.phrase(Message(f"wording.{key}", **details)))


_USUAL: dict[type, Any] = {
    Message: Words.phrase,
    list: Words.listed,
    tuple: lambda words, items: ", ".join(map(words.of, items)),
    int: Words.spelt,
    Count: lambda words, count: words.language.counted(*count),
    Player: Words.name,
    Rank: Words.plural,
    Suit: lambda words, suit: words.deck.suit(suit),
    Cards: Words.some,
    Ask: Words.cards,
    Deck: lambda words, deck: deck.in_language(words.language).title,
}


def book_noun(rules: Rules) -> str:
    return "pair" if rules.pairs else "book"
