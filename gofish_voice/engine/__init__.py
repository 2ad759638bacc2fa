"""The rules of Go Fish: pure, instant, and importing nothing else of ours."""

from .cards import RANKS, SUITS, Card, Rank, Suit, new_deck, parse_cards, shuffled_deck
from .computers import Advice, Computer, Reason, advise, possible_asks
from .errors import IllegalAskError, Refusal, SetupError
from .events import (
    Ask,
    Asked,
    Booked,
    Dealt,
    Drew,
    Event,
    Fished,
    Refilled,
    RoundBegan,
    RoundEnded,
    SatOut,
)
from .game import Game
from .match import Match
from .players import LEVELS, Player, format_players, parse_players
from .rules import MAX_SEATS, STANDARD, Rules
from .view import Tabletop, View

__all__ = [
    "LEVELS",
    "MAX_SEATS",
    "RANKS",
    "STANDARD",
    "SUITS",
    "Advice",
    "Ask",
    "Asked",
    "Booked",
    "Card",
    "Computer",
    "Dealt",
    "Drew",
    "Event",
    "Fished",
    "Game",
    "IllegalAskError",
    "Match",
    "Player",
    "Rank",
    "Reason",
    "Refilled",
    "Refusal",
    "RoundBegan",
    "RoundEnded",
    "Rules",
    "SatOut",
    "SetupError",
    "Suit",
    "Tabletop",
    "View",
    "advise",
    "format_players",
    "new_deck",
    "parse_cards",
    "parse_players",
    "possible_asks",
    "shuffled_deck",
]
