"""The networks' inputs for a whole batch: master's features, and the all-seeing critic's."""

from functools import reduce

import numpy as np
from batch import BOOK, NOBODY, RANKS, total

from gofish_voice.engine.computers import odds


def fit_shares(batch, games, unseen, hidden):
    """Odds' fit, as [game, place, rank]. The pond takes the place of the seat on turn."""
    rows, seat, room = np.arange(len(games)), batch.turn[games], batch.room[games]
    lapse = np.where(batch.careless[games], 1, odds.LAPSE).astype(np.float32)[:, :, None]
    room = lapse * room[:, :, 0] + (1 - lapse) * room[:, :, 1] + odds.LEAST_ROOM
    room *= ~batch.lacks[games]
    room[rows, seat] = 1
    sizes = hidden.copy()
    sizes[rows, seat] = batch.pond[games]
    by_rank = unseen
    for _ in range(odds.FITTING_ROUNDS):
        by_place = sizes / (np.einsum("gsr,gr->gs", room, by_rank) + odds.TINY)
        by_rank = unseen / (np.einsum("gsr,gs->gr", room, by_place) + odds.TINY)
    return room * by_place[:, :, None] * (by_rank / np.maximum(unseen, 1))[:, None]


def biggest_sets(holds):
    return reduce(np.maximum, holds.transpose(2, 0, 1))


def describe_asks(batch, games):
    """Every legal ask as (row in `games`, target, rank), and a row of features for each."""
    on_turn, holds = batch.turn[games], batch.holds[games]
    hand = batch.hand[games, on_turn]
    known_to_others = np.einsum("gsr->gr", holds) - batch.holds[games, on_turn]
    all_unseen = np.float32(BOOK) * (batch.owner[games] == NOBODY) - hand - known_to_others
    hidden = total(batch.hand[games] - holds)
    shares = fit_shares(batch, games, all_unseen, hidden)

    row, target, rank = np.nonzero(batch.legal(games))
    game, seat = games[row], on_turn[row]
    held, shown, known = hand[row, rank], holds[row, seat, rank], holds[row, target, rank]
    unseen, pond = all_unseen[row, rank], batch.pond[game]
    share, pond_share = shares[row, target, rank], shares[row, seat, rank]
    elsewhere = known_to_others[row, rank] - known
    features = {
        "holds_two": held == 2,
        "holds_three": held == 3,
        "shown": shown > 0,
        "secret_cards": (held - shown) / 2,
        "own_room": np.minimum(batch.room[game, seat, 0, rank], 4) / 4,
        "own_last_miss": batch.last_miss[game, seat] == rank,
        "hit": np.where(known > 0, 1, 1 - (1 - share) ** unseen),
        "sure_hit": known > 0,
        "known_at_target": known / 2,
        "hidden_at_target": share * unseen,
        "known_elsewhere": elsewhere / 2,
        "hidden_elsewhere": (1 - share - pond_share) * unseen,
        "in_pond": pond_share * unseen / 2,
        "catch": 4 * pond_share * unseen / (pond + 4),
        "completes_book": (elsewhere == 0) * share**unseen,
        "target_room": np.minimum(batch.room[game, target, 0, rank], 8) / 8,
        "target_fresh_room": np.minimum(batch.room[game, target, 1, rank], 4) / 4,
        "target_misses": np.minimum(batch.misses[game, target, rank], 4) / 4,
        "target_last_miss": batch.last_miss[game, target] == rank,
        "target_repeats": (batch.repeats[games] / (total(batch.misses[games]) + 1))[row, target],
        "target_wasted": np.minimum(batch.wasted[game, target], 3) / 3,
        "target_careless": batch.careless[game, target],
        "target_biggest_set": biggest_sets(holds)[row, target] / 3,
        "target_hidden": hidden[row, target] / 8,
        "target_plays_next": target == (seat + 1) % batch.seats,
        "pond": pond / 32,
        "pond_low": 1 / (pond + 1),
        "hand_ranks": np.count_nonzero(hand, axis=1)[row] / 8,
        "opponents": np.full(len(row), 1 - 1 / (batch.seats - 1)),
    }
    return (row, target, rank), np.array(list(features.values()), np.float32).T


def describe_ranks(batch, games, recall, greed):
    """The true state of each rank as [game, rank, input], with seat 0 about to ask."""
    hands, holds = batch.hand[games], batch.holds[games]
    mine, shown, pond = hands[:, 0], holds[:, 0], batch.pond[games, None]
    theirs = np.einsum("gsr->gr", hands) - mine
    known = np.einsum("gsr->gr", holds) - shown
    in_pond = BOOK - mine - theirs
    columns = [
        *(mine == count for count in (1, 2, 3)),
        *(theirs == count for count in (1, 2, 3)),
        shown > 0,
        (mine - shown) / 2,
        known > 0,
        known / 2,
        hands[:, 1] / 2,
        reduce(np.maximum, hands.transpose(1, 0, 2)[1:]) == theirs,
        in_pond == 0,
        in_pond == 1,
        np.minimum(batch.room[games, 0, 0], 4) / 4,
        np.minimum(batch.room[games, 1, 1], 4) / 4,
        batch.last_miss[games, 1, None] == np.arange(RANKS),
        biggest_sets(hands)[:, 1, None] > hands[:, 1],
        pond / 32,
        1 / (pond + 1),
        total(np.minimum(mine, 1))[:, None] / 8,
        total(np.minimum(hands[:, 1], 1))[:, None] / 8,
        recall[games, None],
        greed[games, None],
        1 - 1 / (batch.seats - 1),
    ]
    inputs = np.empty((len(columns), *mine.shape), np.float32)
    for plane, column in zip(inputs, columns, strict=True):
        plane[...] = column
    return inputs.transpose(1, 2, 0)
