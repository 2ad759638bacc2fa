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
    """Templates such as "{name}, any {ranks}?", and what may fill each slot.

    When `open_ended`, words outside the templates are an answer too: someone's name.
    """

    phrases: tuple[str, ...]
    slots: Mapping[str, tuple[str, ...]]
    open_ended: bool = False


@lru_cache(maxsize=32)
def phrasebook(context: Context) -> Phrasebook:
    data = context.language.entry("grammar")
    commands = [
        command
        for command in grammar(context.language).commands
        if command.when in (None, context.expecting, _circumstance(context))
        and (context.expecting != Expecting.WAKE or command.verb == Verb.WAKE)
    ]
    if context.expecting == Expecting.TAKE:
        commands = [command for command in commands if command.verb in DURING_A_TAKE]
    phrases = [*_answers(context), *(phrase for command in commands for phrase in command.say)]
    slots = _slots(context) | {
        slot: tuple(map(context.language.spell, numbers))
        for slot, numbers in data["offered"].items()
    }
    unfilled = [slot for slot, values in slots.items() if not values]
    phrases = [p for p in phrases if not any(f"{{{slot}}}" in p for slot in unfilled)]
    used = {slot: values for slot, values in slots.items() if f"{{{slot}}}" in "".join(phrases)}
    open_ended = context.expecting in (Expecting.NAMES, Expecting.OPPONENTS)
    return Phrasebook(tuple(phrases), used, open_ended)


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


def _circumstance(context: Context) -> str | None:
    return "company" if context.people > 1 or context.absent else None


def _answers(context: Context) -> list[str]:
    data = context.language.entry("grammar")
    if context.expecting in (Expecting.NAMES, Expecting.OPPONENTS):
        return list(data["setup"][f"say_{context.expecting}"])
    if not context.players or context.expecting in (Expecting.WAKE, Expecting.TAKE):
        return []
    phrases = list(data["asks"]["say"])
    if context.rules.exact:
        phrases += _with_card(data["asks"]["say_exact"], context)
    if context.expecting != Expecting.ASK:
        phrases += data["asks"]["say_correction"]
    return phrases + (data["replies"]["say_again"] if context.between_games else [])


def _with_card(templates: list[str], context: Context) -> list[str]:
    """Only exact rules name a whole card, such as "nine of hearts" or "red duck"."""
    usable = (each for each in templates if context.rules.exact or "{card}" not in each)
    return [template.replace("{card}", context.deck.exact) for template in usable]


def _slots(context: Context) -> dict[str, tuple[str, ...]]:
    cards, language = context.deck.cards, context.language
    ending = language.entry("grammar.cards.pet_ending")
    others = [player for seat, player in enumerate(context.players) if seat != context.seat]
    pet_names = [name for card in cards for name in card.others if name.endswith(ending)]
    return {
        "name": tuple(name for player in others for name in player.members),
        "rank": tuple(card.word for card in cards),
        "ranks": (*(card.plural for card in cards), *pet_names),
        "suit": tuple(forms[0] for forms in context.deck.suits),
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
