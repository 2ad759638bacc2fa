"""Where the cards lay part of the way through a move, worked out from the round's events."""

from dataclasses import replace

from ..engine import Asked, Booked, Card, Dealt, Drew, Event, Game, HandReturned, Rank, Tabletop


def cards_before(game: Game, event: Event) -> tuple[Tabletop, list[list[Card]]]:
    """The tabletop and every hand, just before one of `game.events`."""
    hands: list[list[Card]] = [[] for _ in range(game.seats)]
    books: list[tuple[Rank, ...]] = [()] * game.seats
    for earlier in game.events:
        if earlier is event:
            break
        hand = hands[earlier.seat]
        match earlier:
            case Dealt(_, cards):
                hand += cards
            case Drew(_, card):
                hand.append(card)
            case Asked(_, ask):
                theirs = hands[ask.target]
                given = [c for c in theirs if c.rank == ask.rank and ask.suit in (None, c.suit)]
                hand += given
                theirs[:] = [card for card in theirs if card not in given]
            case Booked(seat, cards):
                hand[:] = [card for card in hand if card not in cards]
                books[seat] += (earlier.rank,)
            case HandReturned():
                hand.clear()
    sizes, rules = tuple(map(len, hands)), game.rules
    pond = rules.deck_size - sum(sizes) - rules.book_size * sum(map(len, books))
    table = replace(
        game.tabletop, turn=event.seat, hand_sizes=sizes, books=tuple(books), pond_size=pond
    )
    return table, [sorted(hand) for hand in hands]
