"""Help that fits the moment, and the rules in force."""

from ...engine import Rank
from ..floor import Floor, Question
from ..language import spell_number
from ..understanding import Expecting
from ..wording import counted, entry, listed
from .reports import example_ask

_ASKING = (Expecting.ASK, Expecting.RANK, Expecting.TARGET, Expecting.SUIT)


def give_help(floor: Floor, question: Question | None, seat: int | None, to: int | None) -> None:
    if question is None or question.seat not in (None, seat):
        floor.say("help.waiting", to)
    elif question.expecting in _ASKING and seat is not None:
        floor.say("help.ask", seat, example=example_ask(floor, floor.game.view(seat)))
    else:
        floor.say(f"help.{question.expecting}", to)
        floor.prompt(question)


def explain_rules(floor: Floor, to: int | None) -> None:
    rules, cards = floor.rules, floor.cards
    ranks = [cards.plural(rank) for rank in rules.ranks_in_deck]
    applies = {
        "goal": True,
        "deck": rules.animals,
        "deck_range": not rules.animals and rules.ranks < len(Rank),
        "hand_size": rules.hand_size and not floor.kids,
        "ask": not rules.exact,
        "ask_exact": rules.exact,
        "fish": not rules.authors,
        "unshown": not rules.authors and not rules.show_catch,
        "authors": rules.authors,
        "turn_to": rules.turn_to == "asked",
        "end": rules.end == "last-book",
        "early": rules.end == "early",
        "match": rules.match_to,
        "tie_break": rules.tie_break and not rules.match_to,
    }
    for topic in filter(applies.get, applies):
        floor.say(
            f"rules.{topic}",
            to,
            books=cards.books(),
            book=entry(f"words.{cards.book}")[0],
            size=spell_number(rules.book_size),
            cards=listed(ranks) if topic == "deck" else counted(rules.hand_size or 0, "card"),
            first=ranks[0],
            last=ranks[-1],
            goal=spell_number(rules.match_to or 0),
        )
