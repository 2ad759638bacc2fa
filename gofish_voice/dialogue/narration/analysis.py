"""Answers for a player who follows the cards closely."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from ...engine import Advice, Ask, Rank, Review, Tabletop, View, known_hands
from .narrator import Narrator, phrase
from .reports import recall
from .words import Cards, Count

_MISSES_TOLD = 3


def tell_holders(narrator: Narrator, table: Tabletop, rank: Rank, seats: Sequence[int]) -> None:
    """Which of `seats` everyone knows to hold the rank, and which to lack it."""
    if rank not in table.ranks_in_play():
        key = "holders.gone" if rank in table.rules.ranks_in_deck else "refusal.RANK_NOT_IN_DECK"
        narrator.say(key, cards=rank)
        return
    known = known_hands(table)
    held = {seat: known.holds[seat][rank] for seat in seats if rank in known.holds[seat]}
    for seat, number in held.items():
        narrator.say("known.holds", name=narrator.name(seat), holds=Cards(number, rank))
    if not held:
        narrator.say("holders.unknown", cards=rank)
    for seat in seats:
        if rank in known.lacks[seat]:
            narrator.say("known.nothing_lacks", name=narrator.name(seat), lacks=[rank])


def tell_deduced_holders(narrator: Narrator, view: View, rank: Rank, sure: Sequence[Ask]) -> None:
    """What follows only from the seat's own cards, so it is told to that seat alone."""
    for ask in sure:
        if ask.rank == rank and rank not in known_hands(view).holds[ask.target]:
            narrator.say("holders.deduced", view.seat, name=narrator.name(ask.target), cards=rank)


def tell_asks_of(narrator: Narrator, table: Tabletop, seat: int) -> None:
    answered, name = [e for e in table.asked() if e.ask.target == seat], narrator.called(seat)
    key = "asked_of.some" if answered else "asked_of.none"
    narrator.say(key, name=name, cards=_wanted(asked.ask for asked in answered))
    if given := [asked.ask for asked in answered if asked.given]:
        narrator.say("asked_of.gave", name=name, cards=_wanted(given))


def tell_refusals(narrator: Narrator, table: Tabletop, seat: int) -> None:
    """What a seat has said no to, and which of those noes a later card may have outdated."""
    known, name = known_hands(table), narrator.called(seat)
    refused = [asked.ask for asked in table.asked() if asked.ask.target == seat and not asked.given]
    key = "asked_of.refused" if refused else "asked_of.no_refusal"
    narrator.say(key, name=name, cards=_wanted(refused))
    lacks, lacks_cards = known.lacks[seat], known.lacks_cards[seat]
    still = [ask for ask in refused if ask.rank in lacks or (ask.rank, ask.suit) in lacks_cards]
    if refused:
        key = "all_true" if still == refused else "still_true" if still else "outdated"
        narrator.say(f"asked_of.{key}", name=name, cards=_wanted(still))


def explain_advice(narrator: Narrator, view: View, advice: Advice) -> None:
    ask, seat = advice.ask, view.seat
    for asked, rest in reversed(view.exchanges()):
        if (asked.seat, asked.ask.rank) == (ask.target, ask.rank) and advice.chance == 1:
            recall(narrator.to(seat), (asked, rest))
            break
    narrator.say(f"why.{advice.reason.name}", seat, ask=ask)
    key = "why.sure" if advice.chance == 1 else "why.chance"
    narrator.say(key, seat, tenths=max(round(advice.chance * 10), 1))


def tell_review(narrator: Narrator, review: Review, seat: int) -> None:
    name, best = narrator.addressed(seat), review.best
    narrator.say("review.summary", name=name, asks=Count(review.asks, "ask"), hits=review.hits)
    if not review.passed_up:
        narrator.say("review.none_missed")
    for sure, made in list(review.passed_up.items())[:_MISSES_TOLD]:
        narrator.say("review.missed", ask=sure, made=made)
    if (more := len(review.passed_up) - _MISSES_TOLD) > 0:
        narrator.say("review.more_missed", count=more)
    if best.asks:
        narrator.say(
            "review.best_books" if best.books else "review.best",
            cards=Count(best.cards, "card"),
            asked=_wanted(best.asks),
            books=narrator.books(len(best.books)),
        )


def tell_word_counts(
    narrator: Narrator, counts: Mapping[tuple[str, str], Counter[str]], key: str
) -> None:
    """Which words each person asked for, by person and deck. It is a count, and judges nothing."""
    for (name, deck), asked in counts.items():
        words = [
            phrase("practice.once" if count == 1 else "practice.times", word=word, count=count)
            for word, count in asked.most_common()
        ]
        narrator.say(key, name=name, deck=deck, words=words)


def _wanted(asks: Iterable[Ask]) -> list[Ask]:
    """Each thing that was asked for, once."""
    return list({(ask.rank, ask.suit): ask for ask in asks}.values())
