"""The deck that a page's editor is working on. The page sends all of it each time."""

from collections.abc import Iterator, Mapping
from dataclasses import fields

import msgspec

from ...decks import Decks, tell_left_out, without_repeats
from ...engine import SetupError
from ...language import CardName, Deck, Language, Message, language_codes, load_language, said_card
from ...storage.decks.entries import AmbiguousError, Entry, Given, WordList, tidy
from ...storage.decks.naming import name_cards
from ...storage.decks.sources import from_file
from ...storage.decks.word_lists import read_list
from .outbound import Json


class Draft(msgspec.Struct):
    """`words` are typed lines to add, and `data` is the contents of a list called `file`."""

    cards: list[Given]
    name: str = ""
    old_name: str = ""
    language: str = ""
    words: str = ""
    file: str = ""
    data: bytes = b""
    answers: dict[str, str] = {}

    def preview(self, table_language: Language) -> Json:
        """Each card as it will be shown and said. Or else one question, or one card's fault."""
        language, tell = self._language(table_language), table_language.tell
        try:
            entries, added = [*self._entries(language)], self._added(language)
            if added.language and not entries:
                language = load_language(added.language)
            listed = without_repeats(added._replace(entries=[*entries, *added.entries]))
            new = [entry for entry in listed.entries if entry in added.entries]
            cards = name_cards([*entries, *new], language)
        except AmbiguousError as error:
            choices = [(key, tell(choice)) for key, choice in error.choices.items()]
            return {"question": tell(error.question), "name": error.name, "choices": choices}
        except SetupError as error:
            place = error.details.get("place")
            number = next((n for n in range(len(self.cards)) if place == _place(n)), None)
            return {"fault": tell(error), "card": number}
        made = (_card_json(card, language) for card in cards)
        return {
            "language": language.code,
            "genders": [names[0] for names in language.entry("cards.lists.genders") if names],
            "cards": [*(next(made) if card.word else None for card in self.cards), *made],
            "added": list(map(_given, new)),
            "notes": list(map(tell, tell_left_out(listed.left_out, table_language))),
        }

    def save(self, decks: Decks, table_language: Language, photos: Mapping[str, bytes]) -> None:
        language = self._language(table_language)
        cards = name_cards([*self._entries(language)], language)
        decks.save(self.name, self.old_name, cards, language, photos)

    def _language(self, table_language: Language) -> Language:
        return load_language(self.language) if self.language in language_codes() else table_language

    def _entries(self, language: Language) -> Iterator[Entry]:
        genders = range(len(language.entry("cards.lists.genders")))
        for index, card in enumerate(self.cards):
            given = _given(card)
            given |= {name: tidy(text) for name, text in given.items() if isinstance(text, str)}
            given["others"] = tuple(map(tidy, card.others))
            given["gender"] = card.gender if card.gender in genders else None
            if card.word:  # A photo may be waiting for its word.
                yield Entry(**given, place=_place(index))

    def _added(self, language: Language) -> WordList:
        if self.file:
            return from_file(tidy(self.file)[:80], self.data, language, self.answers)
        return read_list(self.words, "", language, self.answers, as_typed=True)


def editable_json(deck: Deck) -> Json:
    """Every field of each card is given, so that opening and saving a deck changes nothing."""
    given = [
        _given(card) | {"pronounced": card.pronounced or "", "picture": card.picture or "-"}
        for card in deck.cards
    ]
    return {"language": deck.own_language.code, "given": given} if deck.is_own else {}


def _given(card: Given | CardName) -> Json:
    return {field.name: getattr(card, field.name) for field in fields(Given)}


def _place(index: int) -> Message:
    return Message("cards.card", number=index + 1)


def _card_json(card: CardName, language: Language) -> Json:
    said = said_card(card, language)
    two = language.text("language.count", number=language.spell(2, said.gender), noun=said.plural)
    names = ("word", "kind", "plural", "picture", "gender")
    return {name: getattr(card, name) for name in names} | {"said": f"{said.one}, {two}"}
