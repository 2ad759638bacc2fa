"""Finds, makes and keeps decks, and gives their pictures. A refusal is a SetupError.

Making a deck can take seconds, so a server calls these off its loop.
"""

import hashlib
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from .dialogue import check_deck
from .dialogue.understanding.words import name_key
from .engine import SetupError
from .engine.rules import MIN_RANKS
from .language import CardName, Deck, Language, built_in_decks, load_deck
from .storage.decks.entries import MAX_LETTERS, Entry, Photo, plain, tidy
from .storage.decks.shelf import Kept, Shelf
from .storage.files import home_folder


class Picture(NamedTuple):
    data: bytes
    media_type: str


class Reading(NamedTuple):
    """A deck that is not yet kept, its photos by id, and the rows that were taken for a title."""

    kept: Kept
    photos: dict[str, bytes]
    titles: Sequence[str] = ()


def own_decks() -> list[Deck]:
    return Shelf().decks()


def find_deck(name_or_path: str, language: Language, keep: bool = False) -> Deck:
    """A list or a folder, or else a deck by name. With `keep`, the first becomes an own deck."""
    path = path_of(name_or_path, language)
    if path is None:
        return named_deck(name_or_path, language)
    reading = read_deck(path, language)
    return _keep(reading) if keep else reading.kept.deck


def named_deck(name: str, language: Language) -> Deck:
    """Never reads a path, so the name may come from a page."""
    if deck := _built_in(name, language):
        return deck
    if kept := Shelf().find(name):
        return kept.deck
    raise SetupError("cards.errors.unknown", name=tidy(name)[:80])


def path_of(name_or_path: str, language: Language) -> Path | None:
    """A built-in deck's name means that deck, even beside a folder called "food"."""
    path = os.path.expanduser(name_or_path)  # noqa: PTH111 (never raises)
    is_bare = name_or_path.replace(" ", "").isalnum()
    if is_bare and _built_in(name_or_path, language):
        return None
    return Path(path) if os.path.exists(path) else None  # noqa: PTH110


def read_deck(path: Path, language: Language) -> Reading:
    from .storage.decks.sources import from_path

    entries, titles = from_path(path, language)
    whole = path.resolve()
    name = _free_name(whole.name if whole.is_dir() else path.stem, language)
    source = _digest(entries, language)
    kept = Shelf().find(name)
    if kept and kept.source == source and _has_photos(kept.deck):
        return Reading(kept, {}, titles)
    deck, photos = _make(name, entries, language)
    return Reading(Kept(deck, source), photos, titles)


def keep_deck(
    name: str,
    words: str,
    photos: Iterable[tuple[str, bytes]],
    language: Language,
    overwrite: bool = False,
) -> Deck:
    """From a form: `words` as in a list's file, and each photo with its file's name or its word."""
    from .storage.decks.sources import from_form

    name = tidy(name)
    if not plain(name) or len(name) > MAX_LETTERS:
        raise SetupError("cards.errors.deck_name", most=MAX_LETTERS)
    if _built_in(name, language) or (Shelf().find(name) and not overwrite):
        raise SetupError("cards.errors.name_taken", name=name)
    entries, _ = from_form(words, [Photo(*photo) for photo in photos], language)
    deck, made = _make(name, entries, language)
    return _keep(Reading(Kept(deck, None), made))


def remove_deck(name: str) -> None:
    """Its photos go too, but for those of a saved game."""
    if not Shelf().find(name):
        raise SetupError("cards.errors.not_own", name=tidy(name)[:80])
    try:
        Shelf().remove(name)
    except OSError as error:
        raise _cannot_keep(error) from None


def picture_of(picture: str) -> Picture | None:
    """By a card's `picture`. None for the page's own art, and for an id that names nothing."""
    from .storage.decks.open_pictures import svg_file

    if photo := Shelf().photo(picture):
        return Picture(photo, "image/webp")
    file = svg_file(picture)
    return Picture(file.read_bytes(), "image/svg+xml") if file else None


def _built_in(name: str, language: Language) -> Deck | None:
    decks = (*built_in_decks(language).values(), load_deck(language, "playing"))
    return next((deck for deck in decks if plain(name) in (deck.name, plain(deck.title))), None)


def _free_name(stem: str, language: Language) -> str:
    """A file replaces the deck of an earlier file, but never one that was made on a page."""
    name = first = tidy(stem.replace("_", " "))[:MAX_LETTERS].strip()
    if not plain(name) or _built_in(name, language):
        name = first = language.text("cards.own_name", name=name).strip()
    number = 1
    while (kept := Shelf().find(name)) and kept.source is None:
        number += 1
        name = f"{first} {number}"
    return name


def _digest(entries: Sequence[Entry], language: Language) -> str:
    """Naming the cards and shrinking the photos is slow, so it is done once."""
    files = (entry.photo.content for entry in entries if entry.photo)
    states = (file.stat() for file in files if isinstance(file, Path) and file.exists())
    given = [replace(entry, place=language.tell(entry.place)) for entry in entries]
    facts = given, [(state.st_size, state.st_mtime_ns) for state in states], language.entry("cards")
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


def _has_photos(deck: Deck) -> bool:
    return all(Shelf().photo(str(card.picture)) for card in deck.cards if card.has_photo)


def _make(name: str, entries: Sequence[Entry], language: Language) -> tuple[Deck, dict[str, bytes]]:
    from .storage.decks.illustration import illustrate
    from .storage.decks.naming import name_cards

    for entry in entries:
        if not name_key(entry.word, language):
            raise SetupError("cards.errors.no_word", place=entry.place)
    if len(entries) < MIN_RANKS:
        raise SetupError("cards.errors.few_cards", count=len(entries), least=MIN_RANKS)
    cards = name_cards(entries, language)
    deck = replace(load_deck(language, "animals"), name=name, title=name, cards=tuple(cards))
    _check_apart(cards, entries, language)
    for card, entry in zip(cards, entries, strict=True):
        if check_deck(replace(deck, cards=(card,)), language):
            raise SetupError("cards.errors.command", place=entry.place, word=card.word)
    cards, photos = illustrate(cards, entries, language)
    return replace(deck, cards=tuple(cards)).in_language(language), photos


def _check_apart(cards: Sequence[CardName], entries: Sequence[Entry], language: Language) -> None:
    """No way of naming one card may name another."""
    seen: dict[tuple[str, ...], tuple[CardName, Entry]] = {}
    for card, entry in zip(cards, entries, strict=True):
        for form in (card.word, card.plural, *card.others):
            first, its_entry = seen.setdefault(name_key(form, language), (card, entry))
            if its_entry is not entry:
                raise SetupError(
                    "cards.errors.duplicate" if first.word == card.word else "cards.errors.shared",
                    place=entry.place,
                    word=form,
                    other=first.word,
                    other_place=its_entry.place,
                )


def _keep(reading: Reading) -> Deck:
    try:
        Shelf().keep(reading.kept, reading.photos)
    except OSError as error:
        # A failing disk never stops play: the store says that nothing is being saved.
        if reading.kept.source is None:
            raise _cannot_keep(error) from None
    return reading.kept.deck


def _cannot_keep(error: OSError) -> SetupError:
    return SetupError("cards.errors.cannot_keep", folder=home_folder(), cause=error.strerror)
