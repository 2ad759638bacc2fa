"""The "teach me" game: a stacked deck and a script that show a hit, a book, a catch and a miss."""

from collections.abc import Sequence

from ...engine import Ask, Asked, Booked, Event, Fished, Match, Player, Rank, Rules, parse_cards
from ..step import Step
from ..waiting import LessonTurn

_LEARNER, _TEACHER = 0, 1
# By whether the rules are pairs: the hand size, the deck, and the ranks asked for in turn.
_SCRIPTS = {
    True: (3, "2C 2D 3C 5C 4C 6C 3D 5D 4D", (2, 3, 4, 5, 6, 4)),
    False: (5, "2C 2S 2D 5C 2H 5D 3C 6C 3D 6D 3H 5H 3S", (2, 3, 3, 5, 6, 3)),
}


def stacked_match(learner: Player, teacher: Player, usual: Rules, seed: int) -> Match:
    size, deck, _ = _SCRIPTS[usual.pairs]
    rules = Rules(pairs=usual.pairs, animals=usual.animals, ranks=6, hand_size=size, end="early")
    return Match([learner, teacher], rules, seed, parse_cards(deck))


def next_ask(step: Step) -> Ask | None:
    """In a lesson, the next scripted ask, whoever is on turn. The last one ends the game."""
    if not step.state.lesson:
        return None
    table = step.table
    rank = _SCRIPTS[table.rules.pairs][2][len(table.asked())]
    return Ask(_TEACHER if table.turn == _LEARNER else _LEARNER, Rank(rank))


def prompt(step: Step, ask: Ask) -> None:
    key = "lesson.next" if step.table.asked() else "lesson.first"
    step.wait_for(LessonTurn(step.narrator.line(key, _LEARNER, about=ask), _LEARNER, ask))


def explain(step: Step, events: Sequence[Event]) -> None:
    """Name each thing the first time that it happens to the learner."""
    so_far = [_topic(event) for event in step.table.history]
    for topic in map(_topic, events):
        if topic and so_far.count(topic) == 1:
            step.say(f"lesson.{topic}")


def _topic(event: Event) -> str | None:
    if event.seat != _LEARNER:
        return None
    if isinstance(event, Asked) and event.given:
        return "hit"
    if isinstance(event, Fished):
        return "catch" if event.caught else "miss"
    return "book" if isinstance(event, Booked) else None
