"""The last step: puts a beat into one listener's language and level of detail."""

from dataclasses import dataclass
from typing import Any, cast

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

    def line(self, beat: Beat) -> Line:
        """Its text is empty if the level of detail leaves it out."""
        text, brief = self._sentences(beat)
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

    def _sentences(self, beat: Beat) -> tuple[str, str]:
        """In the listener's style, and in brief."""
        message = beat.message
        if not isinstance(message, Message) or not message.key.startswith("wording."):
            return self.text(message), ""
        entry, sentence = self._entry(beat), self.cards.language.sentence
        slots = {name: phrases.worded(each, self.cards) for name, each in message.details.items()}
        return (
            sentence(entry, [*self.circumstances, *self.styles], beat.variant, slots),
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
