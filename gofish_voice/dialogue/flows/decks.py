"""Draws the cards of one game from a deck."""

import random
from dataclasses import replace

from ...engine import RANKS, SetupError
from ...language import Deck, load_deck, sound_alikes
from ...plan import Plan, chosen_rules, with_cards
from ..state import State
from ..step import Step
from . import records
from .plans import check_plan, deck_named


def with_whole_deck(step: Step, plan: Plan) -> Plan:
    """A save holds only the cards that were drawn. The next game draws from them all, if it can."""
    whole = deck_named(step, plan.cards.name) if plan.cards else None
    if not whole:
        return plan
    try:
        next_plan = with_cards(replace(plan, rules=chosen_rules(plan)), whole)
        check_plan(next_plan, step.state.language)
    except SetupError:
        return plan
    return next_plan


def draw(step: Step, plan: Plan, seed: int) -> Plan:
    """Of an own deck, the words that these players have gone longest without come first."""
    deck, state = plan.cards, step.state
    if deck is None:
        return plan
    results = records.results(step) if deck.is_own and not state.is_seeded else ()
    people = {player for player in plan.players if not player.is_computer}
    earlier = (result.cards for result in results if result.cards and people <= {*result.players})
    deals = [*([card.word for card in each.cards] for each in earlier), *state.words_dealt]
    last_dealt = {word: number for number, words in enumerate(deals) for word in words}
    shuffled = random.Random(f"{seed}:words").sample(deck.cards, len(deck.cards))
    shuffled.sort(key=lambda card: last_dealt.get(card.word, -1))
    drawn = tuple(card for card in deck.cards if card in shuffled[: plan.rules.ranks])
    words = tuple(card.word for card in drawn if deck.is_own)
    step.update(words_dealt=(*state.words_dealt, words))
    return replace(plan, cards=replace(deck, cards=drawn))


def tell_words_in_play(step: Step) -> None:
    """Which share of an own deck was dealt, and which of its words sound alike."""
    whole, dealt = step.state.plan.cards, len(step.state.deck.cards)
    if whole and whole.is_own and dealt < len(whole.cards):
        step.say("decks.some_words", count=dealt, all=len(whole.cards))
        if dealt < len(RANKS) and step.script.count("all words") == 1:
            step.say("decks.all_words", most=min(len(whole.cards), len(RANKS)))
    state = step.state
    for words in sound_alikes(state.deck, state.language) if state.deck.is_own else ():
        if step.script.count(f"alike {sorted(words)}") == 1:
            step.say("decks.alike", words=words)


def for_lesson(state: State, ranks: int) -> Deck | None:
    """A deck too short for the lesson's script borrows some animals."""
    deck = state.plan.cards
    if deck is None:
        return None
    words = {card.word for card in deck.cards}
    spare = [card for card in load_deck(state.language, "animals").cards if card.word not in words]
    return replace(deck, cards=(*deck.cards, *spare)[:ranks])
