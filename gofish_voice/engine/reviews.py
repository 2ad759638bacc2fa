"""A look back at one seat's play. Each ask is judged only on what the seat could know then."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .cards import Rank
from .computers.advice import sure_asks
from .events import Ask, Booked, Joined, Left
from .game import Game
from .view import View


@dataclass(slots=True)
class Streak:
    """Hits in a row, and the cards and books that they brought."""

    asks: list[Ask] = field(default_factory=list)
    cards: int = 0
    books: list[Rank] = field(default_factory=list)


@dataclass(slots=True)
class Review:
    """`passed_up` maps each sure ask to the first miss that was made in its place."""

    asks: int = 0
    hits: int = 0
    passed_up: dict[Ask, Ask] = field(default_factory=dict)
    best: Streak = field(default_factory=Streak)


def review(rounds: Iterable[Game], seat: int) -> Review:
    found = Review()
    for game in rounds:
        streak = Streak()
        for asked, rest in game.tabletop.exchanges():
            if asked.seat != seat or _is_stand_in(view := game.before(asked).view(seat)):
                continue
            found.asks += 1
            if asked.given:
                found.hits += 1
                streak.cards += asked.given
                streak.asks.append(asked.ask)
                streak.books += [e.rank for e in rest if isinstance(e, Booked) and e.seat == seat]
                found.best = max(found.best, streak, key=lambda s: (len(s.books), s.cards))
            else:
                for sure in sure_asks(view):
                    found.passed_up.setdefault(sure, asked.ask)
            if not asked.given or game.rules.one_ask_a_turn:
                streak = Streak()
    return found


def _is_stand_in(view: View) -> bool:
    players = [
        e.player for e in view.history if isinstance(e, Left | Joined) and e.seat == view.seat
    ]
    return any(player and player.is_computer for player in players[-1:])
