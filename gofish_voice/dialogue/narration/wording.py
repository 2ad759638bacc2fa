"""The last step: puts a beat into one listener's language and level of detail."""

from dataclasses import dataclass
from typing import Any, cast

from ...engine import Asked, Booked, Fished
from ...language import Message
from ..beats import Beat
from ..lines import Line
from ..seating import Seating
from . import phrases
from .cards import CardWords


@dataclass(frozen=True, slots=True)
class Wording:
    """Where an entry has several styles, the first of `circumstances`, then `styles`, is used."""

    cards: CardWords
    seating: Seating
    circumstances: tuple[str, ...]
    styles: tuple[str, ...]

    def text(self, words: phrases.Words) -> str:
        return cast(str, phrases.worded(words, self.cards))

    def line(self, beat: Beat, after: Beat | None = None) -> Line:
        """Its text is empty if the level of detail leaves it out.

        In brief, a beat that carries on from the one that it comes `after` has a shorter wording.
        """
        shortened = "brief" in self.styles and after and _carries_on(after, beat)
        text, brief = self._sentences(beat, ("sequel", "brief") if shortened else self.styles)
        return Line(
            text,
            beat.audience,
            speaker=None if beat.by is None else self.seating.players[beat.by].name,
            brief=brief or text,
            sound=beat.sound,
            priority=beat.priority,
            character=0 if beat.by is None else self._character(beat.by) + 1,
            event=beat.event,
            key=beat.key,
            about=beat.about,
        )

    def _sentences(self, beat: Beat, styles: tuple[str, ...]) -> tuple[str, str]:
        """In these styles, and in brief."""
        message = beat.message
        if not isinstance(message, Message) or not message.key.startswith("wording."):
            return self.text(message), ""
        entry, sentence = self._entry(beat), self.cards.language.sentence
        slots = {name: phrases.worded(each, self.cards) for name, each in message.details.items()}
        return (
            sentence(entry, [*self.circumstances, *styles], beat.variant, slots),
            sentence(entry, [*self.circumstances, "brief"], beat.variant, slots),
        )

    def _entry(self, beat: Beat) -> Any:
        """In the kids' game, a computer has its character's own wordings."""
        language, key = self.cards.language, beat.key
        if beat.by is None:
            return language.entry(f"wording.{key}")
        own = language.entry("wording.characters")[self._character(beat.by)].get(key.split(".")[1])
        if key.startswith("character."):
            return {"kids": own, "normal": "", "brief": ""}
        return language.entry(f"wording.{key}") | ({"kids": own} if own else {})

    def _character(self, seat: int) -> int:
        """Computers named after a character play it; the others take those that are left."""
        characters = self.cards.language.entry("wording.characters")
        names = [each["name"].casefold() for each in characters]
        computers = [p.name.casefold() for p in self.seating.players if p.is_computer]
        name = self.seating.players[seat].name.casefold()
        if name in names:
            return names.index(name)
        free = [at for at, character in enumerate(names) if character not in computers]
        return free[[other for other in computers if other not in names].index(name)]


def _carries_on(earlier: Beat, beat: Beat) -> bool:
    """Whether the earlier beat has named the player and, for a book, the cards."""
    first, then = earlier.event, beat.event
    if not (first and then and first.seat == then.seat and earlier.audience == beat.audience):
        return False
    match first, then:
        case _, Asked(given=0):
            return not (isinstance(first, Asked) and not first.given)
        case Asked(given=given), Asked():
            return given > 0
        case Asked(_, ask, given), Booked() as book:
            return given > 0 and ask.rank == book.rank
        case Fished(shown=card), Booked() as book:
            return card in book.cards
    return False
