"""What anyone at the table may be told of it."""

from collections.abc import Sequence

from ...engine import Booked, Exchange, Fished, Tabletop, known_hands
from .narrator import Narrator
from .phrases import Words


def tell_books(narrator: Narrator, table: Tabletop, owner: int | None) -> None:
    if owner is None and not any(table.books):
        narrator.say("report.none_yet", book=narrator.cards.book)
        return
    for seat in _seats(table, owner):
        books = table.books[seat]
        ranks = narrator.phrase("report.ranks", cards=narrator.cards.plurals(sorted(set(books))))
        count = narrator.cards.books(len(books))
        narrator.say_of(seat, "report.books_", books=count, ranks=ranks if books else "")


def tell_standing(narrator: Narrator, table: Tabletop) -> None:
    counts = [len(books) for books in table.books]
    if not narrator.kids:
        narrator.say("report.books", books=narrator.cards.books(), scores=_scores(narrator, counts))
        return
    for seat in _seats(table, None):
        if seat in narrator.seating.humans and counts[seat] > 1:
            numbers = narrator.joined(map(narrator.spell, range(1, counts[seat] + 1)))
            narrator.say_of(seat, "book.count_", books=narrator.cards.books(), numbers=numbers)
        else:
            books = narrator.cards.books(counts[seat])
            narrator.say_of(seat, "report.books_", books=books, ranks="")


def tell_head_start(
    narrator: Narrator, key: str, head_starts: Sequence[int], points: Sequence[int]
) -> None:
    for seat, ahead in enumerate(head_starts):
        if ahead:
            start, total = narrator.counted(ahead, "point"), narrator.counted(points[seat], "point")
            narrator.say_of(seat, key, start=start, total=total)


def tell_known(narrator: Narrator, table: Tabletop, seats: Sequence[int]) -> None:
    cards, listed, known = narrator.cards, narrator.listed, known_hands(table)
    for seat in seats:
        placed = sorted(card for card, place in known.places.items() if place == seat)
        unplaced = sorted(known.holds[seat].keys() - {card.rank for card in placed})
        holds = [cards.group([card]) for card in placed]
        holds += [cards.some(known.holds[seat][rank], rank) for rank in unplaced]
        key = f"known.{'holds' if holds else 'nothing'}{'_lacks' if known.lacks[seat] else ''}"
        lacks = cards.plurals(sorted(known.lacks[seat]), "or")
        narrator.say(key, name=narrator.name(seat), holds=listed(holds), lacks=lacks)


def tell_match_points(narrator: Narrator, key: str, points: Sequence[int]) -> None:
    if goal := narrator.rules.match_to:
        narrator.say(key, scores=_scores(narrator, points), goal=narrator.spell(goal))


def tell_winners(narrator: Narrator, winners: Sequence[int], with_remark: bool) -> None:
    seating = narrator.seating
    people_won = any(seat in seating.humans for seat in winners)
    sound = "win" if people_won else None
    if len(winners) > 1:
        names = narrator.listed(map(narrator.called, winners))
        narrator.say("end.tie", names=names, sound=sound)
        return
    if people_won or not seating.humans:
        narrator.say_of(winners[0], "end.win_", sound=sound)
    else:
        narrator.say("end.lose", name=narrator.name(winners[0]))
    if losers := [seat for seat in seating.humans if people_won and seat not in winners]:
        names = narrator.group([name for seat in losers for name in seating.players[seat].members])
        narrator.say("end.well_played", name=names)
    computers = [at for at, seat in enumerate(seating.seats) if seat.player and seat.player.level]
    if with_remark and winners[0] in computers:
        narrator.say("character.won", by=winners[0])
    elif with_remark and computers:
        narrator.say("character.lost", by=computers[0])


def tell_counts(narrator: Narrator, table: Tabletop, owner: int | None) -> None:
    counted, sizes = narrator.counted, table.hand_sizes
    seats = [seat for seat in _seats(table, owner) if seat == owner or seat not in table.away]
    with_pond = owner is None and not table.rules.authors
    if owner is None:
        named = [(narrator.called(seat), sizes[seat]) for seat in seats]
        pond = [(narrator.phrase("words.pond"), table.pond_size)] if with_pond else []
        counts = _tally(narrator, [*pond, *named])
        narrator.unless("normal", "teaching").say("report.counts", counts=counts)
        narrator = narrator.unless("brief")
    if with_pond:
        key = "report.pond" if table.pond_size else "report.pond_empty"
        narrator.say(key, cards=counted(table.pond_size, "card"))
    for seat in seats:
        narrator.say_of(seat, "report.cards_", cards=counted(sizes[seat], "card"))


def recall(narrator: Narrator, exchange: Exchange) -> None:
    asked, rest = exchange
    caught = any(isinstance(event, Fished) and event.caught for event in rest)
    narrator.say(
        "history.hit" if asked.given else "history.catch" if caught else "history.miss",
        asker=narrator.called(asked.seat),
        target=narrator.called(asked.ask.target),
        cards=narrator.cards.wanted(asked.ask),
        count=narrator.spell(asked.given, narrator.cards.plural(asked.ask.rank)),
    )
    for event in rest:
        if isinstance(event, Booked):
            cards = narrator.cards.plural(event.rank)
            narrator.say("history.booked", book=narrator.cards.book, cards=cards)


def _scores(narrator: Narrator, counts: Sequence[int]) -> Words:
    return _tally(narrator, [(narrator.called(seat), count) for seat, count in enumerate(counts)])


def _tally(narrator: Narrator, counts: Sequence[tuple[Words, int]]) -> Words:
    return narrator.joined(
        narrator.phrase("report.score", name=name, count=narrator.amount(count))
        for name, count in counts
    )


def _seats(table: Tabletop, only: int | None) -> Sequence[int]:
    everyone = [seat for seat, books in enumerate(table.books) if books or seat not in table.away]
    return everyone if only is None else [only]
