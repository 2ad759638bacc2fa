"""Finds, makes and keeps decks, and gives their pictures. A refusal is a SetupError.

Making a deck can take seconds, so a server calls these off its loop.
"""

import hashlib
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from .engine import SetupError
from .engine.rules import MIN_RANKS
from .language import CardName, Deck, Language, Message, built_in_decks, load_deck, load_language
from .storage.decks.entries import (
    MAX_LETTERS,
    AmbiguousError,
    Entry,
    LeftOut,
    WordList,
    plain,
    tidy,
)
from .storage.decks.shelf import Kept, Shelf, photo_id
from .storage.files import home_folder, refused_as


class Picture(NamedTuple):
    data: bytes
    media_type: str


class Reading(NamedTuple):
    """A deck, with its new photos by id, and what its list held that is no card."""

    kept: Kept
    photos: Mapping[str, bytes] = {}
    left_out: Sequence[LeftOut] = ()


class Decks:
    """`notify` is told of a damaged deck, and of a list that is kept under another name."""

    def __init__(self, notify: Callable[[Message], object] = lambda notice: None) -> None:
        self.shelf, self._notify = Shelf(notify), notify

    def own(self) -> list[Deck]:
        return [kept.deck for kept in self.shelf.all()]

    def named(self, name: str, language: Language) -> Deck:
        """Never reads a path, so the name may come from a page.

        An own deck comes first: "Comida" may have been made at a table that spoke English.
        """
        faults: list[Message] = []
        kept = Shelf(faults.append).find(name)
        if deck := kept.deck if kept else _built_in(name, language):
            return deck
        for fault in faults:
            self._notify(fault)
            raise SetupError(fault.key, **fault.details)
        raise SetupError("cards.errors.unknown", name=tidy(name)[:80])

    def read(
        self,
        name_or_path: str,
        language: Language,
        ask: Callable[[AmbiguousError], str] | None = None,
    ) -> Reading:
        """A list or a folder, or else a deck by name. With no `ask`, a question is raised."""
        path = os.path.expanduser(name_or_path)  # noqa: PTH111 (never raises)
        # A built-in deck's name means that deck, even beside a folder called "food".
        is_built_in = name_or_path.replace(" ", "").isalnum() and _built_in(name_or_path, language)
        if is_built_in or not os.path.exists(path):  # noqa: PTH110
            return Reading(Kept(self.named(name_or_path, language)))
        from .storage.decks.sources import from_path

        place, shelved = _digest(os.path.normcase(os.path.realpath(path))), self.shelf.all()
        earlier = next((kept for kept in shelved if kept.path == place), None)
        answers = dict(earlier.answers) if earlier else {}
        while True:
            try:
                listed = without_repeats(from_path(Path(path), language, answers))
                break
            except AmbiguousError as question:
                if ask is None:
                    raise
                answers[question.name] = ask(question)
        source = _source_digest(listed.entries)
        same = next((kept for kept in (earlier, *shelved) if kept and kept.source == source), None)
        wanted = _name_for(Path(path), language)
        is_its_own = same and (same is earlier or plain(same.deck.name).startswith(plain(wanted)))
        if same and is_its_own and self._is_current(same.deck, language):
            return Reading(same, {}, listed.left_out)
        languages = [earlier.deck.own_language, language] if earlier else [language]
        deck, photos = _make(
            listed, [load_language(listed.language)] if listed.language else languages
        )
        name = earlier.deck.name if earlier else self._free_name(wanted, deck)
        kept = Kept(replace(deck, name=name, title=name), source, place, answers)
        return Reading(kept, photos, listed.left_out)

    def keep(self, reading: Reading) -> None:
        """A failing disk never stops play: the store says that nothing is being saved."""
        if reading.kept.source:
            with suppress(OSError):
                self.shelf.keep(reading.kept, reading.photos)

    def save(
        self,
        name: str,
        old_name: str,
        cards: Sequence[CardName],
        language: Language,
        photos: Mapping[str, bytes],
    ) -> None:
        """From the page's editor: a new deck, or one in place of the own deck `old_name`."""
        name, old = tidy(name), self.shelf.find(old_name)
        is_renamed = not old or plain(name) != plain(old_name)
        if not plain(name) or len(name) > MAX_LETTERS:
            raise SetupError("cards.errors.deck_name", most=MAX_LETTERS)
        if is_renamed and (_built_in(name, language) or self.shelf.is_taken(name)):
            raise SetupError("cards.errors.name_taken", name=name)
        deck = replace(_deck_of(cards, language), name=name, title=name)
        used = {key: data for key, data in photos.items() if any(c.picture == key for c in cards)}
        for card in cards:
            if card.has_photo and not self.picture(str(card.picture), used):
                raise SetupError("cards.errors.lost_photo", word=card.word)
        with refused_as("cards.errors.cannot_keep", home_folder()):
            self.shelf.keep(Kept(deck, old.source if old else None), used)
        if old and is_renamed:
            self.remove(old_name)

    def remove(self, name: str) -> None:
        """Its photos go too, but for those of a saved game."""
        if not self.shelf.find(name):
            raise SetupError("cards.errors.not_own", name=tidy(name)[:80])
        with refused_as("cards.errors.cannot_keep", home_folder()):
            self.shelf.remove(name)

    def picture(self, picture: str, unsaved: Mapping[str, bytes] = {}) -> Picture | None:
        """By a card's `picture`. None for the page's own art, and for an id that names nothing."""
        from .storage.decks.open_pictures import svg_file

        if photo := unsaved.get(picture) or self.shelf.photo(picture):
            return Picture(photo, "image/webp")
        file = svg_file(picture)
        return Picture(file.read_bytes(), "image/svg+xml") if file else None

    def _is_current(self, deck: Deck, language: Language) -> bool:
        """A deck with no things in it may have been made under the wrong language."""
        has_photos = all(self.picture(str(card.picture)) for card in deck.cards if card.has_photo)
        return has_photos and (deck.own_language == language or 2 * _things(deck) > len(deck.cards))

    def _free_name(self, wanted: str, deck: Deck) -> str:
        """Version 0.1 kept no path, so its deck is this list's if it has the very same cards."""

        def faces(each: Deck) -> list[object]:
            return [(plain(card.word), card.has_photo and card.picture) for card in each.cards]

        old = self.shelf.find(wanted)
        if old and old.source and not old.deck.language and faces(old.deck) == faces(deck):
            return wanted
        names = (f"{wanted[: MAX_LETTERS - 4]} {n}" if n > 1 else wanted for n in count(1))
        name = next(name for name in names if not self.shelf.is_taken(name))
        if name != wanted:
            self._notify(Message("cards.renamed", taken=wanted, name=name))
        return name


def without_repeats(listed: WordList) -> WordList:
    """A word that comes again is left out, unless it brings another picture."""
    entries: dict[object, Entry] = {}
    for entry in listed.entries:
        if entries.setdefault((entry.word.casefold(), entry.photo), entry) is not entry:
            listed.left_out.append(LeftOut("repeat", entry.word))
    return listed._replace(entries=[*entries.values()])


def tell_left_out(left_out: Sequence[LeftOut], language: Language) -> list[Message]:
    """The headings and notes share one sentence, as it is read aloud before a game."""
    lines = [each for each in left_out if each.why in ("heading", "note")]
    texts = dict.fromkeys(language.text("cards.left_out.quoted", text=e.text[:80]) for e in lines)
    return [
        *([Message("cards.left_out.lines", texts=language.listed(texts))] if lines else []),
        *(Message(f"cards.left_out.{e.why}", **e._asdict()) for e in left_out if e not in lines),
    ]


def packaged_decks(language: Language) -> list[Deck]:
    return [load_deck(language, "playing"), *built_in_decks(language).values()]


def _built_in(name: str, language: Language) -> Deck | None:
    decks = packaged_decks(language)
    return next((deck for deck in decks if plain(name) in (deck.name, plain(deck.title))), None)


def _name_for(path: Path, language: Language) -> str:
    stem = path.resolve().name if path.is_dir() else path.stem
    name = tidy(stem.replace("_", " "))[:MAX_LETTERS].strip()
    is_free = plain(name) and not _built_in(name, language)
    return name if is_free else language.text("cards.own_name", name=name).strip()


def _source_digest(entries: Sequence[Entry]) -> str:
    """Naming the cards and shrinking the photos is slow, so it is done once."""
    states = [entry.photo.stat() for entry in entries if entry.photo]
    given = [replace(entry, place="") for entry in entries]
    return _digest((given, [(state.st_size, state.st_mtime_ns) for state in states]))


def _digest(facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


def _make(listed: WordList, languages: Sequence[Language]) -> tuple[Deck, dict[str, bytes]]:
    """In whichever of the languages knows most of the words as things."""
    from .storage.decks.naming import name_cards
    from .storage.decks.photos import reencode_all

    if len(listed.entries) < MIN_RANKS and listed.left_out:
        found, text = len(listed.entries), listed.left_out[0].text[:60]
        raise SetupError("cards.errors.few_cards_left", count=found, least=MIN_RANKS, text=text)
    decks = (_deck_of(name_cards(listed.entries, each), each) for each in dict.fromkeys(languages))
    deck = max(decks, key=_things)
    photos = reencode_all([entry.photo for entry in listed.entries])
    cards = (
        replace(card, picture=photo_id(data)) if data else card
        for card, data in zip(deck.cards, photos, strict=True)
    )
    return replace(deck, cards=tuple(cards)), {photo_id(data): data for data in photos if data}


def _deck_of(cards: Sequence[CardName], language: Language) -> Deck:
    if len(cards) < MIN_RANKS:
        raise SetupError("cards.errors.few_cards", count=len(cards), least=MIN_RANKS)
    return replace(load_deck(language, "animals"), cards=tuple(cards), language=language.code)


def _things(deck: Deck) -> int:
    return sum(card.kind == "thing" for card in deck.cards)
