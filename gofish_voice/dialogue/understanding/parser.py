"""Words to an intent: the order in which the readings of a sentence are tried."""

from dataclasses import replace

from ...language import Language
from ..intents import AskFor, Command, Intent, RuleChange, Verb
from .asks import parse_ask
from .commands import parse_command
from .context import Context, Expecting
from .grammar import Grammar, grammar
from .lineups import parse_opponents, parse_people
from .tokens import Token, tokenize
from .words import split_words

MAX_WORDS = 60


def understand(text: str, context: Context, spoken: bool = False) -> Intent | None:
    """What `text` means at this table, or None if it is not meant for the game.

    Typed words get their typos mended. Spoken words do not: a recognizer writes real words.
    """
    known, words = grammar(context.language), split_words(text, context.language)
    if not words:
        return Command(Verb.HELP) if text.strip() == "?" else None
    if len(words) > MAX_WORDS:
        return None
    if context.expecting in (Expecting.NAMES, Expecting.OPPONENTS):
        # Unmended, or a child called Kris would be offered the kids' game.
        return _during_setup(text, tokenize(words, context, spoken=True), context, spoken)
    tokens = tokenize(words, context, spoken)
    if context.expecting == Expecting.ANSWER and (reply := _reply_to_computer(tokens, known)):
        return reply
    ask = parse_ask(tokens, context) if context.players else None
    if ask and spoken and _is_doubtful_alone(tokens, known):
        return replace(ask, sure=False)
    if isinstance(ask, AskFor) and ask.sure and ask.rank is not None:
        return ask
    return parse_command(tokens, known, spoken) or ask


def is_question(text: str, language: Language) -> bool:
    """Whether a line that was not understood asks something."""
    opening = [[word.text] for word in split_words(text, language)]
    return text.rstrip().endswith("?") or 0 in grammar(language).questions.covered(opening)


def _during_setup(text: str, tokens: list[Token], context: Context, spoken: bool) -> Intent | None:
    known = grammar(context.language)
    command = parse_command(tokens, known, spoken=True)
    if context.expecting == Expecting.NAMES:
        return command or parse_people(text, known, spoken)
    # A level on its own answers the question; it does not just change the rules.
    names_level = isinstance(command, RuleChange) and "level" in dict(command.changes)
    if command and not names_level:
        return command
    return parse_opponents(text, known, spoken) or command


def _reply_to_computer(tokens: list[Token], known: Grammar) -> Intent | None:
    """Replies that name the card: "no ducks", "yes, I have a duck", and "fish!" for "go fish"."""
    if _is_doubtful_alone(tokens, known):
        return Command(Verb.GO_FISH)
    rest = [replace(token, number=None) for token in tokens if token.is_plain]
    if len(rest) == len(tokens) or not rest:
        return None
    symbols = [token.symbols for token in rest]
    if known.frames.find(symbols) and not known.statements.find(symbols):
        return None
    opening = parse_command(rest[:1], known, spoken=True)
    if opening and opening.verb in (Verb.YES, Verb.NO):
        return opening
    command = parse_command(tokens, known, spoken=True)
    return (
        Command(Verb.HAND_OVER) if command is None and known.statements.find(symbols) else command
    )


def _is_doubtful_alone(tokens: list[Token], known: Grammar) -> bool:
    return len(tokens) == 1 and tokens[0].word in known.doubtful_alone
