"""The grammar's usual wordings, for terminals to complete and for checks to read back."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from ...language import Language
from ..intents import DURING_A_TAKE, Attendance, Intent, RuleChange, SettingChange, Several, Verb
from .context import Context, Expecting
from .grammar import grammar


@dataclass(frozen=True, slots=True)
class Phrasebook:
    """Templates such as "{name}, any {ranks}?", and what may fill each slot."""

    phrases: tuple[str, ...]
    slots: Mapping[str, tuple[str, ...]]


@lru_cache(maxsize=32)
def phrasebook(context: Context) -> Phrasebook:
    company = "company" if context.people > 1 or context.absent else None
    only = {Expecting.WAKE: {Verb.WAKE}, Expecting.TAKE: DURING_A_TAKE}.get(context.expecting)
    phrases = [] if only else _answers(context)
    for command in context.grammar.commands:
        if command.when in (None, context.expecting, company) and command.verb in (only or Verb):
            phrases += command.say
    slots = _slots(context)
    unfilled = [slot for slot, values in slots.items() if not values]
    phrases = [p for p in phrases if not any(f"{{{slot}}}" in p for slot in unfilled)]
    used = {slot: values for slot, values in slots.items() if f"{{{slot}}}" in "".join(phrases)}
    return Phrasebook(tuple(phrases), used)


@lru_cache
def known_words(language: Language) -> frozenset[str]:
    """Every word that the parser has a use for, also as it is shortened: "what's" and "j'ai"."""
    known, data = grammar(language), language.entry("grammar")
    shortened = (
        short + word if short.endswith("'") else word + short
        for short in data["contractions"]
        for word in known.small_words
    )
    return frozenset(
        word for word in (*known.words, *data["spellings"], *shortened) if word[0] != "<"
    )


def in_dictionary(word: str, language: Language) -> bool:
    return word in grammar(language).dictionary


def _answers(context: Context) -> list[str]:
    offered = context.language.entry("grammar.offered")
    if context.expecting in (Expecting.NAMES, Expecting.OPPONENTS):
        return list(offered[context.expecting])
    if not context.players:
        return []
    phrases = [each.replace("{card}", context.deck.exact) for each in offered["ask"]]
    phrases += offered["correction"] if context.expecting != Expecting.ASK else []
    return phrases + (offered["again"] if context.between_games else [])


def _slots(context: Context) -> dict[str, tuple[str, ...]]:
    cards, language = context.deck.cards, context.language
    ending = language.entry("grammar.cards.pet_ending")
    others = [player for seat, player in enumerate(context.players) if seat != context.seat]
    pet_names = [name for card in cards for name in card.others if name.endswith(ending)]
    numbers = language.entry("grammar.offered.numbers")
    return {
        **{slot: tuple(map(language.spell, each)) for slot, each in numbers.items()},
        "name": tuple(name for player in others for name in player.members),
        "rank": tuple(card.word for card in cards),
        "ranks": (*(card.plural for card in cards), *pet_names),
        "suit": tuple(forms[0] for forms in context.deck.suits if context.rules.exact),
        "character": tuple(character["name"] for character in language.entry("wording.characters")),
        "deck": tuple(title for _, title in context.decks),
        "level": tuple(words[0] for words in language.entry("grammar.levels").values()),
    }


def usual_wording(intent: Intent, language: Language) -> str | None:
    """How a command is usually said, to read back a doubtful one."""
    if isinstance(intent, Several):
        wordings = [usual_wording(each, language) for each in intent.intents]
        return None if None in wordings else " ".join(map(str, wordings))
    if isinstance(intent, Attendance) and intent.name:
        return language.text(f"grammar.read_back.{intent.verb}", name=intent.name)
    changes = intent.changes if isinstance(intent, RuleChange | SettingChange) else ()
    for command in grammar(language).commands:
        if command.verb != intent.verb or not command.say:
            continue
        for field, value in changes[:1]:
            if command.changes == ((field, "#"),) and isinstance(value, int):
                return command.say[0].format(number=value, rate=value, volume=value)
            if command.changes in (((field, "@"),), ((field, "$"),)) and value:
                return command.say[0].format(name=value, deck=value)
        if command.changes == tuple((f, "none" if v is None else v) for f, v in changes[:1]):
            return next((wording for wording in command.say if "{" not in wording), None)
    return None
