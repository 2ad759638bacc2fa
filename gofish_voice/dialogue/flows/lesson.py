"""The "teach me" game: a stacked deck and a script that show a hit, a book, a catch and a miss."""

from collections.abc import Sequence

from ...engine import Ask, Asked, Booked, Event, Fished, Match, Player, Rank, Rules, parse_cards
from ..floor import Floor
from ..language import spell_number
from ..lines import Line
from ..narration.reports import example_ask
from ..wording import entry

_LEARNER, _TEACHER = 0, 1
# By whether the rules are pairs: the hand size, the deck, and the ranks asked for in turn.
_SCRIPTS = {
    True: (3, "2C 2D 3C 5C 4C 6C 3D 5D 4D", (2, 3, 4, 5, 6, 4)),
    False: (5, "2C 2S 2D 5C 2H 5D 3C 6C 3D 6D 3H 5H 3S", (2, 3, 3, 5, 6, 3)),
}


class Lesson:
    def __init__(self, floor: Floor, learner: Player, teacher: Player) -> None:
        self._floor = floor
        pairs, animals = floor.plan.rules.pairs, floor.plan.rules.animals
        hand_size, deck, self._ranks = _SCRIPTS[pairs]
        rules = Rules(pairs=pairs, animals=animals, ranks=6, hand_size=hand_size, end="early")
        self.match = Match([learner, teacher], rules, floor.seed, parse_cards(deck))
        self._taught: set[str] = set()

    @property
    def ask(self) -> Ask:
        """The next scripted ask, whoever is on turn. The last one ends the game."""
        game = self.match.game
        target = _TEACHER if game.turn == _LEARNER else _LEARNER
        return Ask(target, Rank(self._ranks[len(game.asks)]))

    def introduce(self) -> None:
        floor = self._floor
        size = spell_number(floor.rules.book_size)
        floor.say("lesson.intro", books=floor.cards.books(), size=size)

    def prompt(self) -> Line:
        floor = self._floor
        example = example_ask(floor, floor.game.view(_LEARNER), self.ask)
        key = "lesson.next" if floor.game.asks else "lesson.first"
        return floor.line(key, _LEARNER, example=example, cards=floor.cards.wanted(self.ask))

    def explain(self, events: Sequence[Event]) -> None:
        """Name each thing the first time that it happens to the learner."""
        book = entry(f"words.{self._floor.cards.book}")[0]
        for event in events:
            topic = _topic(event) if event.seat == _LEARNER else None
            if topic and topic not in self._taught:
                self._taught.add(topic)
                self._floor.say(f"lesson.{topic}", book=book)


def _topic(event: Event) -> str | None:
    if isinstance(event, Asked) and event.given:
        return "hit"
    if isinstance(event, Fished):
        return "catch" if event.caught else "miss"
    return "book" if isinstance(event, Booked) else None
