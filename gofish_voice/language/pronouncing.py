"""A line as a voice should be given it, where the sound of a card or a name is known."""

import re
from collections.abc import Iterable

from .deck import Deck


def as_pronounced(text: str, deck: Deck, names: Iterable[tuple[str, str]] = ()) -> str:
    """A plural that only adds an ending keeps it: "Siobhans" becomes "shivawns"."""
    sounds = {
        form.casefold(): card.pronounced + form.removeprefix(card.word)
        for card in deck.cards
        for form in (card.word, card.plural)
        if card.pronounced and form.startswith(card.word)
    } | {name.casefold(): sound for name, sound in names}
    if not sounds:
        return text
    longest_first = "|".join(map(re.escape, sorted(sounds, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)", re.IGNORECASE)
    return pattern.sub(lambda word: sounds.get(word[0].casefold(), word[0]), text)
