"""Gives cards the photos and pictures that their entries name."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from ...engine import SetupError
from ...language import CardName, Language
from . import photos
from .entries import Entry, tidy
from .open_pictures import code_of, picture_for
from .shelf import photo_id
from .sources import is_file_name

_AT_ONCE = 2  # A photo can take half a gigabyte while it is open.


def illustrate(
    cards: Sequence[CardName], entries: Sequence[Entry], language: Language
) -> tuple[list[CardName], dict[str, bytes]]:
    """The cards with the pictures that were given for them, and the photos by their ids."""
    for entry in entries:
        if entry.photo:
            photos.check(entry.photo, _photo_place(entry))
    named = [_named_picture(e, card, language) for e, card in zip(entries, cards, strict=True)]
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        made = list(pool.map(_reencoded, entries))
    pictured = [
        replace(card, picture=photo_id(data) if data else picture)
        for card, picture, data in zip(cards, named, made, strict=True)
    ]
    return pictured, {photo_id(data): data for data in made if data}


def _reencoded(entry: Entry) -> bytes | None:
    return photos.reencoded(entry.photo, _photo_place(entry)) if entry.photo else None


def _photo_place(entry: Entry) -> str:
    return tidy(entry.photo.name) if entry.photo else ""


def _named_picture(entry: Entry, card: CardName, language: Language) -> str | None:
    """The column holds a file, an emoji, another word whose picture will do, or "none"."""
    written = entry.picture
    if entry.photo or not written:
        return card.picture
    if written.lower() in ("-", *language.entry("cards.lists.no_yes")[0]):
        return None
    found = not is_file_name(written) and (code_of(written) or picture_for(written, language))
    if not found:
        raise SetupError("cards.errors.no_picture", place=entry.place, picture=written[:60])
    return found
