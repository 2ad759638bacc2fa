"""Languages and decks: values that are passed in, so that Python holds no words for players."""

from ..message import Message
from .agreement import Noun, capitalized, fill, slots_in
from .deck import CardKind, CardName, Deck, built_in_decks, deck_for, load_deck, said_card
from .language import Language, language_codes, load_language
from .phonetics import as_pronounced, sound_alikes
