"""Players, and the rounds that they play until someone has won.

Each shuffle and each computer move seeds its own generator from the match's seed and its place
in the match. So a replayed match carries on exactly as the original would have.
"""

import random
from collections.abc import Iterable, Sequence
from copy import copy

from .cards import Card, shuffled_deck
from .computers.computer import Computer
from .errors import IllegalMoveError, Refusal, SetupError
from .events import Ask, Asked, Event, Joined, Left, TookBack
from .game import Game
from .moves import Move, Skip, TakeBack
from .players import Player
from .rules import STANDARD, Rules
from .seating import Seat, find, reseat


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
        first_seat: int = 0,
    ) -> None:
        self.first_players = tuple(players)
        self.seats = tuple(Seat(player, player) for player in players)
        self.rules = rules
        self.seed = random.getrandbits(63) if seed is None else seed
        self.rounds: tuple[Game, ...] = ()
        self._deal(deck, first_seat - 1, frozenset())

    @classmethod
    def replay(
        cls,
        players: Sequence[Player],
        rules: Rules,
        seed: int,
        rounds: Sequence[tuple[Sequence[Card], Iterable[Move]]],
        first_seat: int = 0,
    ) -> "Match":
        """Rebuild a match from its first players and each round's deck and moves.

        Raises ValueError if they do not fit.
        """
        if not rounds:
            raise SetupError("engine.match.no_rounds")
        match = cls(players, rules, seed, rounds[0][0], first_seat)
        for number, (deck, moves) in enumerate(rounds):
            if number:
                match.next_round(deck)
            for move in moves:
                match.play(move)
        return match

    @property
    def players(self) -> tuple[Player, ...]:
        """Who plays each seat now or, where it stands empty, whose it is."""
        return tuple(seat.player or seat.owner for seat in self.seats)

    @property
    def first_seat(self) -> int:
        """The seat that started the first round."""
        return self.rounds[0].first_seat

    @property
    def head_starts(self) -> tuple[int, ...]:
        newcomers = len(self.seats) - len(self.first_players)
        return self.rules.head_starts(self.first_players) + (0,) * newcomers

    @property
    def game(self) -> Game:
        """The round in play, or the last one played."""
        return self.rounds[-1]

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's books in all rounds, the one in play included, and its head start."""
        return tuple(
            points + sum(len(game.books[seat]) for game in self.rounds if seat < game.seats)
            for seat, points in enumerate(self.head_starts)
        )

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats (several in a tie), or none while there is more to play."""
        if not self.game.is_over:
            return ()
        points = [len(books) + self.head_starts[at] for at, books in enumerate(self.game.books)]
        return find_winners(self.rules, points, self.scores)

    @property
    def is_over(self) -> bool:
        return bool(self.winners)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Match) and self._record() == other._record()

    def __hash__(self) -> int:
        return hash((self.first_players, self.rules, self.seed))

    def copy(self) -> "Match":
        """An equal match that plays on by itself. Earlier rounds never change, so are shared."""
        twin = copy(self)
        twin.rounds = (*self.rounds[:-1], self.game.copy())
        return twin

    def rewound(self, asks: int) -> "Match":
        """The match as it stood just before the last `asks` asks that stand, in any rounds."""
        rounds = [(game.deck, game.moves) for game in self.rounds]
        places = [(at, ask) for at, game in enumerate(self.rounds) for ask in game.tabletop.asked()]
        if not 0 <= asks <= len(places):
            raise ValueError(asks)
        if asks:
            at, asked = places[-asks]
            rounds[at:] = [(self.rounds[at].deck, self.rounds[at].before(asked).moves)]
        return Match.replay(self.first_players, self.rules, self.seed, rounds, self.first_seat)

    def refusal(self, move: Move) -> Refusal | None:
        """Why this move may not be made now, or None if it may."""
        game = self.game
        match move:
            case Ask():
                return game.refusal(move)
            case TakeBack():
                return self._refuse_take_back(move.seat)
            case _ if self.is_over:
                return Refusal.MATCH_OVER
            case Skip():
                return None if move.seat == game.turn else Refusal.NOT_ON_TURN
        try:
            return self._refuse_cards(reseat(self.seats, move)[1])
        except IllegalMoveError as error:
            return error.refusal

    def play(self, move: Move) -> list[Event]:
        """Make any move, and return what follows. Raises IllegalMoveError, changing nothing."""
        if isinstance(move, Ask):
            return self.game.play(move)
        if refusal := self.refusal(move):
            raise IllegalMoveError(refusal)
        if isinstance(move, Skip | TakeBack):
            return self.game.enact(move)
        self.seats, event = reseat(self.seats, move)
        return self.game.enact(move, event)

    def seat_of(self, name: str) -> int | None:
        """The seat that someone plays, or has left."""
        found = find(self.seats, name)
        return found[0] if found else None

    def next_round(self, deck: Sequence[Card] = ()) -> None:
        if not self.game.is_over or self.is_over:
            raise SetupError("engine.match.not_between_rounds")
        self._deal(deck, self.game.first_seat, self.game.away)

    def computer_ask(self) -> Ask:
        """The ask that the computer on turn chooses. It is not played, and never varies."""
        game, seat = self.game, self.game.turn
        if seat is None or not (level := self.players[seat].level):
            raise ValueError("It is not a computer's turn.")
        rng = random.Random(f"{self.seed}:{len(self.rounds)}:{len(game.moves)}")
        return Computer(level).choose(game.view(seat), rng)

    def _record(self) -> tuple[object, ...]:
        rounds = [(game.deck, game.moves) for game in self.rounds]
        return self.first_players, self.rules, self.seed, rounds, self.first_seat

    def _refuse_take_back(self, seat: int) -> Refusal | None:
        moved_on = False
        for event in reversed(self.game.events):
            if event == TookBack(seat):
                break
            if isinstance(event, Asked) and event.seat == seat:
                return Refusal.PLAY_MOVED_ON if moved_on else None
            by_person = isinstance(event, Asked) and not self.players[event.seat].is_computer
            moved_on |= by_person or isinstance(event, TookBack | Left | Joined)
        return Refusal.NOTHING_TO_TAKE_BACK

    def _refuse_cards(self, event: Left | Joined) -> Refusal | None:
        game, rules = self.game, self.rules
        if isinstance(event, Left):
            stranded = rules.authors and not event.player and game.hand_sizes[event.seat]
            return Refusal.NO_POND if stranded else None
        if not game.needs_hand(event.seat):
            return None
        if not (game.is_over or rules.spare(game.pond_size)):
            return Refusal.NO_POND if rules.authors else Refusal.POND_TOO_SMALL
        playing = game.seats - len(game.away) + 1
        fits = playing * rules.hand_for(playing) <= rules.spare(rules.deck_size)
        return Refusal.DECK_TOO_SMALL if (rules.match_to or rules.tie_break) and not fits else None

    def _deal(self, top: Sequence[Card], dealer: int, away: frozenset[int]) -> None:
        seed = f"{self.seed}:deck:{len(self.rounds)}"
        deck = shuffled_deck(self.rules.ranks, random.Random(seed), top)
        self.rounds += (Game(len(self.seats), deck, self.rules, dealer, away=away, seed=seed),)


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
