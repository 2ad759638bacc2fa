"""All that is said of a hand. It is made from one seat's view, and goes to that seat alone."""

from ...engine import Advice, Ask, Rank, View, possible_asks
from .narrator import Narrator, phrase
from .words import Cards


def read_hand(narrator: Narrator, view: View, rank: Rank | None = None) -> None:
    groups = {each: Cards.of(cards) for each, cards in view.groups().items()}
    cards = groups.get(rank, Cards(0, rank)) if rank else [*groups.values()] or phrase("hand.empty")
    # Children's single cards are read with no articles: "duck, cat, dog".
    are_single = not rank and 0 < len(groups) == len(view.hand) and not narrator.rules.exact
    bare = phrase("hand.bare", cards=tuple(groups)) if are_single else cards
    to_owner = narrator.seating.secret or view.seat == narrator.seating.you
    key = "hand.you" if to_owner else "hand.other"
    narrator.say(key, view.seat, name=narrator.name(view.seat), cards=cards, bare=bare)


def give_hint(narrator: Narrator, view: View, advice: Advice) -> None:
    narrator.say("hint.ask", view.seat, about=advice.ask)
    narrator.say(f"hint.{advice.reason.name}", view.seat, ask=advice.ask)


def give_example(narrator: Narrator, view: View, key: str, ask: Ask | None = None) -> None:
    narrator.say(key, view.seat, ask=ask or possible_asks(view)[0])
