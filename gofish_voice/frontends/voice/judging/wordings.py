"""What a transcript means, though a recognizer spells a rare word as commoner ones of that sound.

It writes "force" for fours, "Zaynab" for Zainab, and "joke win" for Joaquin.
"""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Indel

from ....dialogue import AskFor, Context, Intent, decide, in_dictionary, known_words, understand
from ....language import Language
from ....language.phonetics import sound_of
from ....speech.recognizers.recognition import as_heard
from ..vocabulary import common_names, names_at

_MOST_WORDS = 3
_FEWEST_LETTERS = 3
_MOST_GUESSES = 4
# Likeness is from 0 to 1. A poor one will do where only a name is missing from an ask.
# A fair one is sure only of a made-up spelling, as a real word or name may have been meant.
_POOR, _FAIR, _GOOD, _CLEAR_LEAD = 0.3, 0.5, 0.7, 0.2


class _Guess(NamedTuple):
    likeness: float
    sure: bool
    is_no_other_word: bool
    text: str


@lru_cache(maxsize=512)  # The awaited words are read again for every lone word.
def meant(text: str, context: Context) -> Intent | None:
    """None unless the game would do something about it."""
    if not context.deck.is_own:  # A teacher's deck may well hold "force".
        text = context.language.respelled(text, "hearing.speech.homophones")
    intent = understand(text, context, spoken=True)
    for guess in [] if _is_whole_ask(intent, context) else _with_a_name(text, context):
        named = understand(guess.text, context, spoken=True)
        if named and (_is_whole_ask(named, context) or (guess.sure and guess.is_no_other_word)):
            intent = replace(named, sure=named.sure and guess.sure)
            break
    return None if decide(intent, context) == "ignore" else intent


def _is_whole_ask(intent: Intent | None, context: Context) -> bool:
    if not isinstance(intent, AskFor):
        return False
    return intent.sure and intent.rank is not None and intent.target not in (None, context.seat)


def _with_a_name(text: str, context: Context) -> list[_Guess]:
    """The text with a player's name in place of a few odd words, likeliest first."""
    names = {as_heard(name).replace(" ", ""): name for name in names_at(context)}
    cards = {as_heard(word) for card in context.deck.cards for word in (card.word, card.plural)}
    usual, words = known_words(context.language), list(re.finditer(r"\w+", text))
    guesses = []
    for at, first in enumerate(words):
        for last in words[at : at + _MOST_WORDS]:
            run = as_heard(text[first.start() : last.end()]).split()
            letters, is_taken = "".join(run), any(word in cards or word in names for word in run)
            if is_taken or usual.issuperset(run) or len(letters) < _FEWEST_LETTERS:
                continue
            alike = [(_likeness(letters, key, context.language), key) for key in names]
            (best, key), (second, _), *_ = [*sorted(alike, reverse=True), (0, ""), (0, "")]
            if best >= _POOR:
                named = text[: first.start()] + names[key] + text[last.end() :]
                is_real = all(in_dictionary(word, context.language) for word in run)
                enough = _GOOD if is_real or letters in common_names(context.grammar) else _FAIR
                sure = best >= max(enough, second + _CLEAR_LEAD)
                guesses.append(_Guess(best, sure, not is_real, named))
    return sorted(guesses, reverse=True)[:_MOST_GUESSES]


@lru_cache(maxsize=2048)
def _likeness(heard: str, name: str, language: Language) -> float:
    """Half by letters and half by sound."""
    by_sound = Indel.normalized_similarity(sound_of(heard, language), sound_of(name, language))
    return (by_sound + Indel.normalized_similarity(heard, name)) / 2
