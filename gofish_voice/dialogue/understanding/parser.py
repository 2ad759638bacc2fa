"""Words to an intent: the order in which the readings of a sentence are tried."""

import re
from dataclasses import replace
from functools import partial

from ...language import Language
from ..intents import DURING_A_TAKE, AskFor, Attendance, Command, Intent, RuleChange, Several, Verb
from .asks import ask_for_card_held, parse_ask
from .commands import guess_command, parse_command
from .context import Context, Expecting
from .corrections import parse_correction
from .grammar import grammar
from .own_cards import read_with_own_cards
from .sentences import parse_clauses
from .setup_answers import after_a_deal, before_a_deal
from .shapes import frames_of
from .tokens import tokenize
from .words import Token, Word, as_name, name_key, split_words

MAX_WORDS = 60
_SHORT_ANSWER = 4
_WRITTEN_WORD = re.compile(r"[\w'\u2019\u0300-\u036f]+")


def understand(text: str, context: Context, spoken: bool = False) -> Intent | None:
    """What `text` means at this table, or None if it is not meant for the game.

    Typed words get their typos mended. Spoken words do not: a recognizer writes real words.
    """
    read = partial(_understand_words, text=text, context=context, spoken=spoken)
    if context.players and context.deck.is_own:
        intent = read_with_own_cards(text, context, spoken, read)
    else:
        intent = read(split_words(text, context.language))
    return intent and _as_written(intent, text, context)


def _understand_words(
    words: list[Word], text: str, context: Context, spoken: bool
) -> Intent | None:
    known = context.grammar
    if not words:
        return Command(Verb.HELP) if text.strip() == "?" else None
    if len(words) > MAX_WORDS:
        return None
    asks_who = context.expecting in (Expecting.NAMES, Expecting.OPPONENTS)
    if asks_who or (context.form and not context.players):
        return before_a_deal(text, words, context, spoken)
    tokens = tokenize(words, context, spoken)
    if spoken and context.by_name:
        tokens = _after_the_name(tokens, context)
    plain = [token if token.is_plain else Token("") for token in tokens]
    if not tokens or _is_counting(tokens) or known.phrases["not_for_us"].find(plain):
        return None
    if context.expecting == Expecting.TAKE:
        command = parse_command(tokens, context, spoken)
        return command if command and command.verb in DURING_A_TAKE else None
    if context.between_games and known.phrases["again"].whole(tokens):
        return Command(Verb.YES)
    intent = _sentence(tokens, context, spoken)
    is_lone = spoken and len(tokens) == 1
    is_in_play = context.expecting == Expecting.ASK and not (context.form or context.between_games)
    if is_lone and is_in_play and isinstance(intent, RuleChange):
        return None  # "Kids!" or "Easy!" is no reason to offer to end a game.
    is_doubtful = is_lone and tokens[0].word in known["doubtful_alone"]
    if isinstance(intent, AskFor) and (is_doubtful or known.phrases["musings"].find(tokens)):
        intent = replace(intent, sure=False)
    may_fill = context.form and not (intent and intent.verb == Verb.RECORD)  # "Against expert?"
    if may_fill or (intent is None and known.phrases["naming"].find(known.tokens(text))):
        return after_a_deal(text, intent, context, spoken)
    return intent


def is_question(text: str, language: Language) -> bool:
    """Whether a line that was not understood asks something."""
    known = grammar(language)
    tokens = [token for token in known.tokens(text) if token.word not in known["fillers"]]
    return text.rstrip().endswith("?") or 0 in known.phrases["questions"].starts(tokens)


def _is_counting(tokens: list[Token]) -> bool:
    """ "Two, three, four". A stutter is also written as a row of numbers, but of the same one."""
    numbers = {token.number for token in tokens}
    return len(tokens) > 2 and len(numbers) > 1 and None not in numbers


def _sentence(tokens: list[Token], context: Context, spoken: bool) -> Intent | None:
    known = context.grammar
    if context.players and (correction := parse_correction(tokens, context)):
        return correction
    if context.expecting == Expecting.ANSWER and (reply := _answer(tokens, context)):
        return reply
    may_ask = bool(context.players) and not known.phrases["not_now"].find(tokens)
    if may_ask and known.phrases["same_card"].whole(tokens):
        return ask_for_card_held(tokens, context)
    read = partial(_clause, context=context, spoken=spoken, may_ask=may_ask)
    whole = read(tokens)
    is_plain = whole is not None and whole.sure
    if is_plain and not any(token.word in known["joiners"] for token in tokens):
        return whole
    parts = parse_clauses(tokens, read, context)
    # One command may swallow the next: "the score, and any nines?"
    if is_plain and not (isinstance(parts, Several) and isinstance(whole, Command)):
        return whole
    return parts or whole or guess_command(tokens, context)


def _clause(tokens: list[Token], context: Context, spoken: bool, may_ask: bool) -> Intent | None:
    ask = parse_ask(tokens, context) if may_ask else None
    if isinstance(ask, AskFor) and ask.sure and ask.rank is not None:
        return ask
    return parse_command(tokens, context, spoken) or ask


def _after_the_name(tokens: list[Token], context: Context) -> list[Token]:
    """In a busy room, nothing counts but what starts with a name, and short answers."""
    start = next((at for at, token in enumerate(tokens) if not token.is_soft), 0)
    said = tokens[start:]
    for name in context.grammar.phrases["game_name"].find(said):
        if name.start == 0 and name.end < len(said):
            return said[name.end :]
    if said[0].person:
        return said[1:] if said[0].seat == context.seat and said[1:] else said
    return tokens if context.expecting != Expecting.ASK and len(said) <= _SHORT_ANSWER else []


def _as_written(intent: Intent, text: str, context: Context) -> Intent:
    """Gives a newcomer's name its accents back, and checks a rule that was said as a question."""
    known, language = context.grammar, context.language
    seated = {name for player in context.players for name in player.members} | {*context.absent}
    if isinstance(intent, Several):
        return Several(tuple(_as_written(each, text, context) for each in intent.intents))
    if isinstance(intent, Attendance | Command) and intent.name and intent.name not in seated:
        for written in _WRITTEN_WORD.findall(text):
            if name_key(written, language) == (intent.name,):
                return replace(intent, name=as_name(written, language))
    if isinstance(intent, RuleChange) and "?" in text and context.expecting != Expecting.HANDS:
        is_request = known.phrases["requests"].find(known.tokens(text))
        return intent if is_request else replace(intent, sure=False)
    return intent


def _answer(tokens: list[Token], context: Context) -> Intent | None:
    """Answers that name the card: "no ducks", "yes, I have a duck", and "fish!" for "go fish"."""
    known = context.grammar
    said = [token for token in tokens if not token.is_soft]
    if known.phrases["short_go_fish"].whole(said):
        return Command(Verb.GO_FISH)
    if all(token.rank is None for token in said):
        return None
    if command := parse_command(tokens, context, spoken=True):
        return command
    answers = known.phrases["answers"].find(said)
    if not answers or (frames_of(tokens, known) and answers[0].end == 1):
        return None
    familiar = all(token.word in known.words or not token.is_plain for token in said)
    return Command(Verb(answers[0].meaning), sure=familiar)
