"""Finds an ask in any word order: its card and its target, after any corrections."""

from collections.abc import Mapping
from itertools import pairwise
from typing import TypeVar

from ...engine import Suit
from ..intents import AskFor, Command, Intent, Verb
from .context import Context, Expecting
from .shapes import read_shape
from .words import Token

T = TypeVar("T")

_SHORTEST_SENTENCE = 3
_MOST_OF_A_RANK = 4


def parse_ask(tokens: list[Token], context: Context) -> Intent | None:
    known = context.grammar
    uncounted = [
        each for each, after in pairwise([*tokens, Token("")]) if not _is_count(each, after)
    ]
    shape = read_shape(uncounted, known)
    # "Four kings!" is a boast, unless it is put to someone.
    is_boast = any(token.number != 1 and token not in uncounted for token in tokens)
    if shape is None or (is_boast and not (shape.framed or shape.is_named)):
        return None
    if withdrawn := known.phrases["withdrawals"].covered(shape.tokens):
        return Command(Verb.NO) if shape.mentions and max(withdrawn) > shape.mentions[-1] else None

    said = {at: shape.tokens[at] for at in shape.mentions}
    seats = {at: token.seat for at, token in said.items()}
    # The speaker's own name counts only when it is the only one: "Ada asks Sam".
    others = {at: seat for at, seat in seats.items() if seat not in (None, context.seat)}
    targets = _standing(others or seats, shape.markers) or {context.only_opponent}
    ranks = _standing({at: token.rank for at, token in said.items()}, shape.markers)
    suits = _standing({at: token.suit for at, token in said.items()}, shape.markers)
    if not suits and any(token.word in known["spade_codes"] for token in said.values()):
        suits = {Suit.SPADES}
    if shape.is_talk or (
        len(ranks) > 1 and shape.ranks[0] < min(shape.framed, default=len(tokens))
    ):
        return None
    sure = shape.is_sure(answering=context.expecting != Expecting.ASK)
    # In the children's game, "try the duck, darling" is a grown-up helping.
    if context.kids and not shape.is_named and any("<endearment>" in t.kinds for t in tokens):
        if "ask" not in shape.frames or "doubt" in shape.frames:
            return None
        sure = False
    is_sentence = sum(token.seat is None for token in shape.tokens) >= _SHORTEST_SENTENCE
    if not said and not (sure and shape.is_bare and is_sentence and "ask" in shape.frames):
        return None
    rank, suit = _only(ranks), _only(suits) if context.rules.exact else None
    return AskFor(rank, suit, _only(targets), sure, in_sentence=is_sentence and bool(shape.framed))


def ask_for_card_held(tokens: list[Token], context: Context) -> AskFor:
    """ "I have two eights, have you got any?" Of a picture it is checked, as a pet may be meant."""
    card = next(token for token in reversed(tokens) if token.rank)
    named = [token for token in tokens if token.seat not in (None, context.seat)]
    sure = "<thing>" not in card.kinds and all(token.sure for token in (card, *named))
    return AskFor(card.rank, None, _only({t.seat for t in named} or {context.only_opponent}), sure)


def _standing(values: Mapping[int, T | None], markers: set[int]) -> set[T | None]:
    """Of values by their positions, those that no correction replaced."""
    given = [at for at, value in values.items() if value is not None]
    last_correction = max((at for at in markers if given and at < given[-1]), default=-1)
    return {values[at] for at in given if at >= last_correction}


def _only(values: set[T]) -> T | None:
    """ "Twos or threes" names no card."""
    return next(iter(values)) if len(values) == 1 else None


def _is_count(token: Token, following: Token) -> bool:
    """The "two" of "two nines", or the "4" of "ask sam 4 kings"."""
    return (
        token.number is not None
        and token.number <= _MOST_OF_A_RANK
        and not token.plural
        and "<article>" not in token.kinds
        and following.rank not in (None, token.rank)
        and (following.plural or token.number == 1)
    )
