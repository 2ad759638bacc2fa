"""All that is said of a hand. It is made from one seat's view, and goes to that seat alone."""

from ...engine import Advice, Ask, Rank, View, possible_asks
from .narrator import Narrator
from .phrases import Words


def read_hand(narrator: Narrator, view: View, rank: Rank | None = None) -> None:
    groups, words = view.groups(), narrator.cards
    cards: Words
    bare: Words  # With no articles, as children's hands are read: "duck, cat, dog".
    if rank is not None:
        cards = bare = words.group(groups[rank]) if rank in groups else words.some(0, rank)
    elif not groups:
        cards = bare = narrator.phrase("hand.empty")
    else:
        cards = bare = narrator.listed(map(words.group, groups.values()))
        if len(groups) == len(view.hand) and not narrator.rules.exact:
            bare = narrator.joined(map(words.singular, groups))
    to_owner = narrator.seating.secret or view.seat == narrator.seating.you
    key = "hand.you" if to_owner else "hand.other"
    narrator.say(key, view.seat, name=narrator.name(view.seat), cards=cards, bare=bare)


def give_hint(narrator: Narrator, view: View, advice: Advice) -> None:
    narrator.say("hint.ask", view.seat, about=advice.ask, **narrator.parts(advice.ask))
    narrator.say(f"hint.{advice.reason.name}", view.seat, **narrator.parts(advice.ask))


def give_example(narrator: Narrator, view: View, key: str, ask: Ask | None = None) -> None:
    narrator.say(key, view.seat, example=narrator.example(ask or possible_asks(view)[0]))
