"""What a table tells a recognizer: words to favour, and the few that it waits for.

Every card is offered, held or not: listening only for the hand would turn a child's slip into a
move that they never made.
"""

from functools import lru_cache

from ...dialogue import Context, Expecting, known_words
from ...dialogue.understanding.grammar import Grammar
from ...speech.recognizers.recognition import Vocabulary

AWAITING_A_CARD = (Expecting.ASK, Expecting.RANK)
AWAITING_A_REPLY = (Expecting.YES_NO, Expecting.ANSWER, Expecting.OPPONENTS)


def names_at(context: Context) -> list[str]:
    seated = [name for player in context.players for name in player.members]
    given = [name for name in context.form.people if name[:1].isalpha()] if context.form else []
    return [*(seated or given), *context.absent, *(nickname for nickname, _ in context.nicknames)]


@lru_cache(maxsize=8)
def common_names(grammar: Grammar) -> frozenset[str]:
    """As they are heard, with family titles such as Mum."""
    return grammar.relatives | grammar.names


@lru_cache(maxsize=32)
def vocabulary(context: Context) -> Vocabulary:
    speech = context.language.entry("hearing.speech")
    deck = context.deck.cards if context.players else ()
    cards = [word for card in deck for word in (card.word, card.plural)]
    names = names_at(context)
    awaited = []
    if context.expecting in AWAITING_A_CARD:
        # A recognizer may write a number either way, and a name alone must not pass for a card.
        digits = [card.mark for card in deck if card.mark and card.mark.isdecimal()]
        awaited = [*cards, *digits, *names]
    elif context.expecting in AWAITING_A_REPLY:
        awaited = [speech["yes"], speech["no"]]
    elif context.expecting == Expecting.TARGET:
        awaited = names
    suits = [forms[0] for forms in context.deck.suits if context.rules.exact]
    # A capital marks a name, however it was typed.
    named = [word[:1].upper() + word[1:] for name in names for word in name.split()]
    favoured = named + " ".join([*cards, *suits, speech["game_words"]]).split()
    # A name or a card may be spelt with letters that the language lacks.
    letters = "".join(sorted(set("".join([speech["letters"], *names, *cards]).lower())))
    usual = known_words(context.language)
    if not context.players:
        usual |= context.grammar.table_words | common_names(context.grammar)
    return Vocabulary(
        speech["code"],
        letters,
        tuple(dict.fromkeys(favoured)),
        tuple(dict.fromkeys(awaited)),
        usual,
    )
