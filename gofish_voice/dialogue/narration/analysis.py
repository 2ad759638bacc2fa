"""Answers for a player who follows the cards closely."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from ...engine import Advice, Ask, Rank, Review, Tabletop, View, known_hands
from .narrator import Narrator
from .phrases import Words
from .reports import recall

_MISSES_TOLD = 3


def tell_holders(narrator: Narrator, table: Tabletop, rank: Rank, seats: Sequence[int]) -> None:
    """Which of `seats` everyone knows to hold the rank, and which to lack it."""
    known, cards = known_hands(table), narrator.cards.plural(rank)
    if rank not in table.ranks_in_play():
        key = "holders.gone" if rank in table.rules.ranks_in_deck else "refusal.RANK_NOT_IN_DECK"
        narrator.say(key, cards=cards)
        return
    held = [seat for seat in seats if rank in known.holds[seat]]
    for seat in held:
        holds = narrator.cards.some(known.holds[seat][rank], rank)
        narrator.say("known.holds", name=narrator.name(seat), holds=holds)
    if not held:
        narrator.say("holders.unknown", cards=cards)
    for seat in seats:
        if rank in known.lacks[seat]:
            narrator.say("known.nothing_lacks", name=narrator.name(seat), lacks=cards)


def tell_deduced_holders(narrator: Narrator, view: View, rank: Rank, sure: Sequence[Ask]) -> None:
    """What follows only from the seat's own cards, so it is told to that seat alone."""
    for ask in sure:
        if ask.rank == rank and rank not in known_hands(view).holds[ask.target]:
            name, cards = narrator.name(ask.target), narrator.cards.plural(rank)
            narrator.say("holders.deduced", view.seat, name=name, cards=cards)


def tell_asks_of(narrator: Narrator, table: Tabletop, seat: int) -> None:
    answered, name = [e for e in table.asked() if e.ask.target == seat], narrator.called(seat)
    key = "asked_of.some" if answered else "asked_of.none"
    narrator.say(key, name=name, cards=_wanted(narrator, (asked.ask for asked in answered)))
    if given := [asked.ask for asked in answered if asked.given]:
        narrator.say("asked_of.gave", name=name, cards=_wanted(narrator, given))


def tell_refusals(narrator: Narrator, table: Tabletop, seat: int) -> None:
    """What a seat has said no to, and which of those noes a later card may have outdated."""
    known, name = known_hands(table), narrator.called(seat)
    refused = [asked.ask for asked in table.asked() if asked.ask.target == seat and not asked.given]
    key = "asked_of.refused" if refused else "asked_of.no_refusal"
    narrator.say(key, name=name, cards=_wanted(narrator, refused))
    lacks, lacks_cards = known.lacks[seat], known.lacks_cards[seat]
    still = [ask for ask in refused if ask.rank in lacks or (ask.rank, ask.suit) in lacks_cards]
    if refused:
        key = "all_true" if still == refused else "still_true" if still else "outdated"
        narrator.say(f"asked_of.{key}", name=name, cards=_wanted(narrator, still))


def explain_advice(narrator: Narrator, view: View, advice: Advice) -> None:
    ask, seat = advice.ask, view.seat
    for asked, rest in reversed(view.exchanges()):
        if (asked.seat, asked.ask.rank) == (ask.target, ask.rank) and advice.chance == 1:
            recall(narrator.to(seat), (asked, rest))
            break
    narrator.say(f"why.{advice.reason.name}", seat, **narrator.parts(ask))
    if advice.chance == 1:
        narrator.say("why.sure", seat)
    else:
        narrator.say("why.chance", seat, tenths=narrator.spell(max(round(advice.chance * 10), 1)))


def tell_review(narrator: Narrator, review: Review, seat: int) -> None:
    cards, best = narrator.cards, review.best
    asks, hits = narrator.counted(review.asks, "ask"), narrator.amount(review.hits)
    narrator.say("review.summary", name=narrator.addressed(seat), asks=asks, hits=hits)
    if not review.passed_up:
        narrator.say("review.none_missed")
    for sure, made in list(review.passed_up.items())[:_MISSES_TOLD]:
        other, instead = narrator.name(made.target), cards.wanted(made)
        narrator.say("review.missed", other=other, instead=instead, **narrator.parts(sure))
    if (more := len(review.passed_up) - _MISSES_TOLD) > 0:
        narrator.say("review.more_missed", count=narrator.spell(more))
    if best.asks:
        narrator.say(
            "review.best_books" if best.books else "review.best",
            cards=narrator.counted(best.cards, "card"),
            asked=_wanted(narrator, best.asks),
            books=cards.books(len(best.books)),
        )


def tell_word_counts(
    narrator: Narrator, counts: Mapping[tuple[str, str], Counter[str]], key: str
) -> None:
    """Which words each person asked for, by person and deck. It is a count, and judges nothing."""
    for (name, deck), asked in counts.items():
        words = []
        for word, count in asked.most_common():
            times = "practice.once" if count == 1 else "practice.times"
            words.append(narrator.phrase(times, word=word, count=narrator.spell(count)))
        narrator.say(key, name=name, deck=deck, words=narrator.listed(words))


def _wanted(narrator: Narrator, asks: Iterable[Ask]) -> Words:
    """Each thing that was asked for, once."""
    distinct = {(ask.rank, ask.suit): ask for ask in asks}
    return narrator.listed(map(narrator.cards.wanted, distinct.values()))
