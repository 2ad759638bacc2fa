"""Chooses a deck by name, and draws the cards of one game from it."""

import random
from dataclasses import replace

from ...engine import SetupError
from ...language import Deck, built_in_decks, load_deck, sound_alikes
from ...plan import Plan, chosen_rules, with_cards
from ..state import State
from ..step import Step
from .plans import check_plan, clashing_words, without_clashes


def find(step: Step, name: str) -> Deck:
    if deck := _named(step, name):
        return deck
    raise SetupError("wording.decks.unknown")


def with_whole_deck(step: Step, plan: Plan) -> Plan:
    """A save holds only the cards that were drawn. The next game draws from them all, if it can."""
    whole = _named(step, plan.cards.name) if plan.cards else None
    if not whole:
        return plan
    try:
        next_plan = with_cards(replace(plan, rules=chosen_rules(plan)), whole)
        check_plan(next_plan, step.state.table_language)
    except SetupError:
        return plan
    return next_plan


def _named(step: Step, name: str) -> Deck | None:
    own = step.archive.own_decks() if step.archive else ()
    decks = {deck.name: deck for deck in own} | {**built_in_decks(step.state.table_language)}
    return decks.get(name)


def tell_titles(step: Step) -> None:
    titles = list(dict(step.state.decks(step.state.language_of(step.device))).values())
    step.say("decks.all", step.device, decks=step.narrator.listed(titles), first=titles[-1])


def draw(step: Step, plan: Plan, seed: int) -> Plan:
    language = step.state.table_language
    for word in clashing_words(plan, language).values():
        step.say("decks.clash", word=word)
    plan = without_clashes(plan, language)
    drawn = plan.cards and plan.cards.drawn(plan.rules.ranks, random.Random(f"{seed}:words"))
    return replace(plan, cards=drawn)


def tell_sound_alikes(step: Step) -> None:
    state = step.state
    for words in sound_alikes(state.deck, state.language) if state.deck.is_own else ():
        if step.script.count(f"alike {sorted(words)}") == 1:
            step.say("decks.alike", words=step.narrator.listed(words))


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
