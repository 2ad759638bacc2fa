"""Players, and the rounds that they play until someone has won.

Each shuffle and each computer move seeds its own generator from the match's seed and its place
in the match. So a replayed match carries on exactly as the original would have.
"""

import random
from collections.abc import Iterable, Sequence
from copy import copy

from .cards import Card, shuffled_deck
from .computers import Computer
from .errors import SetupError
from .events import Ask
from .game import Game
from .players import Player
from .rules import STANDARD, Rules


class Match:
    """One round or, under `match_to` or `tie_break`, as many as it takes.

    `deck` is the top of the first round's deck; the other cards are shuffled beneath it.
    """

    def __init__(
        self,
        players: Sequence[Player],
        rules: Rules = STANDARD,
        seed: int | None = None,
        deck: Sequence[Card] = (),
    ) -> None:
        self.players = tuple(players)
        self.rules = rules
        self.seed = random.getrandbits(63) if seed is None else seed
        self._rounds: list[Game] = []
        self._computers: dict[int, Computer] = {}
        self._deal(deck)

    @classmethod
    def replay(
        cls,
        players: Sequence[Player],
        rules: Rules,
        seed: int,
        rounds: Iterable[tuple[Sequence[Card], Iterable[Ask]]],
    ) -> "Match":
        """Rebuild a match from each round's deck and asks. Raises ValueError if they do not fit."""
        match = None
        for deck, asks in rounds:
            if match is None:
                match = cls(players, rules, seed, deck)
            else:
                match.next_round(deck)
            for ask in asks:
                match.game.play(ask)
        if match is None:
            raise SetupError("A match needs at least one round.")
        return match

    @property
    def game(self) -> Game:
        """The round in play, or the last one played."""
        return self._rounds[-1]

    @property
    def rounds(self) -> tuple[Game, ...]:
        return tuple(self._rounds)

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's books in all rounds, the one in play included."""
        return tuple(
            sum(len(game.books[seat]) for game in self._rounds) for seat in range(len(self.players))
        )

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats (several in a tie), or none while there is more to play."""
        if not self.game.is_over:
            return ()
        return find_winners(self.rules, tuple(map(len, self.game.books)), self.scores)

    @property
    def is_over(self) -> bool:
        return bool(self.winners)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Match) and self._record == other._record

    def __hash__(self) -> int:
        return hash((self.rules, self.seed))

    @property
    def _record(self) -> tuple[object, ...]:
        return (
            self.players,
            self.rules,
            self.seed,
            [(game.deck, game.asks) for game in self._rounds],
        )

    def copy(self) -> "Match":
        """An equal match that plays on by itself. Finished rounds never change, so are shared."""
        twin = copy(self)
        twin._rounds = [*self._rounds[:-1], self.game.copy()]
        twin._computers = {seat: Computer(each.level) for seat, each in self._computers.items()}
        return twin

    def rewound(self, asks: int) -> "Match":
        """The match as it stood just before the last `asks` asks, which may span rounds."""
        rounds = [(game.deck, list(game.asks)) for game in self._rounds]
        if not 0 <= asks <= sum(len(made) for _, made in rounds):
            raise ValueError(asks)
        for _ in range(asks):
            while not rounds[-1][1]:
                rounds.pop()
            rounds[-1][1].pop()
        return Match.replay(self.players, self.rules, self.seed, rounds)

    def next_round(self, deck: Sequence[Card] = ()) -> None:
        if not self.game.is_over or self.is_over:
            raise SetupError("Another round is dealt only between the rounds of an open match.")
        self._deal(deck)

    def computer_ask(self) -> Ask:
        """The ask that the computer on turn chooses. It is not played, and asking again agrees."""
        game, seat = self.game, self.game.turn
        if seat not in self._computers:
            raise ValueError("It is not a computer's turn.")
        rng = random.Random(f"{self.seed}:{len(self._rounds)}:{len(game.asks)}")
        return self._computers[seat].choose(game.view(seat), rng)

    def _deal(self, top: Sequence[Card]) -> None:
        played = len(self._rounds)
        deck = shuffled_deck(self.rules.ranks, random.Random(f"{self.seed}:deck:{played}"), top)
        self._rounds.append(Game(len(self.players), deck, self.rules, dealer=played - 1))
        self._computers = {
            seat: Computer(player.level) for seat, player in enumerate(self.players) if player.level
        }


def find_winners(rules: Rules, books: Sequence[int], totals: Sequence[int]) -> tuple[int, ...]:
    """Who has won after a round with these books and running totals; nobody if play goes on."""
    points = totals if rules.match_to else books
    best = max(points)
    leaders = tuple(seat for seat, score in enumerate(points) if score == best)
    if rules.match_to and best < rules.match_to:
        return ()
    if len(leaders) > 1 and (rules.match_to or rules.tie_break):
        return ()
    return leaders
