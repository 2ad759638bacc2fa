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
    """The options whose target is known to hold the rank, and those not known to miss.

    Where the very card of an exact ask is known to be, only those asks count as known.
    """
    placed, known, possible = [], [], []
    for option in options:
        target, rank, suit = option
        if rank in memory.lacks[target] or (suit and not memory.may_hold(target, Card(rank, suit))):
            continue
        possible.append(option)
        if rank in memory.holds[target]:
            known.append(option)
            if suit and (rank, suit) in memory.places:
                placed.append(option)
    return placed or known, possible or options


def most_held(options: list[Option], hand: Sequence[Card]) -> list[Option]:
    ranks = [card.rank for card in hand]
    best, most = [], 0
    for option in options:
        held = ranks.count(option[1])
        if held > most:
            best, most = [option], held
        elif held == most:
            best.append(option)
    return best
