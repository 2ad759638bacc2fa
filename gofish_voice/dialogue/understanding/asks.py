"""Finds an ask in any word order: its card and its target, after any corrections."""

from collections.abc import Callable
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from ...engine import Suit
from ..intents import AskFor, Command, Intent, Verb
from .context import Context, Expecting
from .grammar import grammar
from .shapes import read_shape
from .tokens import symbols_of
from .vocabulary import Token

T = TypeVar("T")

_SHORTEST_SENTENCE = 3
_MOST_OF_A_RANK = 4


def parse_ask(tokens: list[Token], context: Context) -> Intent | None:
    known = grammar(context.language)
    uncounted = _without_counts(tokens)
    shape = read_shape(uncounted, known)
    # "Four kings!" is a boast, unless it is put to someone.
    is_boast = any(token.number != 1 and token not in uncounted for token in tokens)
    if shape is None or (is_boast and not (shape.framed or shape.is_named)):
        return None
    # In the children's game, "try the duck, darling" is a grown-up helping.
    is_coaching = context.kids and any("<endearment>" in token.kinds for token in tokens)
    tokens = shape.tokens
    if withdrawn := known.withdrawals.covered(symbols_of(tokens)):
        return Command(Verb.NO) if shape.mentions and max(withdrawn) > shape.mentions[-1] else None

    def pick(part: Callable[[Token], T | None]) -> "_Choice[T]":
        values = [(at, value) for at in shape.mentions if (value := part(tokens[at])) is not None]
        return _choose(values, shape.markers)

    rank, suit = pick(lambda token: token.rank), pick(lambda token: token.suit)
    target = pick(_seat(tokens, context))
    if shape.is_talk or (rank.torn and shape.ranks[0] < min(shape.framed, default=len(tokens))):
        return None
    sure = shape.is_sure(answering=context.expecting != Expecting.ASK)
    if is_coaching and not shape.is_named:
        if "ask" not in shape.frames or "doubt" in shape.frames:
            return None
        sure = False
    if not shape.mentions and not (
        sure and shape.is_bare and len(tokens) > 2 and "ask" in shape.frames
    ):
        return None
    seat = context.only_opponent if target.value is None and not target.torn else target.value
    words = sum(token.seat is None for token in tokens)
    in_sentence = bool(shape.framed) and words >= _SHORTEST_SENTENCE
    return AskFor(
        rank.value, _suit(suit.value, tokens, context), seat, sure, in_sentence=in_sentence
    )


class _Choice(NamedTuple, Generic[T]):
    value: T | None
    torn: bool


def _choose(mentions: list[tuple[int, T]], markers: set[int]) -> _Choice[T]:
    """The last value, if corrections replaced the others. "Twos or threes" has no value."""
    standing: list[T] = []
    previous = -1
    for at, value in mentions:
        if any(previous < marker < at for marker in markers):
            standing = []
        standing.append(value)
        previous = at
    distinct = set(standing)
    return _Choice(standing[0] if len(distinct) == 1 else None, len(distinct) > 1)


def _seat(tokens: list[Token], context: Context) -> Callable[[Token], int | None]:
    """The speaker's own name counts only when it is the only one: "Ada asks Sam"."""
    others = any(token.seat not in (None, context.seat) for token in tokens)
    return lambda token: None if others and token.seat == context.seat else token.seat


def _suit(suit: Suit | None, tokens: list[Token], context: Context) -> Suit | None:
    if not context.rules.exact:
        return None
    if suit is None and any(
        token.word in grammar(context.language).spade_codes for token in tokens
    ):
        return Suit.SPADES
    return suit


def _without_counts(tokens: list[Token]) -> list[Token]:
    """Drop the "two" of "two nines", and the "4" of "ask sam 4 kings"."""
    return [
        token
        for token, following in pairwise([*tokens, Token("")])
        if not (
            token.number is not None
            and token.number <= _MOST_OF_A_RANK
            and not token.plural
            and "<article>" not in token.kinds
            and following.rank != token.rank
            and following.rank is not None
            and (following.plural or (token.number == 1 and len(tokens) > 2))
        )
    ]
