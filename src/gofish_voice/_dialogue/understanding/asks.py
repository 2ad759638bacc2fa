"""Finds an ask in any word order, and says how far to trust it.

An ask is sure only when every word is accounted for. Talk that merely holds a rank ("dinner is
at six") has words that no ask has, and that is how it is told apart.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from ..._engine import Suit
from .context import Context, Expecting
from .grammar import grammar
from .intent import Intent
from .tokens import Token

T = TypeVar("T")

_MOST_STRANGERS = 2
_MOST_OF_A_RANK = 4


def parse_ask(tokens: list[Token], context: Context) -> Intent | None:
    known = grammar()
    tokens = _without_counts([t for t in tokens if not (t.is_plain and t.word in known.fillers)])
    symbols = [token.symbols for token in tokens]
    if known.statements.covered(symbols) - known.unless.covered(symbols):
        return None
    framed = known.frames.covered(symbols)
    markers = known.corrections.covered(symbols)
    denied = {at + 1 for at, token in enumerate(tokens) if token.word == known.negation}
    if any(at >= len(tokens) or tokens[at].is_plain for at in denied):
        return None
    mentions = [at for at, t in enumerate(tokens) if not t.is_plain and at not in denied]
    if not mentions and not framed:
        return None
    if withdrawn := known.withdrawals.covered(symbols):
        return Intent("no") if mentions and max(withdrawn) > mentions[-1] else None

    explained = framed | markers | {at - 1 for at in denied}
    rest = {at: t.word for at, t in enumerate(tokens) if t.is_plain and at not in explained}
    strangers = [at for at, word in rest.items() if word not in known.carriers]
    if strangers and not _survives(strangers, tokens, framed):
        return None

    def pick(part: Callable[[Token], T | None]) -> "_Choice[T]":
        values = [(at, value) for at in mentions if (value := part(tokens[at])) is not None]
        return _choose(values, markers)

    rank, suit, target = (
        pick(lambda t: t.rank),
        pick(lambda t: t.suit),
        pick(_seat(tokens, context)),
    )
    plain = all(word in known.bare for word in rest.values())
    if not framed and (rank.torn or not (plain or rank.value)):
        return None
    # "No, fives" is a request only as a correction, when the game has asked something.
    objects = (
        markers and mentions and min(markers) < mentions[0] and context.expecting == Expecting.ASK
    )
    sure = (
        not strangers
        and (bool(framed) or (plain and not objects))
        and all(tokens[at].sure for at in mentions)
        # "Sam, any fives? No, wait." is on its way to being something else.
        and not (markers and mentions and max(markers) > mentions[-1] and not _says_instead(tokens))
    )
    if not mentions and not (sure and len(tokens) > 2):
        return None
    seat = context.only_opponent if target.value is None and not target.torn else target.value
    return Intent("ask", rank.value, _suit(suit.value, tokens, context), seat, sure=sure)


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
    if suit is None and any(token.word in grammar().spade_codes for token in tokens):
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
            and following.rank is not None
            and (following.plural or (token.number == 1 and len(tokens) > 2))
        )
    ]


def _survives(strangers: list[int], tokens: list[Token], framed: set[int]) -> bool:
    """Whether a request for a rank is still plain to see among words that we do not know."""
    if len(strangers) > _MOST_STRANGERS or not framed:
        return False
    for at, token in enumerate(tokens):
        # In "five dollars" the rank only counts something else.
        if token.rank is None or (at + 1 in strangers and not token.plural):
            continue
        before = at
        while before not in framed and before > 0 and _leads_to_rank(tokens[before - 1]):
            before -= 1
        if before in framed or before - 1 in framed:
            return True
    return False


def _leads_to_rank(token: Token) -> bool:
    return not token.is_plain or token.word in grammar().bare


def _says_instead(tokens: list[Token]) -> bool:
    return tokens[-1].word in grammar().closing_corrections
