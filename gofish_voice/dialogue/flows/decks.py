"""Chooses a deck by name, and draws the cards of one game from it."""

import random
from dataclasses import replace

from ...engine import SetupError
from ...engine.rules import MIN_RANKS
from ...language import Deck, built_in_decks, load_deck, sound_alikes
from ...settings import Plan
from ..state import State
from ..step import Step
from ..understanding.words import name_key
from .plans import names_of


def find(step: Step, name: str) -> Deck:
    language = step.state.table_language
    own = {deck.name: deck for deck in step.archive.own_decks()} if step.archive else {}
    if deck := built_in_decks(language).get(name) or own.get(name):
        return deck
    raise SetupError("wording.decks.unknown")


def tell_titles(step: Step) -> None:
    titles = [title for _, title in step.state.decks]
    step.say("decks.all", step.device, decks=step.state.language.listed(titles), first=titles[-1])


def draw(step: Step, plan: Plan, seed: int) -> Plan:
    """A card that shares a player's name sits out, as nobody could tell which was meant."""
    if plan.cards is None:
        return plan
    language = step.state.table_language
    names = {name_key(name, language) for name in names_of(plan.players)}
    clashing = [card for card in plan.cards.cards if name_key(card.word, language) in names]
    cards = tuple(card for card in plan.cards.cards if card not in clashing)
    for card in clashing:
        if len(cards) < MIN_RANKS:
            raise SetupError("wording.decks.clash_fatal", word=card.word)
        step.say("decks.clash", word=card.word)
    rules = replace(plan.rules, ranks=min(plan.rules.ranks, len(cards)))
    drawn = replace(plan.cards, cards=cards).drawn(rules.ranks, random.Random(f"{seed}:words"))
    return replace(plan, rules=rules, cards=drawn)


def tell_sound_alikes(step: Step) -> None:
    state = step.state
    for words in sound_alikes(state.deck, state.language) if state.deck.is_own else ():
        if step.script.count(f"alike {sorted(words)}") == 1:
            step.say("decks.alike", words=state.language.listed(words))


def for_lesson(state: State, ranks: int) -> Deck | None:
    """A deck too short for the lesson's script borrows some animals."""
    deck = state.plan.cards
    if deck is None:
        return None
    words = {card.word for card in deck.cards}
    spare = [
        card for card in load_deck(state.table_language, "animals").cards if card.word not in words
    ]
    return replace(deck, cards=(*deck.cards, *spare)[:ranks])
