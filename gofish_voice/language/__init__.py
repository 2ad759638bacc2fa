"""Languages and decks: values that are passed in, so that Python holds no words for players."""

from .deck import CardName, Deck, deck_for, load_deck
from .language import Language, Noun, capitalized, load_language
from .message import Message

__all__ = [
    "CardName",
    "Deck",
    "Language",
    "Message",
    "Noun",
    "capitalized",
    "deck_for",
    "load_deck",
    "load_language",
]
