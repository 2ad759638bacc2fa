"""Which of a deck's words a recognizer may take for each other."""

from itertools import combinations

from jellyfish import levenshtein_distance, metaphone

from .deck import Deck
from .language import Language


def sound_alikes(deck: Deck, language: Language) -> list[list[str]]:
    """Groups of two or more words, in the deck's order."""
    sounds = {card.word: (card.pronounced or card.word).casefold() for card in deck.cards}
    groups = {word: {word} for word in sounds}
    for one, other in combinations(sounds, 2):
        if _are_alike(sounds[one], sounds[other], language):
            joined = groups[one] | groups[other]
            groups |= dict.fromkeys(joined, joined)
    ordered = (tuple(word for word in sounds if word in group) for group in groups.values())
    return [list(group) for group in dict.fromkeys(ordered) if group[1:]]


def _are_alike(one: str, other: str, language: Language) -> bool:
    apart = levenshtein_distance(one, other)
    if apart != 2 or min(len(one), len(other)) < 4:
        return apart < 2
    # Two letters may spell one sound: "ship" and "sheep", "three" and "free".
    by_sound = metaphone if language.entry("grammar.typing.metaphone") else str
    return levenshtein_distance(by_sound(one), by_sound(other)) < 2
