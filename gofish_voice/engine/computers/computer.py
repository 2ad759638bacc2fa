"""A computer in a seat. Its choice rests on the view and the generator, and on nothing else."""

import random

from ..events import Ask
from ..players import check_level
from ..view import View
from .levels import Option, most_held, remembered, sensible_options
from .master import best_asks
from .memory import Memory
from .tally import Tally


class Computer:
    """Its memory is only a cache. A fresh one, given the same view, chooses the same ask."""

    def __init__(self, level: str) -> None:
        check_level(level)
        self.level = level
        self._memory = Tally() if level == "master" else Memory()

    def choose(self, view: View, rng: random.Random) -> Ask:
        """A legal ask. Ties fall to `rng`: a fixed choice can loop once the pond is empty."""
        if isinstance(self._memory, Tally):
            self._memory.catch_up(view.history)
            asks = [Ask(*option) for option in sensible_options(view)]
            return rng.choice(best_asks(asks, view, self._memory))
        return Ask(*rng.choice(self._options(view)))

    def _options(self, view: View) -> list[Option]:
        options = sensible_options(view)
        if self.level in ("hard", "expert"):
            self._memory.catch_up(view.history)
            known, options = remembered(options, self._memory)
            if known:
                return known
        return most_held(options, view.hand) if self.level in ("easy", "expert") else options
