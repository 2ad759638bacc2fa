"""`gofish cards`: lists the decks, shows what the game makes of one, or removes one."""

import argparse
import json
from collections.abc import Iterator, Sequence

from ..decks import named_deck, own_decks, path_of, read_deck, remove_deck
from ..engine import RANKS, SetupError
from ..language import CardName, Deck, Language, built_in_decks, load_deck, sound_alikes

_EXAMPLES = 3


def run(args: argparse.Namespace) -> int:
    language, name = args.language, args.deck
    if args.remove:
        if name is None:
            raise SetupError("cards.errors.remove_which")
        remove_deck(name)
        print(language.text("cards.listing.removed", name=name))
    elif name is None:
        built_in = [load_deck(language, "playing"), *built_in_decks(language).values()]
        own = own_decks()
        fields = [_fields(deck, language) for deck in (*built_in, *own)]
        print(json.dumps(fields) if args.json else "\n".join(_listing(built_in, own, language)))
    else:
        path = path_of(name, language)
        reading = read_deck(path, language) if path else None
        deck = reading.kept.deck if reading else named_deck(name, language)
        lines = _check(deck, reading.titles if reading else (), language)
        print(json.dumps(_fields(deck, language)) if args.json else "\n".join(lines))
    return 0


def _listing(built_in: Sequence[Deck], own: Sequence[Deck], language: Language) -> Iterator[str]:
    for heading, decks in (("built_in", built_in), ("own", own)):
        if decks:
            yield language.text(f"cards.listing.{heading}")
        for deck in decks:
            yield "  " + language.text(
                "cards.listing.deck",
                name=deck.title,
                cards=language.counted(len(deck.cards), "card"),
                words=language.listed(card.word for card in deck.cards[:_EXAMPLES]),
            )
    yield language.text("cards.listing.how")


def _check(deck: Deck, titles: Sequence[str], language: Language) -> Iterator[str]:
    for title in titles:
        yield language.text("cards.listing.title", title=title[:80])
    for card in deck.cards:
        yield "  " + "; ".join(_facts(card, language))
    cards = language.counted(len(deck.cards), "card")
    yield language.text("cards.listing.ready", name=deck.title, cards=cards)
    if len(deck.cards) > len(RANKS):
        yield language.text("cards.listing.drawn", most=len(RANKS))
    for words in _alike(deck, language):
        alike = language.entry("wording.decks.alike")
        yield language.sentence(alike, (), 0, {"words": language.listed(words)})
    if any(card.picture and not card.has_photo for card in deck.cards):
        yield language.text("cards.credit")


def _facts(card: CardName, language: Language) -> Iterator[str]:
    others = [name for name in card.others if name != (card.pronounced or "").replace("-", "")]
    keys = [
        "name" if card.proper else "card",
        others and "others",
        card.pronounced and "pronounced",
        "photo" if card.has_photo else "picture" if card.picture else "print",
    ]
    slots = _card_fields(card) | {"names": language.listed(others)}
    return (language.text(f"cards.listing.{key}", **slots) for key in keys if key)


def _alike(deck: Deck, language: Language) -> list[list[str]]:
    return sound_alikes(deck, language) if deck.is_own else []


def _fields(deck: Deck, language: Language) -> dict[str, object]:
    return {
        "name": deck.name,
        "own": deck.is_own,
        "cards": [_card_fields(card) for card in deck.cards],
        "sound_alike": _alike(deck, language),
    }


def _card_fields(card: CardName) -> dict[str, object]:
    names = ("word", "plural", "one", "others", "proper", "pronounced", "gender", "picture")
    return {name: getattr(card, name) for name in names}
