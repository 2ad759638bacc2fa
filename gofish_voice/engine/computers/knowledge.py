"""What the whole table knows for certain of each hand, for a player who asks to be reminded."""

from dataclasses import dataclass

from ..cards import Card, Rank, new_deck
from ..events import Booked
from ..view import Tabletop
from .memory import Memory


@dataclass(frozen=True, slots=True)
class Known:
    """All in order of rank. Single cards are known only under exact rules."""

    holds: tuple[tuple[Rank, int], ...]  # at least this many
    lacks: tuple[Rank, ...]
    holds_cards: tuple[Card, ...]
    lacks_cards: tuple[Card, ...]


def known_hands(table: Tabletop) -> tuple[Known, ...]:
    """By seat, from public events alone. Cards that are down in books go without saying."""
    memory = Memory()
    memory.catch_up(table.history)
    booked = {card for event in table.history if isinstance(event, Booked) for card in event.cards}
    in_play = {card.rank for card in set(new_deck(table.rules.ranks)) - booked}
    return tuple(
        Known(
            tuple(sorted(holds.items())),
            tuple(sorted(memory.lacks[seat] & in_play)),
            tuple(sorted(card for card, place in memory.places.items() if place == seat)),
            tuple(sorted(memory.lacks_cards[seat] - booked)),
        )
        for seat, holds in memory.holds.items()
    )
