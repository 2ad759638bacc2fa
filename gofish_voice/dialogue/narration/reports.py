"""What anyone at the table may be told of it. `to` is a seat that asked on its own device."""

from collections.abc import Sequence

from ...engine import Asked, Booked, Event, Fished, Tabletop
from .narrator import Narrator

# An ask, and what came of it.
Exchange = tuple[Asked, list[Event]]


def tell_books(narrator: Narrator, table: Tabletop, owner: int | None, to: int | None) -> None:
    if owner is None and not any(table.books):
        narrator.say("report.none_yet", to, book=narrator.cards.book)
        return
    for seat in _seats(table, owner):
        books = table.books[seat]
        ranks = narrator.phrase("report.ranks", cards=narrator.cards.plurals(sorted(set(books))))
        count = narrator.cards.books(len(books))
        narrator.say_of(seat, "report.books_", to, books=count, ranks=ranks if books else "")


def tell_standing(narrator: Narrator, table: Tabletop) -> None:
    counts = [len(books) for books in table.books]
    if not narrator.style.kids:
        narrator.say("report.books", books=narrator.cards.books(), scores=_scores(narrator, counts))
        return
    for seat, count in enumerate(counts):
        narrator.say_of(seat, "report.books_", books=narrator.cards.books(count), ranks="")


def tell_match_points(
    narrator: Narrator, key: str, points: Sequence[int], to: int | None = None
) -> None:
    if goal := narrator.rules.match_to:
        narrator.say(key, to, scores=_scores(narrator, points), goal=narrator.language.spell(goal))


def tell_winners(narrator: Narrator, winners: Sequence[int], with_remark: bool) -> None:
    seating = narrator.seating
    people_won = any(seat in seating.humans for seat in winners)
    sound = "win" if people_won else None
    if len(winners) > 1:
        names = narrator.language.listed(map(narrator.called, winners))
        narrator.say("end.tie", names=names, sound=sound)
        return
    if people_won or not seating.humans:
        narrator.say_of(winners[0], "end.win_", sound=sound)
    else:
        narrator.say("end.lose", name=narrator.name(winners[0]))
    computers = [seat for seat, player in enumerate(seating.players) if player.is_computer]
    if computers and with_remark:
        key, by = ("character.lost", computers[0]) if people_won else ("character.won", winners[0])
        narrator.say(key, by=by)


def tell_counts(narrator: Narrator, table: Tabletop, owner: int | None, to: int | None) -> None:
    counted = narrator.language.counted
    if owner is None and not table.rules.authors:
        key = "report.pond" if table.pond_size else "report.pond_empty"
        narrator.say(key, to, cards=counted(table.pond_size, "card"))
    for seat in _seats(table, owner):
        narrator.say_of(seat, "report.cards_", to, cards=counted(table.hand_sizes[seat], "card"))


def tell_turn(narrator: Narrator, table: Tabletop, to: int | None) -> None:
    if table.turn is None:
        narrator.say("turn.over", to)
    else:
        narrator.say_of(table.turn, "turn.whose_", to)


def exchanges(table: Tabletop) -> list[Exchange]:
    found: list[Exchange] = []
    for event in table.history:
        if isinstance(event, Asked):
            found.append((event, []))
        elif found:
            found[-1][1].append(event)
    return found


def recall(narrator: Narrator, exchange: Exchange, to: int | None) -> None:
    asked, rest = exchange
    caught = any(isinstance(event, Fished) and event.caught for event in rest)
    narrator.say(
        "history.hit" if asked.given else "history.catch" if caught else "history.miss",
        to,
        asker=narrator.called(asked.seat),
        target=narrator.called(asked.ask.target),
        cards=narrator.cards.wanted(asked.ask),
        count=narrator.language.spell(asked.given),
    )
    for event in rest:
        if isinstance(event, Booked):
            cards = narrator.cards.plural(event.rank)
            narrator.say("history.booked", to, book=narrator.cards.book, cards=cards)


def _scores(narrator: Narrator, counts: Sequence[int]) -> str:
    return ", ".join(
        narrator.phrase("report.score", name=narrator.called(seat), count=narrator.amount(count))
        for seat, count in enumerate(counts)
    )


def _seats(table: Tabletop, only: int | None) -> Sequence[int]:
    return range(len(table.books)) if only is None else [only]
