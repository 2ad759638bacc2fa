"""How words sound: by a language's rules of spelling, or as a family has said that they do."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import combinations

from jellyfish import levenshtein_distance, metaphone

from .deck import CardName, Deck
from .language import Language

_RULES = "hearing.speech.sounds"
_FEW_LETTERS = 0.4  # of the longer word: "ship" and "sheep", "roi" and "trois"


def sound_of(word: str, language: Language) -> str:
    """A key that words of one sound share. With no rules it is Metaphone's, which is English."""
    if not language.entry(_RULES):
        return metaphone(word)
    parts = unicodedata.normalize("NFD", language.respelled(word, _RULES))
    return "".join(part for part in parts if not unicodedata.combining(part))


def as_pronounced(text: str, deck: Deck, names: Iterable[tuple[str, str]] = ()) -> str:
    """A line for a voice. A plural keeps its ending: "Siobhans" becomes "shivawns"."""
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


def sound_alikes(deck: Deck, language: Language) -> list[list[str]]:
    """Groups of words that a recognizer may take for each other, in the deck's order."""
    groups = {card.word: {card.word} for card in deck.cards}
    for one, other in combinations(deck.cards, 2):
        if _are_alike(one, other, language):
            joined = groups[one.word] | groups[other.word]
            groups |= dict.fromkeys(joined, joined)
    ordered = (tuple(word for word in groups if word in group) for group in groups.values())
    return [list(group) for group in dict.fromkeys(ordered) if group[1:]]


def _are_alike(one: CardName, other: CardName, language: Language) -> bool:
    words = [_as_said(card).casefold() for card in (one, other)]
    if levenshtein_distance(*words) <= max(_FEW_LETTERS * max(map(len, words)), 1):
        return True
    first, second = (sound_of(word, language) for word in words)
    return first == second != ""


def _as_said(card: CardName) -> str:
    """A letter or a number is spelt out in its first other name."""
    is_sign = not card.word[1:] or card.word.isdecimal()
    return card.pronounced or (card.others[0] if is_sign and card.others else card.word)
