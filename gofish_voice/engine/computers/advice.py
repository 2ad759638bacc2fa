"""Hints: master's reasoning, with a reason that the player could have worked out for themselves."""

from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby

from ..events import Ask
from ..view import View
from .computer import sensible_options
from .master import best_asks
from .odds import Odds
from .tally import Tally

_BEST_UNSURE = 0.9


class Reason(Enum):
    """Why an ask is advised. Each speaks of the rank: under exact rules the suit may be a guess."""

    ASKED_FOR = auto()  # the target asked for the rank, and has not booked it or given any away
    WAS_SEEN = auto()  # the target is known to hold it in some other way
    MUST_HAVE = auto()  # the rest of the rank cannot all be anywhere else
    ONLY_RANK = auto()  # the hand has one rank
    MOST_HELD = auto()  # a guess: no set in the hand is bigger, and this is two or more
    ALREADY_SHOWN = auto()  # a guess: the table already knows that the seat holds the rank
    BEST_GUESS = auto()


@dataclass(frozen=True, slots=True)
class Advice:
    ask: Ask
    reason: Reason
    chance: float = field(default=1.0, compare=False)  # of a hit; exactly 1 only if it is sure


def advise(view: View) -> Advice:
    """The same view always gets the same advice. Raises ValueError if the hand is empty."""
    if not view.hand:
        raise ValueError("A seat with no cards has nothing to ask for.")
    asks, odds = possible_asks(view), Odds(view, Tally(view.history))
    # Master may put off a sure hit, miss on purpose or try again at once: all baffling as hints.
    sure = [ask for ask in asks if _is_sure(ask, odds)]
    hopeful, tried = [ask for ask in asks if odds.hit(ask)], _just_seen_absent(view)
    untried = [ask for ask in hopeful if ask not in tried]
    fair_chance = max(map(odds.hit, untried), default=0) / 2
    likely = [ask for ask in untried if odds.hit(ask) >= fair_chance]
    ask = best_asks(sure or likely or hopeful or asks, view, odds.tally)[0]
    return Advice(ask, _reason(ask, odds), 1.0 if sure else min(odds.hit(ask), _BEST_UNSURE))


def sure_asks(view: View) -> list[Ask]:
    """The asks that cannot miss, given only what this seat has seen."""
    odds = Odds(view, Tally(view.history))
    return [ask for ask in possible_asks(view) if _is_sure(ask, odds)]


def possible_asks(view: View) -> list[Ask]:
    """The legal asks, less any for a card that is in this very hand or in a book."""
    booked = view.booked()
    return [Ask(*option) for option in sensible_options(view) if option[1:] not in booked]


def _just_seen_absent(view: View) -> set[Ask]:
    """Anyone's asks since the seat's previous turn began. Hit or miss, each left none behind."""
    runs = [list(run) for _, run in groupby(view.asked(), lambda event: event.seat == view.seat)]
    in_mid_turn = bool(runs) and runs[-1][0].seat == view.seat
    return {event.ask for run in runs[-3 if in_mid_turn else -2 :] for event in run}


def _is_sure(ask: Ask, odds: Odds) -> bool:
    by_elimination = ask.suit is None and odds.must_hold(ask.target, ask.rank)
    return by_elimination or odds.tally.is_known_hit(ask)


def _reason(ask: Ask, odds: Odds) -> Reason:
    tally, held = odds.tally, odds.held
    if ask.rank in tally.asked_for[ask.target]:
        return Reason.ASKED_FOR
    if ask.rank in tally.holds[ask.target]:
        return Reason.WAS_SEEN
    if odds.must_hold(ask.target, ask.rank):
        return Reason.MUST_HAVE
    if len(held) == 1:
        return Reason.ONLY_RANK
    if held[ask.rank] == max(held.values()) > 1:
        return Reason.MOST_HELD
    if ask.rank in tally.holds[odds.view.seat]:
        return Reason.ALREADY_SHOWN
    return Reason.BEST_GUESS
