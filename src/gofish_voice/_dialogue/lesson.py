"""The "teach me" game: a stacked deck and a script that show a hit, a book, a catch and a miss."""

from collections.abc import Sequence

from .._engine import Ask, Asked, Booked, Event, Fished, Match, Player, Rank, Rules, parse_cards
from .floor import Floor
from .numbers import spell_number
from .reports import example_ask
from .wording import entry

_LEARNER, _TEACHER = 0, 1
# By whether the rules are pairs: the hand size, the deck, and the ranks asked for in turn.
_SCRIPTS = {
    True: (3, "2C 2D 3C 5C 4C 5D 3D 5H 2H 5S 2S 3H 4D 3S 4H 4S", (2, 3, 4, 2, 5, 4)),
    False: (6, "2C 2S 2D 5C 2H 5D 3C 5H 3D 5S 3H 4D 3S 4C 4H 4S", (2, 3, 4)),
}


class Lesson:
    def __init__(self, floor: Floor, learner: Player, teacher: Player) -> None:
        self._floor = floor
        pairs, animals = floor.plan.rules.pairs, floor.plan.rules.animals
        hand_size, deck, self._ranks = _SCRIPTS[pairs]
        rules = Rules(pairs=pairs, animals=animals, ranks=4, hand_size=hand_size)
        self.match = Match([learner, teacher], rules, floor.seed, parse_cards(deck))
        self._taught: set[str] = set()

    @property
    def ask(self) -> Ask | None:
        """The next scripted ask, whoever is on turn. Past the script, play is free."""
        game = self.match.game
        if len(game.asks) >= len(self._ranks):
            return None
        target = _TEACHER if game.turn == _LEARNER else _LEARNER
        return Ask(target, Rank(self._ranks[len(game.asks)]))

    def introduce(self) -> None:
        floor = self._floor
        size = spell_number(floor.rules.book_size)
        floor.say("lesson.intro", books=floor.cards.books(), size=size)

    def prompt_key(self) -> tuple[str, dict[str, object]] | None:
        floor, ask = self._floor, self.ask
        if ask is None:
            return None
        example = example_ask(floor, floor.game.view(_LEARNER), ask)
        key = "lesson.next" if floor.game.asks else "lesson.first"
        return key, {"example": example, "cards": floor.cards.wanted(ask)}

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
