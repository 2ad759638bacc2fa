"""Marks the names, cards, numbers and softeners among a sentence's words, and drops stutters.

A word can be several things ("Jack", "Will", "nine"). Its neighbours settle name against rank
here; whether it is a number or an ordinary word is left to the template that matches it.
"""

import re
from dataclasses import replace
from itertools import takewhile

from ...engine import Rank
from .context import Context, Expecting
from .grammar import Grammar
from .numbers import read_number
from .typos import repair
from .vocabulary import Vocabulary, vocabulary
from .words import SOFT, Key, Token, Word

_DRAWN_OUT = re.compile(r"([^\W\d])\1{2,}")
_LONGEST_NAME = 6
_LONGEST_RESTART = 3


def tokenize(words: list[Word], context: Context, spoken: bool) -> list[Token]:
    known, table = context.grammar, vocabulary(context, spoken)
    words = _fluent(words, table, known)
    mended = [Token(word.text) if spoken else repair(word.text, table, known) for word in words]
    texts, at = tuple(each.word for each in mended), 0
    tokens: list[Token] = []
    while at < len(words):
        token, used = _read(texts[at : at + _LONGEST_NAME], table, known, in_sentence=at > 0)
        first, before = words[at], tokens[-1].kinds if tokens else ()
        possessive = words[at + used - 1].possessive
        kinds = token.kinds if token.rank else known.kinds.get(token.word, ())
        is_new = token.is_plain and token.number is None and first.text not in known.words
        marks = {
            "<owner>": possessive,
            "<rival>": token.seat not in (None, context.seat),
            "<person>": "<family>" in kinds or (is_new and "<article>" not in before),
        }
        token = replace(
            token,
            kinds=(*kinds, *filter(marks.get, marks)),
            plural=token.plural or possessive or ("<several>" in before and bool(token.rank)),
            sure=token.sure and all(each.sure for each in mended[at : at + used]),
            written=first.text,
            after_stop=first.after_stop,
        )
        tokens.append(token)
        at += used
    if not spoken and context.deck.numbered:
        _mark_shorthand_ace(tokens, known)
    _unmark_false_cards(tokens, known)
    _settle_card_names(tokens, context)
    _settle_ordinary_names(tokens, known)
    _mark_single_cards(tokens, known)
    return _softened(_without_restarts(tokens, known), known)


def _fluent(words: list[Word], table: Vocabulary, known: Grammar) -> list[Word]:
    """Without false starts ("f-f-fives", "duh duh duck") and drawn-out letters ("duuuck")."""
    kept: list[Word] = []
    for word in reversed(words):
        if word.text not in table.words and _DRAWN_OUT.search(word.text):
            shorter = (_DRAWN_OUT.sub(letters, word.text) for letters in (r"\1\1", r"\1"))
            word = word._replace(text=next((w for w in shorter if w in table.words), word.text))
        start = word.text.removesuffix(known.speech["stutter_vowel"]) or word.text
        # A lone letter may be a key's name, but before its own word it is a stutter.
        is_word = word.text in (table.words if word.text[1:] else known["neutral"])
        is_start = kept and kept[-1].text.startswith(start) and kept[-1].text != word.text
        if is_start and start.isalpha() and not is_word and kept[-1].text in table.words:
            kept[-1] = kept[-1]._replace(after_stop=word.after_stop)
        else:
            kept.append(word)
    return kept[::-1]


def _read(texts: Key, table: Vocabulary, known: Grammar, in_sentence: bool) -> tuple[Token, int]:
    """The longest name, card or number that `texts` begin with, or else their first word."""
    number, spelled = read_number(texts, known.language, in_sentence) or (None, 1)
    used = next((n for n in range(len(texts), spelled, -1) if texts[:n] in table.named), spelled)
    token = table.named.get(texts[:used]) or Token(" ".join(texts[:used]))
    return token if number is None or used > spelled else replace(token, number=number), used


def _mark_shorthand_ace(tokens: list[Token], known: Grammar) -> None:
    """The ace's letter may be a word too, so it counts only beside nothing but names."""
    others = [at for at, token in enumerate(tokens) if token.seat is None]
    if len(others) == 1 and known.cards["letters"].get(tokens[others[0]].word) == Rank.ACE:
        tokens[others[0]] = replace(tokens[others[0]], rank=Rank.ACE)


def _unmark_false_cards(tokens: list[Token], known: Grammar) -> None:
    """Within a set phrase, a card's word is no card: the French "tu as" holds no ace."""
    for match in known.phrases["not_cards"].find(tokens):
        for at, token in enumerate(match.tokens, match.start):
            if not (token.is_plain or match.is_broken):
                kinds = known.kinds.get(token.word, ())
                tokens[at] = replace(token, rank=None, suit=None, kinds=kinds)


def _mark_single_cards(tokens: list[Token], known: Grammar) -> None:
    """In words that ask, "a nine" is a card, unless other words follow: "a nine o'clock bus"."""
    if known["asking"].isdisjoint(token.word for token in tokens):
        return
    for match in known.phrases["single_cards"].find(tokens):
        clause = takewhile(lambda token: not token.after_stop, tokens[match.end :])
        if all(token.word in known.small_words or not token.is_plain for token in clause):
            tokens[match.end - 1] = match.tokens[-1].marked("<card>")


def _without_restarts(tokens: list[Token], known: Grammar) -> list[Token]:
    """ "Can I, can I have", "yes yes yes" and "go fish, go fish" are each said once."""
    kept: list[Token] = []
    for token in tokens:
        kept.append(token)
        for size in range(1, _LONGEST_RESTART + 1):
            # Two fillers may be a word: "uh uh".
            if kept[-size:] == kept[-2 * size : -size] and token.word not in known["fillers"]:
                del kept[-size:]
    return kept


def _softened(tokens: list[Token], known: Grammar) -> list[Token]:
    soft, fillers = known.phrases["softeners"].covered(tokens), known["fillers"]
    return [
        token.marked(SOFT) if token.is_plain and (at in soft or token.word in fillers) else token
        for at, token in enumerate(tokens)
    ]


def _settle_card_names(tokens: list[Token], context: Context) -> None:
    """Decide, for each "Jack" at a table with a Jack, between the player and the card."""
    for at, token in enumerate(tokens):
        if token.seat is None or token.rank is None:
            continue
        after = tokens[at + 1 : at + 3]
        after_article = at > 0 and tokens[at - 1].word in context.grammar["before_rank"]
        has_rank = any(t.rank is not None and t.seat is None for t in tokens)
        has_name = any(t.seat is not None and t.rank is None for t in tokens)
        needs_rank = has_name or token.seat == context.seat or context.expecting == Expecting.RANK
        is_card = (
            (after_article and not (after and after[0].rank))
            or any(each.suit for each in after)
            or (needs_rank and not has_rank)
        )
        tokens[at] = (
            replace(token, seat=None, person=None) if is_card else replace(token, rank=None)
        )


def _settle_ordinary_names(tokens: list[Token], known: Grammar) -> None:
    """A name that is also a word of an ask ("Will", "May") is that word where it reads as one."""
    names = {at for at, token in enumerate(tokens) if token.seat is not None}
    doubles = {at for at in names if tokens[at].word in known.ask_words}
    if not doubles:
        return
    literal = [Token(token.word) if at in doubles else token for at, token in enumerate(tokens)]
    as_words = known.phrases["frames"].covered(literal)
    if names - doubles:
        as_words |= {at - 1 for at, token in enumerate(tokens) if token.word in known["pronouns"]}
    for at in doubles & as_words:
        tokens[at] = replace(tokens[at], seat=None, person=None)
