"""Master's choice: what an ask may win, against what it gives away.

Networks fitted to the standard game rate the asks. Pairs and exact asks change what a hit is worth
too much for them, so there plain formulas do.
"""

import json
from collections.abc import Sequence
from functools import cache
from operator import mul
from pathlib import Path

from ..events import Ask
from ..view import View
from .odds import Odds
from .tally import Tally

WEIGHTS = Path(__file__).with_name("weights.json")  # written by benchmarks/master_tuning/tune.py
BIG_SET_BONUS = 0.3
IN_REACH_BONUS = 3.0
SECRET_PENALTY = 1.0

# A row for each hidden unit: its output weight, its bias, and a weight for each feature.
Network = list[list[float]]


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
    network = _networks()["two_seats" if len(odds.others) == 1 else "more_seats"]
    described = [tuple(describe(ask, odds).values()) for ask in asks]
    scores = {features: network_score(network, features) for features in set(described)}
    return [scores[features] for features in described]


def describe(ask: Ask, odds: Odds) -> dict[str, float]:
    """What the network is told of an ask, in the order of its weights, and scaled to about 0 to 1.

    Nothing here names a rank or a seat, so one set of weights serves every deck and table.
    """
    view, tally, target, rank = odds.view, odds.tally, ask.target, ask.rank
    held, shown = odds.held[rank], tally.holds[view.seat].get(rank, 0)
    unseen, known = odds.unseen.get(rank, 0), tally.holds[target].get(rank, 0)
    elsewhere = view.rules.book_size - held - unseen - known
    share, pond_share = odds.shares[target].get(rank, 0.0), odds.pond_share.get(rank, 0.0)
    habits = tally.habits[target]
    return {
        # The asker's cards of the rank, and what the table knows of them.
        "holds_two": held == 2,
        "holds_three": held == 3,
        "shown": shown > 0,
        "secret_cards": (held - shown) / 2,
        "own_room": min(tally.room[view.seat][rank], 4) / 4,
        "own_last_miss": tally.habits[view.seat].last_miss == rank,
        # Where the rank's other cards are.
        "hit": odds.hit(ask),
        "sure_hit": known > 0,
        "known_at_target": known / 2,
        "hidden_at_target": share * unseen,
        "known_elsewhere": elsewhere / 2,
        "hidden_elsewhere": (1 - share - pond_share) * unseen,
        "in_pond": pond_share * unseen / 2,
        "catch": 4 * pond_share * unseen / (view.pond_size + 4),
        "completes_book": 0.0 if elsewhere else share**unseen,
        # What the target has given away.
        "target_room": min(tally.room[target][rank], 8) / 8,
        "target_fresh_room": min(tally.fresh_room[target][rank], 4) / 4,
        "target_misses": min(habits.misses[rank], 4) / 4,
        "target_last_miss": habits.last_miss == rank,
        "target_repeats": habits.repeats / (sum(habits.misses.values()) + 1),
        "target_wasted": min(habits.wasted, 3) / 3,
        "target_careless": habits.careless,
        "target_biggest_set": max(tally.holds[target].values(), default=0) / 3,
        "target_hidden": odds.hidden[target] / 8,
        "target_plays_next": target == odds.next_seat,
        # The round as a whole.
        "pond": view.pond_size / 32,
        "pond_low": 1 / (view.pond_size + 1),
        "hand_ranks": len(odds.held) / 8,
        "opponents": 1 - 1 / len(odds.others),
    }


def network_score(network: Network, features: Sequence[float]) -> float:
    """It has one hidden layer, small enough for plain Python."""
    score = 0.0
    for output, bias, *weights in network:
        if (level := sum(map(mul, weights, features), bias)) > 0:
            score += output * level
    return score


@cache
def _networks() -> dict[str, Network]:
    return dict(json.loads(WEIGHTS.read_bytes()))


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
