"""What anyone at the table may be told of it."""

from collections.abc import Iterable, Sequence

from ...engine import Booked, Exchange, Fished, Tabletop, known_hands
from ...message import Message
from .narrator import Narrator, phrase
from .words import Cards, Count


def tell_books(narrator: Narrator, table: Tabletop, owner: int | None) -> None:
    if owner is None and not any(table.books):
        narrator.say("report.none_yet")
        return
    for seat in _seats(table, owner):
        books = table.books[seat]
        ranks = phrase("report.ranks", cards=sorted(set(books))) if books else ""
        narrator.say_of(seat, "report.books_", books=narrator.books(len(books)), ranks=ranks)


def tell_standing(narrator: Narrator, table: Tabletop) -> None:
    counts = [len(books) for books in table.books]
    if not narrator.kids:
        narrator.say("report.books", scores=_scores(narrator, enumerate(counts)))
        return
    for seat in _seats(table, None):
        if seat in narrator.seating.humans and counts[seat] > 1:
            narrator.say_of(seat, "book.count_", numbers=tuple(range(1, counts[seat] + 1)))
        else:
            narrator.say_of(seat, "report.books_", books=narrator.books(counts[seat]), ranks="")


def tell_head_start(
    narrator: Narrator, key: str, head_starts: Sequence[int], points: Sequence[int]
) -> None:
    for seat, ahead in enumerate(head_starts):
        if ahead:
            narrator.say_of(
                seat, key, start=Count(ahead, "point"), total=Count(points[seat], "point")
            )


def tell_known(narrator: Narrator, table: Tabletop, seats: Sequence[int]) -> None:
    known = known_hands(table)
    for seat in seats:
        placed = sorted(card for card, place in known.places.items() if place == seat)
        unplaced = sorted(known.holds[seat].keys() - {card.rank for card in placed})
        holds = [Cards.of([card]) for card in placed]
        holds += [Cards(known.holds[seat][rank], rank) for rank in unplaced]
        key = f"known.{'holds' if holds else 'nothing'}{'_lacks' if known.lacks[seat] else ''}"
        narrator.say(key, name=narrator.name(seat), holds=holds, lacks=sorted(known.lacks[seat]))


def tell_match_points(narrator: Narrator, key: str, points: Sequence[int]) -> None:
    if narrator.rules.match_to:
        narrator.say(key, scores=_scores(narrator, enumerate(points)))


def tell_winners(narrator: Narrator, winners: Sequence[int], with_remark: bool) -> None:
    seating = narrator.seating
    people_won = any(seat in seating.humans for seat in winners)
    sound = "win" if people_won else None
    if len(winners) > 1:
        narrator.say("end.tie", names=[*map(narrator.called, winners)], sound=sound)
        return
    if people_won or not seating.humans:
        narrator.say_of(winners[0], "end.win_", sound=sound)
    else:
        narrator.say("end.lose", name=narrator.name(winners[0]))
    if losers := [seat for seat in seating.humans if people_won and seat not in winners]:
        names = [name for seat in losers for name in narrator.addressed(seat)]
        narrator.say("end.well_played", name=names)
    computers = [at for at, seat in enumerate(seating.seats) if seat.player and seat.player.level]
    if with_remark and winners[0] in computers:
        narrator.say("character.won", by=winners[0])
    elif with_remark and computers:
        narrator.say("character.lost", by=computers[0])


def tell_counts(narrator: Narrator, table: Tabletop, owner: int | None) -> None:
    seats = [seat for seat in _seats(table, owner) if seat == owner or seat not in table.away]
    sizes = [(seat, table.hand_sizes[seat]) for seat in seats]
    with_pond = owner is None and not table.rules.authors
    if owner is None:
        pond = phrase("report.score", name=phrase("words.pond"), count=table.pond_size)
        counts = (pond,) * with_pond + _scores(narrator, sizes)
        narrator.unless("normal", "teaching").say("report.counts", counts=counts)
        narrator = narrator.unless("brief")
    if with_pond:
        key = "report.pond" if table.pond_size else "report.pond_empty"
        narrator.say(key, cards=Count(table.pond_size, "card"))
    for seat, size in sizes:
        narrator.say_of(seat, "report.cards_", cards=Count(size, "card"))


def recall(narrator: Narrator, exchange: Exchange) -> None:
    asked, rest = exchange
    caught = any(isinstance(event, Fished) and event.caught for event in rest)
    narrator.say(
        "history.hit" if asked.given else "history.catch" if caught else "history.miss",
        asker=narrator.called(asked.seat),
        target=narrator.called(asked.ask.target),
        cards=asked.ask,
        given=Cards.given(asked.ask, asked.given),
    )
    for event in rest:
        if isinstance(event, Booked):
            narrator.say("history.booked", cards=event.rank)


def _scores(narrator: Narrator, counts: Iterable[tuple[int, int]]) -> tuple[Message, ...]:
    return tuple(phrase("report.score", name=narrator.called(seat), count=n) for seat, n in counts)


def _seats(table: Tabletop, only: int | None) -> Sequence[int]:
    everyone = [seat for seat, books in enumerate(table.books) if books or seat not in table.away]
    return everyone if only is None else [only]
