"""`gofish cards`: lists the decks, shows, writes out or removes one, or gives word counts."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from ..decks import Decks, Reading, packaged_decks, tell_left_out
from ..engine import RANKS, SetupError
from ..language import CardName, Deck, Language, sound_alikes
from ..saved import word_totals
from ..storage import Store
from ..storage.decks.entries import AmbiguousError
from ..storage.decks.exports import counts_csv, write_list, write_new

_EXAMPLES = 3


def run(args: argparse.Namespace) -> int:
    language, name = args.language, args.deck
    decks = Decks(lambda notice: print(language.tell(notice), file=sys.stderr))
    if args.counts:
        _counts(decks.named(name, language) if name else None, args.write, language)
    elif name is None and (args.remove or args.write):
        raise SetupError("cards.errors.which_deck", flag="--remove" if args.remove else "--write")
    elif name is None:
        built_in, own = packaged_decks(language), decks.own()
        every = [_fields(deck) for deck in (*built_in, *own)]
        print(json.dumps(every) if args.json else "\n".join(_listing(built_in, own, language)))
    elif args.remove:
        decks.remove(name)
        print(language.text("cards.listing.removed", name=name))
    elif args.write:
        write_list(decks.named(name, language), Path(args.write), decks.shelf)
        print(language.text("cards.listing.written", path=args.write))
    else:
        reading = read_asking(decks, name, language)
        fields = _fields(reading.kept.deck) | {"left_out": [e._asdict() for e in reading.left_out]}
        print(json.dumps(fields) if args.json else "\n".join(_check(reading, language)))
    return 0


def read_asking(decks: Decks, name: str, language: Language) -> Reading:
    """What is ambiguous is asked about if there is a terminal, and is otherwise an error."""
    can_ask = sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()
    return decks.read(name, language, partial(_ask, language) if can_ask else None)


def _ask(language: Language, question: AmbiguousError) -> str:
    keys = {str(number): key for number, key in enumerate(question.choices, 1)}
    choices = (f"{number}. {language.tell(question.choices[key])}" for number, key in keys.items())
    print(language.tell(question.question), *choices, sep="\n", file=sys.stderr)
    answer, prompt = "", language.text("cards.questions.prompt", last=len(keys))
    while answer not in keys:
        print(prompt, end=" ", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            raise question
        answer = line.strip(" .\r\n")
    return keys[answer]


def _counts(deck: Deck | None, path: str | None, language: Language) -> None:
    results = [r for r in Store().results() if not deck or r.deck(language).name == deck.name]
    if path:
        write_new({Path(path): counts_csv(results, language)})
        print(language.text("cards.listing.written", path=path))
        return
    totals = word_totals(results, language)
    for (player, title), words in sorted(totals.items()):
        counted = language.listed(f"{word} {times}" for word, times in words.most_common())
        print(language.text("cards.listing.counts", name=player, deck=title, words=counted))
    print(language.text("cards.listing.save_counts" if totals else "cards.listing.no_counts"))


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


def _check(reading: Reading, language: Language) -> Iterator[str]:
    deck = reading.kept.deck
    for card in deck.in_language(language).cards:
        yield "  " + "; ".join(_facts(card, language))
    yield from map(language.tell, tell_left_out(reading.left_out, language))
    cards = language.counted(len(deck.cards), "card")
    yield language.text("cards.listing.ready", name=deck.title, cards=cards)
    if len(deck.cards) > len(RANKS):
        yield language.text("cards.listing.drawn", most=len(RANKS))
    for words in _alike(deck):
        yield language.sentence(
            language.entry("wording.decks.alike"), {"words": language.listed(words)}
        )
    if any(card.picture and not card.has_photo for card in deck.cards):
        yield language.text("cards.credit")


def _facts(card: CardName, language: Language) -> Iterator[str]:
    others = [name for name in card.others if name != (card.pronounced or "").replace("-", "")]
    keys = [
        "card",
        others and "others",
        card.pronounced and "pronounced",
        "photo" if card.has_photo else "picture" if card.picture else "print",
    ]
    slots = _card_fields(card) | {"names": language.listed(others)}
    return (language.text(f"cards.listing.{key}", **slots) for key in keys if key)


def _alike(deck: Deck) -> list[list[str]]:
    return sound_alikes(deck, deck.own_language) if deck.is_own else []


def _fields(deck: Deck) -> dict[str, object]:
    return {
        "name": deck.name,
        "own": deck.is_own,
        "language": deck.own_language.code,
        "cards": [_card_fields(card) for card in deck.cards],
        "sound_alike": _alike(deck),
    }


def _card_fields(card: CardName) -> dict[str, object]:
    names = ("word", "plural", "one", "others", "kind", "proper", "pronounced", "gender", "picture")
    return {name: getattr(card, name) for name in names}
