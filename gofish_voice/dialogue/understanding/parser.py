"""Words to an intent: the order in which the readings of a sentence are tried."""

import re
from dataclasses import replace
from functools import partial

from ...language import Language
from ..intents import (
    DURING_A_TAKE,
    AskFor,
    Attendance,
    Command,
    Intent,
    RuleChange,
    Several,
    Verb,
)
from .asks import parse_ask
from .clauses import read_parts
from .commands import guess_command, parse_command
from .context import Context, Expecting
from .corrections import parse_correction
from .grammar import Grammar, grammar
from .own_cards import read_with_own_cards
from .sentences import combine
from .setup_answers import after_a_deal, before_a_deal
from .shapes import frames_of
from .tokens import is_soft, symbols_of, tokenize
from .vocabulary import Token
from .words import Word, as_name, name_key, split_words

MAX_WORDS = 60
_SHORT_ANSWER = 4
_WRITTEN_WORD = re.compile(r"[\w'\u2019\u0300-\u036f]+")


def understand(text: str, context: Context, spoken: bool = False) -> Intent | None:
    """What `text` means at this table, or None if it is not meant for the game.

    Typed words get their typos mended. Spoken words do not: a recognizer writes real words.
    """
    read = partial(_understand_words, text=text, context=context, spoken=spoken)
    if context.players and context.deck.is_own:
        return read_with_own_cards(text, context, spoken, read)
    return read(split_words(text, context.language))


def _understand_words(
    words: list[Word], text: str, context: Context, spoken: bool
) -> Intent | None:
    known = grammar(context.language)
    if not words:
        return Command(Verb.HELP) if text.strip() == "?" else None
    if len(words) > MAX_WORDS:
        return None
    if context.expecting in (Expecting.NAMES, Expecting.OPPONENTS) or (
        context.form and not context.players
    ):
        # Unmended, or a child called Kris would be offered the kids' game.
        return _during_setup(text, tokenize(words, context, spoken=True), context, spoken)
    tokens = tokenize(words, context, spoken)
    if spoken and context.by_name:
        tokens = _after_the_name(tokens, context)
    if _is_counting(tokens):
        return None
    if not tokens or known.not_for_us.find([t.symbols if t.is_plain else () for t in tokens]):
        return None
    if context.expecting == Expecting.TAKE:
        command = parse_command(tokens, context, spoken)
        return command if command and command.verb in DURING_A_TAKE else None
    if context.between_games and known.again.whole(symbols_of(tokens)):
        return Command(Verb.YES)
    intent = _sentence(tokens, context, spoken)
    if context.form or (intent is None and known.naming.find([(word.text,) for word in words])):
        intent = after_a_deal(text, intent, context, spoken)
    return intent and _as_written(intent, text, context)


def is_question(text: str, language: Language) -> bool:
    """Whether a line that was not understood asks something."""
    known = grammar(language)
    words = [word for word in name_key(text, language) if word not in known.fillers]
    symbols = [(word, "<word>", *known.kinds.get(word, ())) for word in words]
    return text.rstrip().endswith("?") or 0 in known.questions.starts(symbols)


def _is_counting(tokens: list[Token]) -> bool:
    """ "Two, three, four". A stutter is also written as a row of numbers, but of the same one."""
    numbers = {token.number for token in tokens}
    return len(tokens) > 2 and len(numbers) > 1 and None not in numbers


def _sentence(tokens: list[Token], context: Context, spoken: bool) -> Intent | None:
    known = grammar(context.language)
    if context.players and (correction := parse_correction(tokens, context)):
        return correction
    if context.expecting == Expecting.ANSWER and (reply := _answer(tokens, context)):
        return reply
    may_ask = bool(context.players) and not known.not_now.find(symbols_of(tokens))
    read = partial(_clause, context=context, spoken=spoken, may_ask=may_ask)
    whole = read(tokens)
    is_plain = whole is not None and whole.sure
    if is_plain and not any(token.word in known.joiners for token in tokens):
        return whole
    parts = combine(read_parts(tokens, read, known), context)
    # One command may swallow the next: "the score, and any nines?"
    if is_plain and not (isinstance(parts, Several) and isinstance(whole, Command)):
        return whole
    return parts or whole or guess_command(tokens, context)


def _clause(tokens: list[Token], context: Context, spoken: bool, may_ask: bool) -> Intent | None:
    ask = parse_ask(tokens, context) if may_ask else None
    if ask and spoken and _is_doubtful_alone(tokens, grammar(context.language)):
        return replace(ask, sure=False)
    if isinstance(ask, AskFor) and ask.sure and ask.rank is not None:
        return ask
    return parse_command(tokens, context, spoken) or ask


def _after_the_name(tokens: list[Token], context: Context) -> list[Token]:
    """In a busy room, nothing counts but what starts with a name, and short answers."""
    start = next((at for at, token in enumerate(tokens) if not is_soft(token)), 0)
    said = tokens[start:]
    for name in grammar(context.language).game_name.find(symbols_of(said)):
        if name.start == 0 and name.end < len(said):
            return said[name.end :]
    if said[0].person:
        return said[1:] if said[0].seat == context.seat and said[1:] else said
    return tokens if context.expecting != Expecting.ASK and len(said) <= _SHORT_ANSWER else []


def _as_written(intent: Intent, text: str, context: Context) -> Intent:
    """Gives a newcomer's name its accents back, and checks a rule that was said as a question."""
    language = context.language
    seated = {name for player in context.players for name in player.members} | {*context.absent}
    if isinstance(intent, Several):
        return Several(tuple(_as_written(each, text, context) for each in intent.intents))
    if isinstance(intent, Attendance | Command) and intent.name and intent.name not in seated:
        spellings = (
            w for w in _WRITTEN_WORD.findall(text) if name_key(w, language) == (intent.name,)
        )
        written = next(spellings, None)
        return replace(intent, name=as_name(written, language)) if written else intent
    if isinstance(intent, RuleChange) and "?" in text and context.expecting != Expecting.HANDS:
        words = [(word,) for word in name_key(text, language)]
        return intent if grammar(language).requests.find(words) else replace(intent, sure=False)
    return intent


def _during_setup(text: str, tokens: list[Token], context: Context, spoken: bool) -> Intent | None:
    known = grammar(context.language)
    if known.not_for_us.find(symbols_of(tokens)):
        return None
    read = partial(parse_command, context=context, spoken=True)
    command, aside = read(tokens), combine(read_parts(tokens, read, known), context)
    if isinstance(command, Attendance):
        command = None  # Here "Ben wants to play" says who is playing.
    intent = before_a_deal(text, command, aside, context, spoken)
    return intent and _as_written(intent, text, context)


def _answer(tokens: list[Token], context: Context) -> Intent | None:
    """Answers that name the card: "no ducks", "yes, I have a duck", and "fish!" for "go fish"."""
    known = grammar(context.language)
    said = [token for token in tokens if not is_soft(token)]
    if [token.word for token in said] == [known.cards["short_go_fish"]]:
        return Command(Verb.GO_FISH)
    if all(token.rank is None for token in said):
        return None
    if command := parse_command(tokens, context, spoken=True):
        return command
    symbols = symbols_of(said)
    answers = known.answers.find(symbols)
    if not answers or (frames_of(tokens, known) and answers[0].end == 1):
        return None
    familiar = all(token.word in known.words or not token.is_plain for token in said)
    return Command(answers[0].meaning, sure=familiar)


def _is_doubtful_alone(tokens: list[Token], known: Grammar) -> bool:
    return len(tokens) == 1 and tokens[0].word in known.doubtful_alone
