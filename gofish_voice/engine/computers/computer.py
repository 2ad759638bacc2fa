"""A computer in a seat. Its choice rests on the view and the generator, and on nothing else.

Each level below master narrows the asks that it would consider, and chance does the rest.
"""

import random
from collections.abc import Sequence

from ..cards import SUITS, Card, Rank, Suit
from ..events import Ask
from ..players import check_level
from ..view import View
from .master import best_asks
from .memory import Memory
from .tally import Tally

# A plain tuple, for speed: only the chosen one needs to become an Ask.
Option = tuple[int, Rank, Suit | None]


class Computer:
    """Its memory is only a cache. A fresh one, given the same view, chooses the same ask."""

    def __init__(self, level: str) -> None:
        check_level(level)
        self.level = level
        self._memory = Tally() if level == "master" else Memory()

    def choose(self, view: View, rng: random.Random) -> Ask:
        """A legal ask. Ties fall to `rng`: a fixed choice can loop once the pond is empty."""
        options, memory = sensible_options(view), self._memory
        if isinstance(memory, Tally):
            memory.catch_up(view.history)
            return rng.choice(best_asks([Ask(*option) for option in options], view, memory))
        known: list[Option] = []
        if self.level in ("hard", "expert"):
            memory.catch_up(view.history)
            known, options = _remembered(options, memory)
        if not known and self.level in ("easy", "expert"):
            options = _most_held(options, view.hand)
        return Ask(*rng.choice(known or options))


def sensible_options(view: View) -> list[Option]:
    """Every legal ask but the bluffs for a card in the seat's own hand."""
    targets = view.targets()
    ranks = dict.fromkeys([card.rank for card in view.hand])
    if not view.rules.exact:
        return [(target, rank, None) for rank in ranks for target in targets]
    wanted = [(rank, suit) for rank in ranks for suit in SUITS if (rank, suit) not in view.hand]
    return [(target, rank, suit) for rank, suit in wanted for target in targets]


def _remembered(options: list[Option], memory: Memory) -> tuple[list[Option], list[Option]]:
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


def _most_held(options: list[Option], hand: Sequence[Card]) -> list[Option]:
    ranks = [card.rank for card in hand]
    most = max([ranks.count(rank) for _, rank, _ in options])
    return [option for option in options if ranks.count(option[1]) == most]
