"""Thousands of standard games at once, as NumPy arrays, with master's tally of each.

The engine is too slow to learn from, so this restates its standard game and its Tally. A test
replays these games in the engine to keep the two alike. Throughout, `games` is an array of game
numbers, and `seat`, `target` and `rank` are arrays that line up with it. Ranks count from 0.
"""

import numpy as np

from gofish_voice.engine import STANDARD

RANKS, BOOK, DECK = STANDARD.ranks, STANDARD.book_size, STANDARD.deck_size
NOBODY = -1
MISS, HIT, CATCH = range(3)


class Batch:
    def __init__(self, size, seats, rng):
        self.seats = seats
        self.deck = rng.permuted(np.tile(np.arange(DECK) // BOOK, (size, 1)), axis=1)
        self.first = rng.integers(seats, size=size)
        self.turn = self.first.copy()
        self.owner = np.full((size, RANKS), NOBODY)
        self.hand = np.zeros((size, seats, RANKS), np.float32)
        self.holds = np.zeros_like(self.hand)
        self.misses = np.zeros_like(self.hand)
        self.lacks = np.zeros(self.hand.shape, bool)
        self.last_miss = np.full((size, seats), NOBODY)
        self.repeats = np.zeros((size, seats), np.float32)
        self.wasted = np.zeros_like(self.repeats)
        self.careless = np.zeros((size, seats), bool)

        games, dealt = np.arange(size), STANDARD.cards_dealt(seats)
        self.pond = np.full(size, DECK - dealt)
        # The third axis is Tally's room, then its fresh room.
        self.room = np.full((size, seats, 2, RANKS), dealt // seats, np.float32)
        for card in range(dealt):
            self.hand[games, (self.first + card) % seats, self.deck[:, card]] += 1
        for game, seat, rank in np.argwhere(self.hand == BOOK)[:, :, None]:
            self._lay_books(game, seat, rank)

    def legal(self, games):
        """For the seat on turn, whether it may ask [game, target, rank]."""
        hands, rows, seat = self.hand[games], np.arange(len(games)), self.turn[games]
        others = np.arange(self.seats) != seat[:, None]
        targets = others & (total(hands) > 0)
        targets |= others & ~targets.any(1, keepdims=True)
        return targets[:, :, None] & (hands[rows, seat] > 0)[:, None]

    def outcomes(self, games, target, rank):
        """How each ask would turn out."""
        pond = self.pond[games]
        catches = (pond > 0) & (self.deck[games, (DECK - pond) % DECK] == rank)
        return np.where(self.hand[games, target, rank] > 0, HIT, np.where(catches, CATCH, MISS))

    def play(self, games, target, rank):
        seat, given = self.turn[games], self.hand[games, target, rank]
        self.wasted[games, seat] += self.lacks[games, target, rank]
        self._show(games, seat, rank, 1)
        self._show(games, target, rank, given)
        for counts in self.hand, self.holds:
            counts[games, target, rank] = 0
            counts[games, seat, rank] += given
        self.lacks[games, target, rank] = True
        self.room[games, target, :, rank] = 0
        self._lay_books(games, seat, rank)
        missed = given == 0
        self._note_miss(games[missed], seat[missed], rank[missed])
        self.turn[games[missed]] = (seat[missed] + 1) % self.seats
        fishing = missed & (self.pond[games] > 0)
        self._fish(games[fishing], seat[fishing], rank[fishing])
        self._begin_go(games)

    def _note_miss(self, games, seat, rank):
        self.misses[games, seat, rank] += 1
        self.repeats[games, seat] += self.last_miss[games, seat] == rank
        self.last_miss[games, seat] = rank
        own = self.holds[games, seat]
        elsewhere = np.einsum("gsr->gr", self.holds[games]) > own
        self.room[games, seat, 1] *= ~elsewhere
        self.careless[games, seat] |= total(own * elsewhere) > 0

    def _fish(self, games, seat, rank):
        drawn = self._draw(games, seat)
        caught = drawn == rank
        self.holds[games, seat, rank] += caught
        self.turn[games[caught]] = seat[caught]
        self.room[games[~caught], seat[~caught]] += 1
        self.room[games[~caught], seat[~caught], :, rank[~caught]] -= 1
        self._lay_books(games, seat, drawn)

    def _draw(self, games, seat):
        drawn = self.deck[games, DECK - self.pond[games]]
        self.pond[games] -= 1
        self.hand[games, seat, drawn] += 1
        self.lacks[games, seat] = False
        return drawn

    def _begin_go(self, games):
        games = games[total(self.hand[games, self.turn[games]]) == 0]
        over = (self.owner[games] != NOBODY).all(1)
        self.turn[games[over]] = NOBODY
        refilling = games[self.pond[games] > 0]
        out = games[~over & (self.pond[games] == 0)]
        self._draw(refilling, self.turn[refilling])
        self.room[refilling, self.turn[refilling]] += 1
        if len(out):
            self.turn[out] = (self.turn[out] + 1) % self.seats
            self._begin_go(out)

    def _lay_books(self, games, seat, rank):
        full = self.hand[games, seat, rank] == BOOK
        games, seat, rank = games[full], seat[full], rank[full]
        self._show(games, seat, rank, BOOK)
        self.hand[games, seat, rank] = self.holds[games, seat, rank] = 0
        self.owner[games, rank] = seat

    def _show(self, games, seat, rank, count):
        news = count - self.holds[games, seat, rank]
        while (more := news > 0).any():
            games, seat, rank, news = games[more], seat[more], rank[more], news[more] - 1
            room = self.room[games, seat]
            candidates = np.maximum(self.room[games, seat, :, rank], 1)[:, :, None]
            self.room[games, seat] = room - np.minimum(room / candidates, 1)
            self.holds[games, seat, rank] += 1


def total(counts):
    """Sum over ranks. On so short an axis, einsum is several times faster than sum."""
    return np.einsum("...r->...", counts)


def pick(scores):
    """The (target, rank) with each game's highest score."""
    return np.divmod(scores.reshape(len(scores), -1).argmax(1), RANKS)


def simple_asks(batch, games, remembers, greedy, rng):
    """Easy, medium, hard or expert, by whether each game's seat remembers and is greedy."""
    held = batch.hand[games, batch.turn[games]] * greedy[:, None]
    recalled = np.where(batch.holds[games] > 0, np.float32(16), held[:, None])
    recalled -= np.float32(8) * batch.lacks[games]
    scores = np.where(remembers[:, None, None], recalled, held[:, None])
    scores += rng.random(scores.shape, np.float32) + 16
    return pick(scores * batch.legal(games))
