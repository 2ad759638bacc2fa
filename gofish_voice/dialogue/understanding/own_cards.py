"""Finds the card in a sentence when a family's own card is also something else that players say.

The card may be a command ("help"), a word of the ask itself ("do you have the word have?"), a
player ("Mum"), or spelt like another card but for an accent ("ou", "où"). The vocabulary knows
none of these by its own word. Each place where it is written is tried as the card in turn.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from ...engine import Rank
from ..intents import REPLIES, AskFor, Intent, Verb
from .context import Context, Expecting
from .shapes import frames_of
from .tokens import tokenize
from .vocabulary import card_symbol, two_sided_cards
from .words import APOSTROPHES, Word, name_key, split_words

_IDLE = {*REPLIES, Verb.REMARK}  # On one's own turn, these do nothing.


def read_with_own_cards(
    text: str, context: Context, spoken: bool, read: Callable[[list[Word]], Intent | None]
) -> Intent | None:
    """`read` understands words. An ask is sure only if the words can mean nothing else."""
    language = context.language
    names = {name_key(name, language) for player in context.players for name in player.members}
    readings: list[tuple[list[Word], bool]] = []
    addresses: list[tuple[list[Word], bool]] = []
    for start, end, rank, is_marked in _mentions(text, context, spoken):
        before, after = split_words(text[:start], language), split_words(text[end:], language)
        is_after_stop = bool(re.search(r"[,.;:!?]\s*$", text[:start]))
        card = Word(card_symbol(rank), after_stop=is_after_stop)
        # In "do you have Sam, Dad?", the last name says who is asked.
        is_address = len(before) > 2 and not after and (before[-1].text,) in names
        (addresses if is_address else readings).append(([*before, card, *after], is_marked))
    readings += addresses
    for words, is_marked in readings:
        if is_marked and (intent := read(words)):
            return intent
    usual = read(split_words(text, language))
    if isinstance(usual, AskFor) and usual.rank and usual.sure:
        return usual
    meant = [(intent, words) for words, _ in readings if (intent := read(words))]
    if not meant:
        return usual
    intent, words = max(meant, key=lambda each: isinstance(each[0], AskFor) and each[0].sure)
    if not isinstance(intent, AskFor):
        return usual or intent
    is_framed = "ask" in frames_of(tokenize(words, context, spoken), context.grammar)
    is_awaited = context.expecting == Expecting.RANK
    if isinstance(usual, AskFor):
        # "Mum" alone says whom to ask, unless it is Mum who says it.
        is_target = not usual.rank and usual.target != context.seat and not words[1:]
        if is_target and not is_awaited and context.only_opponent is None:
            return usual
    elif usual and not is_framed:
        is_idle = usual.verb in _IDLE and context.expecting in (Expecting.ASK, Expecting.RANK)
        if not is_idle:
            return usual
    return replace(intent, sure=intent.sure and (is_framed or is_awaited or not spoken))


def _mentions(text: str, context: Context, spoken: bool) -> list[tuple[int, int, Rank, bool]]:
    """Where a card is written, the last first, and whether "the word" or "card" marks it as one."""
    deck, marks = context.deck, context.language.entry("grammar.cards")
    two_sided = two_sided_cards(context.players, deck, context.grammar)
    found, words = [], {card.word.lower() for card in deck.cards}
    for rank, card in zip(deck.ranks, deck.cards, strict=False):
        several = {"thing": card.plural, "name": card.word + marks["plural_ending"]}
        forms = {card.word, *card.others, several.get(card.kind, card.word)}
        for same in map(str.split, marks["same_sounds"] if spoken else ()):
            # A recognizer cannot tell "to" from "two", so either will do if only one is a card.
            forms.update(same if words & {*same} == {card.word.lower()} else ())
        written = "|".join(re.escape(_lower(form)) for form in sorted(forms, key=len, reverse=True))
        pattern = (
            rf"(?<!\w)(?:({marks['before_word']}) )?(['\"\u00ab\u201c] ?)?(?:{written})"
            rf"(?(2) ?['\"\u00bb\u201d])(?: ({marks['after_word'] or '(?!)'}))?(?!'?\w)"
        )
        for match in re.finditer(pattern, _lower(text)):
            if any(match.groups()) or rank in two_sided:
                found.append((match.start(), match.end(), rank, any(match.groups())))
    return sorted(found, key=lambda each: (-each[1], each[0]))


def _lower(text: str) -> str:
    """Letter for letter, so that places in it are places in `text`."""
    return "".join(letter.lower()[0] for letter in text).translate(APOSTROPHES)
