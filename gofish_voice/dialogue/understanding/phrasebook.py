"""The grammar's usual wordings, for terminals to complete and for checks to read back."""

from functools import lru_cache

from ...language import Language
from ..intents import DURING_A_TAKE, Attendance, Intent, RuleChange, SettingChange, Several, Verb
from .context import Context, Expecting
from .grammar import grammar

_ONLY_HEARD = {Expecting.WAKE: frozenset({Verb.WAKE}), Expecting.TAKE: DURING_A_TAKE}


def usual_phrases(context: Context) -> list[str]:
    """The answers and commands that suit the moment. Some have slots, such as "{name}"."""
    company = "company" if context.people > 1 or context.absent else None
    heard = _ONLY_HEARD.get(context.expecting, frozenset(Verb))
    offered = context.language.entry("grammar.offered")
    phrases = list(offered["again"] if context.between_games else [])
    if context.expecting in (Expecting.NAMES, Expecting.OPPONENTS):
        phrases = list(offered[context.expecting])
    for command in context.grammar.commands:
        if command.when in (None, context.expecting, company) and command.verb in heard:
            phrases += command.say
    return phrases


def usual_words(context: Context) -> list[str]:
    """What an ask is made of or, when opponents are chosen, the computers and their levels."""
    deck, language = context.deck, context.language
    if context.expecting == Expecting.OPPONENTS:
        levels = [words[0] for words in language.entry("grammar.levels").values()]
        return [*(each["name"] for each in language.entry("wording.characters")), *levels]
    if not context.players or context.expecting in _ONLY_HEARD:
        return []
    others = [player for seat, player in enumerate(context.players) if seat != context.seat]
    names = [name for player in others for name in player.members]
    if context.rules.exact:
        return [*names, *(card.word for card in deck.cards), *(forms[0] for forms in deck.suits)]
    return [*names, *(card.plural for card in deck.cards)]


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
