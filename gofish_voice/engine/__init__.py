"""The rules of Go Fish: pure, instant, and importing only `message` from the other layers."""

from .cards import RANKS, SUITS, Card, Rank, Suit, new_deck, parse_cards, shuffled_deck
from .computers.advice import Advice, Reason, advise, possible_asks, sure_asks
from .computers.computer import Computer
from .computers.memory import known_hands
from .errors import IllegalAskError, IllegalMoveError, Refusal, SetupError
from .events import (
    Ask,
    Asked,
    Booked,
    Dealt,
    DealtIn,
    Drew,
    Event,
    Fished,
    HandReturned,
    Joined,
    Left,
    Refilled,
    RoundBegan,
    RoundEnded,
    SatOut,
    Skipped,
    TookBack,
)
from .game import Game
from .match import Match
from .moves import Join, Leave, Move, Return, Skip, TakeBack
from .players import LEVELS, Player, format_players, parse_players
from .reviews import Review, review
from .rules import MAX_SEATS, MIN_SEATS, STANDARD, Rules
from .seating import Seat
from .view import Exchange, Tabletop, View
