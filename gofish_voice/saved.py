"""Games and results, as the conversation makes them and storage keeps them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from .engine import Asked, Joined, Left, Match, Player, Rank, Rules, TakeBack
from .language import Deck, Language, deck_for
from .plan import Hands, Plan


@dataclass(frozen=True, slots=True)
class SavedGame:
    """A match and how it is being played: what a save holds.

    `key` tells games apart: a file's name for one that was loaded, and a number for a new deal.
    """

    match: Match
    kids: bool = False
    hands: Hands = "private"
    key: str | int | None = None
    cards: Deck | None = None
    own_settings: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by player
    hidden_hands: tuple[str, ...] = ()  # Whose cards are kept off the screen.
    next_plan: Plan | None = None  # Once the match is over: the game that "Play again?" offers.

    @property
    def has_begun(self) -> bool:
        """A deal in which nobody has moved is not worth keeping."""
        first = self.match.rounds[0]
        return bool(first.moves) or first.is_over

    @property
    def plan(self) -> Plan:
        """Another game like this one, for those who are playing it now."""
        players = tuple(seat.player for seat in self.match.seats if seat.player)
        first = self.match.seats[self.match.first_seat].owner.members[0]
        return Plan(players, self.match.rules, self.kids, self.hands, self.cards, first)

    @property
    def result(self) -> "Result":
        match = self.match
        absent = tuple(name for seat in match.seats for name in seat.absent)
        owners = tuple(seat.owner for seat in match.seats)
        moves = [move for game in match.rounds for move in game.moves]
        take_backs = tuple(moves.count(TakeBack(seat)) for seat in range(len(owners)))
        return Result(
            owners,
            match.scores,
            match.winners,
            absent,
            take_backs,
            cards=self.cards,
            animals=match.rules.animals,
            asked=tuple((*each, times) for each, times in Counter(self._asks()).items()),
        )

    def _asks(self) -> Iterator[tuple[str, Rank]]:
        """A team's members ask in rotation, and a stand-in's asks are not counted."""
        players: dict[int, Player | None] = dict(enumerate(self.match.first_players))
        for game in self.match.rounds:
            asks: Counter[int] = Counter()
            for event in game.tabletop.history:
                if isinstance(event, Left | Joined):
                    players[event.seat] = event.player
                elif isinstance(event, Asked):
                    if (player := players[event.seat]) and not player.is_computer:
                        yield player.members[asks[event.seat] % len(player.members)], event.ask.rank
                    asks[event.seat] += 1


@dataclass(frozen=True, slots=True)
class Result:
    """A finished match: whose each seat was, its points, and the seats that won."""

    players: tuple[Player, ...]
    books: tuple[int, ...]
    winners: tuple[int, ...]
    absent: tuple[str, ...] = ()  # those who had left by the end
    take_backs: tuple[int, ...] = ()  # by seat; empty in results from before they were counted
    finished: datetime | None = field(default=None, compare=False)  # filled in by storage
    cards: Deck | None = None  # those that were dealt; None for the deck that `animals` picks
    animals: bool = False
    asked: tuple[tuple[str, Rank, int], ...] = ()  # who, for what, how often

    def deck(self, language: Language) -> Deck:
        return deck_for(language, Rules(animals=self.animals), self.cards)


@dataclass(frozen=True, slots=True)
class Record:
    games: int
    wins: int
    books: int
    wins_with_take_backs: int = 0


def record_of(name: str, results: Iterable[Result], against: str | None = None) -> Record:
    """Over the games that someone stayed to finish, or only those `against` a level."""
    name = name.casefold()
    played = [
        (seat in result.winners, result.books[seat], any(result.take_backs[seat : seat + 1]))
        for result in results
        if name not in map(str.casefold, result.absent)
        for seat, player in enumerate(result.players)
        if name in map(str.casefold, player.members)
        if against in (None, *(each.level for each in result.players if each is not player))
    ]
    wins = [took_back for won, _, took_back in played if won]
    return Record(len(played), len(wins), sum(books for _, books, _ in played), sum(wins))


def word_totals(
    results: Iterable[Result], language: Language
) -> dict[tuple[str, str], Counter[str]]:
    """How often each word was asked for, by person and by the deck's title."""
    totals: dict[tuple[str, str], Counter[str]] = {}
    for result in results:
        for name, rank, times in result.asked:
            deck = result.deck(language)
            totals.setdefault((name, deck.title), Counter())[deck.card(rank).word] += times
    return totals
