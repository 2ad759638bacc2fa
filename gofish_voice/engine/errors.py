"""Refusals. An impossible set-up and an illegal move are different errors."""

from enum import Enum

from ..message import MessageError


class SetupError(MessageError, ValueError):
    """Rules, players or a deck that cannot make a game."""


class Refusal(Enum):
    """Why a move is illegal. The values are for programmers; players get other words."""

    ROUND_OVER = "the round is over"
    NO_SUCH_SEAT = "there is no such seat"
    OWN_SEAT = "a seat cannot ask itself"
    TARGET_HAS_NO_CARDS = "that seat has no cards, and another has"
    RANK_NOT_IN_DECK = "that rank is not in this deck"
    RANK_NOT_HELD = "the asker holds no card of that rank"
    SUIT_NEEDED = "these rules need a suit"
    SUIT_NOT_ALLOWED = "these rules ask for a rank, without a suit"
    AWAY = "that player has left"
    NOT_AWAY = "that player has not left"
    MATCH_OVER = "the match is over"
    NOT_ON_TURN = "that seat is not on turn"
    NO_SUCH_PLAYER = "nobody at the table has that name"
    NAME_TAKEN = "somebody at the table has that name"
    NOT_A_COMPUTER = "only a computer stands in"
    NOT_A_PERSON = "a computer joins only in a new seat"
    TOO_FEW_SEATS = "fewer than two seats would play on"
    TABLE_FULL = "there is no room for another seat"
    TEAM_FULL = "there is no room on that team"
    NO_POND = "these rules have no pond"
    POND_TOO_SMALL = "the pond has no cards to spare"
    DECK_TOO_SMALL = "the next round could not be dealt to so many"
    NOTHING_TO_TAKE_BACK = "that seat has made no ask in this round, or has just taken one back"
    PLAY_MOVED_ON = "a person has asked, left or joined since"


class IllegalMoveError(ValueError):
    """A move that the rules forbid. The game is unchanged."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.value)
        self.refusal = refusal


class IllegalAskError(IllegalMoveError):
    """The move was an ask."""
