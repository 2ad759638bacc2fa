"""What master's network is told about an ask, each scaled to about 0 to 1.

Nothing here names a rank or a seat, so one set of weights serves every deck and table.
"""

from ..events import Ask
from .odds import Odds


def describe(ask: Ask, odds: Odds) -> dict[str, float]:
    """In the order of the network's weights."""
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
