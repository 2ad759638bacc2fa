"""Master's choice: what an ask may win, against what it gives away."""

from ..events import Ask
from ..view import View
from .levels import sensible_options
from .odds import Odds
from .tally import Tally


def best_asks(view: View, tally: Tally) -> list[Ask]:
    """The asks that master rates highest, all equally good."""
    asks = [Ask(*option) for option in sensible_options(view)]
    return best_of(asks, Odds(view, tally))


def best_of(asks: list[Ask], odds: Odds) -> list[Ask]:
    chances = {ask: odds.hit(ask) for ask in asks}
    if not odds.view.pond_size:
        asks = [ask for ask in asks if chances[ask]] or asks
    scores = [_weigh(ask, chances[ask], odds) for ask in asks]
    best = max(scores)
    return [ask for ask, score in zip(asks, scores, strict=True) if score == best]


def _weigh(ask: Ask, hit: float, odds: Odds) -> float:
    secret = ask.rank not in odds.tally.holds[odds.view.seat]
    return hit + 0.1 * odds.held[ask.rank] - 0.5 * secret * (1 - hit)
