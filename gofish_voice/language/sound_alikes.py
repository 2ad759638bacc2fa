"""Which of a deck's words a recognizer may take for each other."""

from itertools import combinations

from jellyfish import levenshtein_distance

from .deck import CardName, Deck
from .language import Language
from .phonetics import respellings, sound_of

_FEW_LETTERS = 0.4  # of the longer word: "ship" and "sheep", "roi" and "trois"


def are_alike(one: CardName, other: CardName, language: Language) -> bool:
    words = [_as_said(card).casefold() for card in (one, other)]
    if levenshtein_distance(*words) <= max(_FEW_LETTERS * max(map(len, words)), 1):
        return True
    first, second = (sound_of(word, respellings(language)) for word in words)
    return first == second != ""


def sound_alikes(deck: Deck, language: Language) -> list[list[str]]:
    """Groups of two or more words, in the deck's order."""
    groups = {card.word: {card.word} for card in deck.cards}
    for one, other in combinations(deck.cards, 2):
        if are_alike(one, other, language):
            joined = groups[one.word] | groups[other.word]
            groups |= dict.fromkeys(joined, joined)
    ordered = (tuple(word for word in groups if word in group) for group in groups.values())
    return [list(group) for group in dict.fromkeys(ordered) if group[1:]]


def _as_said(card: CardName) -> str:
    """A letter or a number is spelt out in its first other name."""
    is_sign = not card.word[1:] or card.word.isdecimal()
    return card.pronounced or (card.others[0] if is_sign and card.others else card.word)
