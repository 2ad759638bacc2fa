"""Master's choice: what an ask may win, against what it gives away.

Networks fitted to the standard game rate the asks. Pairs and exact asks change what a hit is worth
too much for them, so there plain formulas do.
"""

from ..events import Ask
from ..view import View
from .features import describe
from .network import load_network
from .odds import Odds
from .tally import Tally

BIG_SET_BONUS = 0.3
IN_REACH_BONUS = 3.0
SECRET_PENALTY = 1.0


def best_asks(asks: list[Ask], view: View, tally: Tally) -> list[Ask]:
    """The asks that master rates highest, all equally good. A sure book needs no odds."""
    ranks = [card.rank for card in view.hand]
    books = [
        ask
        for ask in asks
        if tally.is_known_hit(ask)
        and ranks.count(ask.rank) + tally.holds[ask.target][ask.rank] == view.rules.book_size
    ]
    return books or _best_by_odds(asks, Odds(view, tally))


def _best_by_odds(asks: list[Ask], odds: Odds) -> list[Ask]:
    # With no pond a sure miss changes nothing, and masters could trade them for ever.
    if not odds.view.pond_size:
        asks = [ask for ask in asks if odds.hit(ask)] or asks
    if len(asks) == 1:
        return asks
    if odds.view.rules.pairs:  # every hit is a book
        scores = [odds.hit(ask) for ask in asks]
    elif odds.view.rules.exact:
        scores = [_weigh_exact(ask, odds) for ask in asks]
    else:
        scores = _rate(asks, odds)
    best = max(scores)
    return [ask for ask, score in zip(asks, scores, strict=True) if score == best]


def _rate(asks: list[Ask], odds: Odds) -> list[float]:
    network = load_network("two_seats" if len(odds.others) == 1 else "more_seats")
    described = [describe(ask, odds) for ask in asks]
    scores = {features: network.score(features) for features in set(described)}
    return [scores[features] for features in described]


def _weigh_exact(ask: Ask, odds: Odds) -> float:
    # Single cards are soon taken back, so a hit counts most when the whole book is within reach.
    hit, rank = odds.hit(ask), ask.rank
    secret = rank not in odds.tally.holds[odds.view.seat]
    none_in_pond = (1 - odds.pond_share.get(rank, 0.0)) ** odds.unseen.get(rank, 0)
    return (
        hit
        + BIG_SET_BONUS * odds.held[rank]
        + IN_REACH_BONUS * none_in_pond * (hit > 0)
        - SECRET_PENALTY * secret * (1 - hit)
    )
