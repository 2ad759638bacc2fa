"""What a recognizer is told to expect at a table."""

from functools import lru_cache

from ...dialogue import Context, Expecting, phrasebook
from ...language import Language
from ...language.phonetics import respellings
from ...speech.recognizers.orthography import Orthography
from ...speech.recognizers.recognition import Vocabulary

_HIGHEST_SPELLED = 12
AWAITING_A_CARD = (Expecting.ASK, Expecting.RANK)
AWAITING_A_REPLY = (Expecting.YES_NO, Expecting.ANSWER)


def vocabulary(context: Context) -> Vocabulary:
    book, language = phrasebook(context), context.language
    awaited: tuple[str, ...] = ()
    if context.expecting in AWAITING_A_CARD:
        awaited = tuple(card.word for card in context.deck.cards)
    elif context.expecting in AWAITING_A_REPLY:
        awaited = (language.text("hearing.speech.yes"), language.text("hearing.speech.no"))
    slots = dict(book.slots)
    if context.deck.is_own and "rank" in slots:  # Whoever listed another name expects to hear it.
        slots["rank"] += tuple(name for card in context.deck.cards for name in card.others)
    return Vocabulary(
        orthography(language), book.phrases, slots, book.open_ended, book.pieces, awaited
    )


@lru_cache
def orthography(language: Language) -> Orthography:
    data = language.entry("hearing.speech")
    return Orthography(
        code=data["code"],
        numbers=tuple(map(language.number_words, range(_HIGHEST_SPELLED + 1))),
        same_sound=tuple(map(tuple, data["same_sound"])),
        joins=tuple(map(tuple, data["joins"])),
        plural_endings=tuple(data["plural_endings"]),
        hesitations=tuple(data["hesitations"].split()),
        everyday=tuple(data["everyday"].split()),
        sounds=respellings(language),
    )
