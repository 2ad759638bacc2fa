"""The levels below master. Each narrows the asks that it would consider; chance does the rest.

Options are plain tuples, since only the chosen one needs to become an Ask.
"""

from collections.abc import Sequence

from ..cards import SUITS, Card, Rank, Suit
from ..view import View
from .memory import Memory

Option = tuple[int, Rank, Suit | None]


def sensible_options(view: View) -> list[Option]:
    """Every legal ask but the bluffs for a card in the seat's own hand."""
    targets = view.targets()
    ranks = dict.fromkeys([card.rank for card in view.hand])
    if not view.rules.exact:
        return [(target, rank, None) for rank in ranks for target in targets]
    wanted = [(rank, suit) for rank in ranks for suit in SUITS if (rank, suit) not in view.hand]
    return [(target, rank, suit) for rank, suit in wanted for target in targets]


def remembered(options: list[Option], memory: Memory) -> tuple[list[Option], list[Option]]:
    """The options whose target is known to hold the rank, and those not known to miss."""
    possible = [
        (target, rank, suit)
        for target, rank, suit in options
        if (
            rank not in memory.lacks[target]
            if suit is None
            else memory.may_hold(target, Card(rank, suit))
        )
    ]
    known = [option for option in possible if option[1] in memory.holds[option[0]]]
    placed = [option for option in known if option[1:] in memory.places]
    return placed or known, possible or options


def most_held(options: list[Option], hand: Sequence[Card]) -> list[Option]:
    ranks = [card.rank for card in hand]
    held = [ranks.count(rank) for _, rank, _ in options]
    most = max(held)
    return [option for option, count in zip(options, held, strict=True) if count == most]
