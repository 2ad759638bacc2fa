"""The grammar's usual wordings with their slots, to make up what a player might say."""

from functools import lru_cache
from typing import NamedTuple

from gofish_voice.dialogue import Expecting, usual_phrases

NUMBERS = {
    "number": [4, 5, 6, 7, 8, 9, 10, 12, 13, 15, 20, 25, 30],
    "rate": [100, 150, 200, 250, 300, 400, 500],
    "volume": [20, 50, 80, 100],
}
NO_ASKS = (Expecting.NAMES, Expecting.OPPONENTS, Expecting.WAKE, Expecting.TAKE)


class Phrasebook(NamedTuple):
    """Templates such as "{name}, any {ranks}?", and what may fill each slot."""

    phrases: list[str]
    slots: dict[str, list[str]]


@lru_cache(maxsize=32)
def phrasebook(context):
    phrases, slots = [*_asks(context), *usual_phrases(context)], _slots(context)
    unfilled = [slot for slot, values in slots.items() if not values]
    phrases = [p for p in phrases if not any(f"{{{slot}}}" in p for slot in unfilled)]
    used = {slot: values for slot, values in slots.items() if f"{{{slot}}}" in "".join(phrases)}
    return Phrasebook(phrases, used)


def _asks(context):
    if not context.players or context.expecting in NO_ASKS:
        return []
    offered = context.language.entry("grammar.offered")
    asks = [each.replace("{card}", context.deck.exact) for each in offered["ask"]]
    return asks if context.expecting == Expecting.ASK else asks + offered["correction"]


def _slots(context):
    cards, language = context.deck.cards, context.language
    ending = language.entry("grammar.cards.pet_ending")
    others = [player for seat, player in enumerate(context.players) if seat != context.seat]
    pet_names = [name for card in cards for name in card.others if name.endswith(ending)]
    return {
        **{slot: list(map(language.spell, numbers)) for slot, numbers in NUMBERS.items()},
        "name": [name for player in others for name in player.members],
        "rank": [card.word for card in cards],
        "ranks": [*(card.plural for card in cards), *pet_names],
        "suit": [forms[0] for forms in context.deck.suits if context.rules.exact],
        "character": [character["name"] for character in language.entry("wording.characters")],
        "deck": [title for _, title in context.decks],
        "level": [words[0] for words in language.entry("grammar.levels").values()],
    }
