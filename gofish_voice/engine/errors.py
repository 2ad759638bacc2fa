"""Refusals. An impossible set-up and an illegal move are different errors."""

from enum import Enum


class SetupError(ValueError):
    """Rules, players or a deck that cannot make a game. The text gives the cause and the fix."""


class Refusal(Enum):
    """Why an ask is illegal."""

    ROUND_OVER = "the round is over"
    NO_SUCH_SEAT = "there is no such seat"
    OWN_SEAT = "a seat cannot ask itself"
    TARGET_HAS_NO_CARDS = "that seat has no cards, and another has"
    RANK_NOT_IN_DECK = "that rank is not in this deck"
    RANK_NOT_HELD = "the asker holds no card of that rank"
    SUIT_NEEDED = "these rules need a suit"
    SUIT_NOT_ALLOWED = "these rules ask for a rank, without a suit"


class IllegalAskError(ValueError):
    """An ask that the rules forbid. The game is unchanged."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.value)
        self.refusal = refusal
