"""Master's choice: what an ask may win, against what it gives away.

Networks fitted to the standard game rate the asks. Pairs and exact asks change what a hit is worth
too much for them, so there a plain formula does.
"""

from ..events import Ask
from . import weights
from .features import describe
from .network import Network
from .odds import Odds

_TWO_SEATS, _MORE_SEATS = Network(weights.TWO_SEATS), Network(weights.MORE_SEATS)

BIG_SET_BONUS = 0.1
SECRET_PENALTY = 0.5


def best_of(asks: list[Ask], odds: Odds) -> list[Ask]:
    """The asks that master rates highest, all equally good."""
    # With no pond a sure miss changes nothing, and masters could trade them for ever.
    if not odds.view.pond_size:
        asks = [ask for ask in asks if odds.hit(ask)] or asks
    if len(asks) == 1:
        return asks
    rules = odds.view.rules
    scores = _weigh(asks, odds) if rules.pairs or rules.exact else _rate(asks, odds)
    best = max(scores)
    return [ask for ask, score in zip(asks, scores, strict=True) if score == best]


def _rate(asks: list[Ask], odds: Odds) -> list[float]:
    network = _TWO_SEATS if len(odds.others) == 1 else _MORE_SEATS
    described = [describe(ask, odds) for ask in asks]
    scores = {features: network.score(features) for features in set(described)}
    return [scores[features] for features in described]


def _weigh(asks: list[Ask], odds: Odds) -> list[float]:
    shown = odds.tally.holds[odds.view.seat]
    return [
        (hit := odds.hit(ask))
        + BIG_SET_BONUS * odds.held[ask.rank]
        - SECRET_PENALTY * (ask.rank not in shown) * (1 - hit)
        for ask in asks
    ]
