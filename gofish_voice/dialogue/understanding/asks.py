"""Finds an ask in any word order, and says how far to trust it.

An ask is sure only when every word is accounted for. Talk that merely holds a rank ("dinner is
at six") has words that no ask has, and that is how it is told apart.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from ...engine import Suit
from ..intents import AskFor, Command, Intent, Verb
from .context import Context, Expecting
from .grammar import Grammar, grammar
from .tokens import Token

T = TypeVar("T")

_MOST_STRANGERS = 2
_MOST_OF_A_RANK = 4


def parse_ask(tokens: list[Token], context: Context) -> Intent | None:
    known = grammar(context.language)
    tokens = _without_counts([t for t in tokens if not (t.is_plain and t.word in known.fillers)])
    shape = _shape(tokens, known)
    if shape is None:
        return None
    if withdrawn := known.withdrawals.covered([token.symbols for token in tokens]):
        return Command(Verb.NO) if shape.mentions and max(withdrawn) > shape.mentions[-1] else None
    if shape.strangers and (len(shape.strangers) > _MOST_STRANGERS or not shape.requests_rank):
        return None

    def pick(part: Callable[[Token], T | None]) -> "_Choice[T]":
        values = [(at, value) for at in shape.mentions if (value := part(tokens[at])) is not None]
        return _choose(values, shape.markers)

    rank, suit = pick(lambda token: token.rank), pick(lambda token: token.suit)
    target = pick(_seat(tokens, context))
    if not shape.framed and (rank.torn or not (shape.is_bare or rank.value)):
        return None
    sure = shape.is_sure(answering=context.expecting != Expecting.ASK)
    if not shape.mentions and not (sure and len(tokens) > 2):
        return None
    seat = context.only_opponent if target.value is None and not target.torn else target.value
    return AskFor(rank.value, _suit(suit.value, tokens, context), seat, sure=sure)


@dataclass(frozen=True, slots=True)
class _Shape:
    """The part that each position plays: a name or card, a frame, a correction, or the rest."""

    known: Grammar
    tokens: list[Token]
    mentions: list[int]
    framed: set[int]
    markers: set[int]
    rest: list[int]

    @property
    def strangers(self) -> list[int]:
        return [at for at in self.rest if self.tokens[at].word not in self.known.carriers]

    @property
    def is_bare(self) -> bool:
        return all(self.tokens[at].word in self.known.bare for at in self.rest)

    @property
    def ranks(self) -> list[int]:
        return [at for at in self.mentions if self.tokens[at].rank is not None]

    @property
    def requests_rank(self) -> bool:
        """Whether a frame leads straight to a rank: "have any nines", not "want to go at six"."""
        for at in self.ranks:
            before = at
            while before not in self.framed and before > 0 and self._leads_on(before - 1):
                before -= 1
            if {before, before - 1} & self.framed and not self._counts_something(at):
                return True
        return False

    def is_sure(self, answering: bool) -> bool:
        if self.strangers or not all(self.tokens[at].sure for at in self.mentions):
            return False
        if self.markers and self.mentions:
            # "Any fives? No, wait." is on its way to being something else.
            trails_off = max(self.markers) > self.mentions[-1]
            if trails_off and self.tokens[-1].word not in self.known.closing_corrections:
                return False
            # "No, fives" is a request only as a correction, when the game has asked something.
            if min(self.markers) < self.mentions[0] and not (self.framed or answering):
                return False
        if not self.framed:
            return self.is_bare
        return not self.ranks or self.ranks[0] < min(self.framed) or self.requests_rank

    def _leads_on(self, at: int) -> bool:
        token = self.tokens[at]
        return (
            not token.is_plain
            or token.word in self.known.bare
            or token.word == self.known.negation
            or at in self.markers
        )

    def _counts_something(self, at: int) -> bool:
        """ "Five dollars" and "two more" are amounts."""
        token = self.tokens[at]
        if token.plural or at + 1 not in self.rest:
            return False
        after_article = at > 0 and self.tokens[at - 1].word in self.known.before_rank
        return at + 1 in self.strangers or (
            self.tokens[at + 1].word in self.known.amounts and not after_article
        )


def _shape(tokens: list[Token], known: Grammar) -> _Shape | None:
    """None for a statement, a denial, or words with nothing of an ask in them."""
    symbols = [token.symbols for token in tokens]
    if known.statements.covered(symbols) - known.unless.covered(symbols):
        return None
    negations = {at for at, token in enumerate(tokens) if token.word == known.negation}
    if any(at + 1 == len(tokens) or tokens[at + 1].is_plain for at in negations):
        return None
    framed, markers = known.frames.covered(symbols), known.corrections.covered(symbols)
    mentions = [at for at, t in enumerate(tokens) if not t.is_plain and at - 1 not in negations]
    explained = framed | markers | negations
    rest = [at for at, token in enumerate(tokens) if token.is_plain and at not in explained]
    return _Shape(known, tokens, mentions, framed, markers, rest) if mentions or framed else None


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
            and following.rank is not None
            and (following.plural or (token.number == 1 and len(tokens) > 2))
        )
    ]
