"""The last step: puts a beat into one listener's language and level of detail."""

from dataclasses import dataclass
from typing import Any

from ...engine import Asked, Booked, Fished
from ...language import Message
from ..beats import Beat
from ..lines import Line
from .words import Words


@dataclass(frozen=True, slots=True)
class Wording:
    """Where an entry has several styles, the first of `circumstances`, then `styles`, is used."""

    words: Words
    circumstances: tuple[str, ...]
    styles: tuple[str, ...]

    def line(self, beat: Beat, after: Beat | None = None) -> Line:
        """Its text is empty if the level of detail leaves it out.

        In brief, a beat that carries on from the one that it comes `after` has a shorter wording.
        """
        shortened = "brief" in self.styles and after and _carries_on(after, beat)
        text = self._sentence(beat, ("sequel", "brief") if shortened else self.styles)
        return Line(
            text,
            beat.audience,
            speaker=None if beat.by is None else self.words.seating.players[beat.by].name,
            brief=self._sentence(beat, ("brief",)) or text,
            sound=beat.sound,
            priority=beat.priority,
            character=0 if beat.by is None else self._character(beat.by) + 1,
            event=beat.event,
            key=beat.key,
            about=beat.about,
        )

    def _sentence(self, beat: Beat, styles: tuple[str, ...]) -> str:
        message, language = beat.message, self.words.language
        if not isinstance(message, Message) or not message.key.startswith("wording."):
            return language.tell(message)
        template = language.template(self._entry(beat), self.circumstances + styles, beat.variant)
        return language.sentence(template, self.words.slots(template, message.details))

    def _entry(self, beat: Beat) -> Any:
        """In the kids' game, a computer has its character's own wordings."""
        language, key = self.words.language, beat.key
        if beat.by is None:
            return language.entry(f"wording.{key}")
        own = language.entry("wording.characters")[self._character(beat.by)].get(key.split(".")[1])
        if key.startswith("character."):
            return {"kids": own, "normal": "", "brief": ""}
        return language.entry(f"wording.{key}") | ({"kids": own} if own else {})

    def _character(self, seat: int) -> int:
        """Computers named after a character play it; the others take those that are left."""
        characters = self.words.language.entry("wording.characters")
        names = [each["name"].casefold() for each in characters]
        computers = [p.name.casefold() for p in self.words.seating.players if p.is_computer]
        name = self.words.seating.players[seat].name.casefold()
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
