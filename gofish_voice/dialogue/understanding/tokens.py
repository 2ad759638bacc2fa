"""Marks the names, cards, numbers and softeners among a sentence's words, and drops stutters.

A word can be several things ("Jack", "Will", "nine"). Its neighbours settle name against rank
here; whether it is a number or an ordinary word is left to the template that matches it.
"""

import re
from dataclasses import replace
from itertools import takewhile

from ...engine import Rank
from .context import Context, Expecting
from .grammar import Grammar, grammar
from .numbers import read_number
from .templates import SOFT
from .typos import repair
from .vocabulary import Key, Token, vocabulary
from .words import Word, fold

_DRAWN_OUT = re.compile(r"([^\W\d])\1{2,}")
_LONGEST_NAME = 6
_LONGEST_RESTART = 3


def tokenize(words: list[Word], context: Context, spoken: bool) -> list[Token]:
    known = grammar(context.language)
    named = vocabulary(
        context.players,
        context.absent,
        context.deck,
        context.decks,
        context.nicknames,
        known,
        spoken,
    )
    words = _fluent(words, named, known)
    texts, at = tuple(word.text for word in words), 0
    texts = texts if spoken else _long_names_repaired(texts, named, known)
    tokens: list[Token] = []
    while at < len(words):
        token, used = _read(texts[at : at + _LONGEST_NAME], named, known, in_sentence=at > 0)
        is_new = token.is_plain and token.number is None and token.word not in known.words
        if is_new and not (token.person or token.deck or spoken):
            token = _repaired(token, named, context)
        kinds = token.kinds if token.rank else known.kinds.get(token.word, ())
        if possessive := words[at + used - 1].possessive:
            kinds += ("<owner>",)
        if token.seat not in (None, context.seat):
            kinds += ("<rival>",)
        before = tokens[-1].kinds if tokens else ()
        is_noun = "<article>" in before
        if "<family>" in kinds or (is_new and token.is_plain and not is_noun):
            kinds += ("<person>",)
        plural = token.plural or possessive or ("<several>" in before and token.rank is not None)
        stop = words[at].after_stop
        tokens.append(
            replace(token, kinds=kinds, plural=plural, written=texts[at], after_stop=stop)
        )
        at += used
    if not spoken and context.deck.numbered:
        tokens = _with_shorthand_ace(tokens, known)
    tokens = _without_false_cards(tokens, known)
    tokens = _settle_ordinary_names(_settle_card_names(tokens, context), known)
    tokens = _with_single_cards(tokens, known)
    return _softened(_without_restarts(tokens, known), known)


def symbols_of(tokens: list[Token]) -> list[tuple[str, ...]]:
    return [token.symbols for token in tokens]


def is_soft(token: Token) -> bool:
    return SOFT in token.kinds


def _fluent(words: list[Word], named: dict[Key, Token], known: Grammar) -> list[Word]:
    """Without false starts ("f-f-fives", "duh duh duck") and drawn-out letters ("duuuck")."""

    def is_ours(text: str) -> bool:
        return text in known.words or (text,) in named

    kept: list[Word] = []
    for word in reversed(words):
        if not is_ours(word.text) and _DRAWN_OUT.search(word.text):
            shorter = (_DRAWN_OUT.sub(letters, word.text) for letters in (r"\1\1", r"\1"))
            word = word._replace(text=next(filter(is_ours, shorter), word.text))
        start = word.text.removesuffix(known.speech["stutter_vowel"]) or word.text
        # A lone letter may be a key's name, but before its own word it is a stutter.
        is_word = is_ours(word.text) and (word.text[1:] or word.text in known.neutral)
        is_start = kept and kept[-1].text.startswith(start) and kept[-1].text != word.text
        if is_start and start.isalpha() and not is_word and is_ours(kept[-1].text):
            kept[-1] = kept[-1]._replace(after_stop=word.after_stop)
        else:
            kept.append(word)
    return kept[::-1]


def _read(
    texts: Key, named: dict[Key, Token], known: Grammar, in_sentence: bool
) -> tuple[Token, int]:
    """The longest name, card or number that `texts` begin with, or else their first word."""
    number, spelled = read_number(texts, known.language, in_sentence) or (None, 1)
    used = next((n for n in range(len(texts), spelled, -1) if texts[:n] in named), spelled)
    token = named.get(texts[:used]) or Token(" ".join(texts[:used]))
    return token if number is None or used > spelled else replace(token, number=number), used


def _repaired(token: Token, named: dict[Key, Token], context: Context) -> Token:
    known = grammar(context.language)
    if token.word in known.not_typos:
        return token
    # Noises and pet names are left out: "road" is no slip for "roar".
    usual = {fold(word) for card in context.deck.cards for word in (card.word, card.plural)}
    important = {
        key[0]: (meant.seat, meant.rank, meant.suit)
        for key, meant in named.items()
        if key[0] == meant.word
        and (meant.person or key[0] in usual or (meant.suit and context.rules.exact))
    }
    if fixed := repair(token.word, important, known):
        meant = named.get((fixed.word,), Token(fixed.word))
        return replace(meant, sure=meant.sure and fixed.sure)
    return token


def _long_names_repaired(texts: Key, named: dict[Key, Token], known: Grammar) -> Key:
    """A slip in one word of a longer name, as in "fire engin", is told by the other words."""
    for key in (key for key in named if key[1:]):
        for start in range(len(texts) - len(key) + 1):
            typed = texts[start : start + len(key)]
            wrong = [pair for pair in zip(typed, key, strict=True) if pair[0] != pair[1]]
            if len(wrong) != 1 or typed in named:
                continue
            slip, word = wrong[0]
            is_new = (
                slip not in known.words and slip not in known.not_typos and (slip,) not in named
            )
            if is_new and repair(slip, {word: word}, known) == (word, True):
                texts = (*texts[:start], *key, *texts[start + len(key) :])
    return texts


def _with_shorthand_ace(tokens: list[Token], known: Grammar) -> list[Token]:
    """The ace's letter may be a word too, so it counts only beside nothing but names."""
    others = [token for token in tokens if token.seat is None]
    if len(others) != 1 or known.cards["letters"].get(others[0].word) != Rank.ACE:
        return tokens
    return [replace(token, rank=Rank.ACE) if token in others else token for token in tokens]


def _without_false_cards(tokens: list[Token], known: Grammar) -> list[Token]:
    """Within a set phrase, a card's word is no card: the French "tu as" holds no ace."""
    spans = (match.span for match in known.not_cards.find(symbols_of(tokens)))
    unbroken = (span for span in spans if not any(tokens[at].after_stop for at in span[1:]))
    false = {at for span in unbroken for at in span if not tokens[at].is_plain}
    return [
        replace(token, rank=None, suit=None, kinds=known.kinds.get(token.word, ()))
        if at in false
        else token
        for at, token in enumerate(tokens)
    ]


def _with_single_cards(tokens: list[Token], known: Grammar) -> list[Token]:
    """In words that ask, "a nine" is a card, unless other words follow: "a nine o'clock bus"."""
    if known.asking.isdisjoint(token.word for token in tokens):
        return tokens
    marked = list(tokens)
    for match in known.single_cards.find(symbols_of(tokens)):
        clause = takewhile(lambda token: not token.after_stop, tokens[match.end :])
        if all(token.word in known.small_words or not token.is_plain for token in clause):
            card = tokens[match.end - 1]
            marked[match.end - 1] = replace(card, kinds=(*card.kinds, "<card>"))
    return marked


def _without_restarts(tokens: list[Token], known: Grammar) -> list[Token]:
    """ "Can I, can I have", "yes yes yes" and "go fish, go fish" are each said once."""
    kept: list[Token] = []
    for token in tokens:
        kept.append(token)
        for size in range(1, _LONGEST_RESTART + 1):
            # Two fillers may be a word: "uh uh".
            if kept[-size:] == kept[-2 * size : -size] and token.word not in known.fillers:
                del kept[-size:]
    return kept


def _softened(tokens: list[Token], known: Grammar) -> list[Token]:
    soft = known.softeners.covered(symbols_of(tokens))
    return [
        replace(token, kinds=(*token.kinds, SOFT))
        if token.is_plain and (at in soft or token.word in known.fillers)
        else token
        for at, token in enumerate(tokens)
    ]


def _settle_card_names(tokens: list[Token], context: Context) -> list[Token]:
    """Decide, for each "Jack" at a table with a Jack, between the player and the card."""
    settled = list(tokens)
    both = [at for at, t in enumerate(tokens) if t.seat is not None and t.rank is not None]
    for at in both:
        token = settled[at]
        rank_follows = at + 1 < len(tokens) and tokens[at + 1].rank is not None
        after_article = at > 0 and tokens[at - 1].word in grammar(context.language).before_rank
        has_rank = any(t.rank is not None and t.seat is None for t in settled)
        has_name = any(t.seat is not None and t.rank is None for t in settled)
        is_card = (
            (after_article and not rank_follows)
            or (at + 1 < len(tokens) and any(t.suit for t in tokens[at + 1 : at + 3]))
            or (not has_rank and (has_name or token.seat == context.seat))
            or (not has_rank and context.expecting == Expecting.RANK)
        )
        settled[at] = (
            replace(token, seat=None, person=None) if is_card else replace(token, rank=None)
        )
    return settled


def _settle_ordinary_names(tokens: list[Token], known: Grammar) -> list[Token]:
    """A name that is also a word of an ask ("Will", "May") is that word where it reads as one."""
    doubles = {
        at for at, t in enumerate(tokens) if t.seat is not None and t.word in known.ask_words
    }
    if not doubles:
        return tokens
    literal = [(t.word,) if at in doubles else t.symbols for at, t in enumerate(tokens)]
    as_words = doubles & known.frames.covered(literal)
    if any(t.seat is not None and at not in doubles for at, t in enumerate(tokens)):
        as_words |= {
            at for at in doubles if at + 1 < len(tokens) and tokens[at + 1].word in known.pronouns
        }
    return [
        replace(t, seat=None, person=None) if at in as_words else t for at, t in enumerate(tokens)
    ]
