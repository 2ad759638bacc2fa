"""Puts a wording's key into a line, in the style of the table, and knows what to call each seat."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from ...engine import Ask, Event, Player, Rules
from ...language import Deck, Language, Noun
from ...language.language import Worded
from ...settings import Detail
from ..lines import Line, Priority
from ..seating import Seating
from .cards import CardWords

_SECOND_PERSON = 2


class Script:
    """One reply as it is written. Lines are only ever added."""

    def __init__(self, told: Mapping[tuple[str, int | None], int]) -> None:
        self._lines: list[Line] = []
        self._told = Counter(told)

    def add(self, line: Line) -> None:
        if line.text:
            self._lines.append(line)

    def count(self, topic: str, audience: int | None = None) -> int:
        """How often a topic has come up, this time included.

        Counted per audience, so that what one seat is told never changes what the others hear.
        """
        self._told[topic, audience] += 1
        return self._told[topic, audience]

    def finish(self) -> tuple[list[Line], Mapping[tuple[str, int | None], int]]:
        return self._lines, self._told


@dataclass(frozen=True, slots=True)
class Style:
    language: Language
    deck: Deck
    detail: Detail
    kids: bool
    seed: int
    circumstances: tuple[str, ...] = ()  # Further styles, for the wordings that have them.


class Narrator:
    def __init__(self, script: Script, style: Style, rules: Rules, seating: Seating) -> None:
        self.script, self.style, self.rules, self.seating = script, style, rules, seating
        self.language = style.language
        self.cards = CardWords(style.language, style.deck, rules)

    def line(
        self,
        key: str,
        audience: int | None = None,
        *,
        by: int | None = None,
        sound: str | None = None,
        priority: Priority = Priority.NEWS,
        event: Event | None = None,
        about: Ask | None = None,
        **slots: object,
    ) -> Line:
        """A line from the narrator, or `by` a computer's seat. Its text is empty if the level of
        detail leaves it out.
        """
        style, wordings = self.style, self._wordings(key, by)
        beat = crc32(f"{style.seed}:{key}".encode()) + self.script.count(key, audience)
        styles = (
            ["kids", style.detail] if style.kids and style.detail != "brief" else [style.detail]
        )
        text = self.language.sentence(wordings, [*style.circumstances, *styles], beat, slots)
        return Line(
            text,
            audience,
            speaker=None if by is None else self.name(by),
            brief=self.language.sentence(wordings, [*style.circumstances, "brief"], beat, slots)
            or text,
            sound=sound,
            priority=priority,
            character=0 if by is None else self._character(by) + 1,
            event=event,
            key=key,
            about=about,
            slots=slots | ({} if by is None else {"by": by}),
        )

    def reword(self, line: Line) -> Line:
        """A prompt that was worded in another language, in this one."""
        details: dict[str, Any] = {**line.slots, "about": line.about, "sound": line.sound}
        if ask := line.about:
            details |= {"cards": self.cards.wanted(ask), "any": self.cards.any_of(ask)}
            details["example"] = self.example(ask)
        return self.line(line.key, line.audience, **details)

    def example(self, ask: Ask) -> str:
        target = self.seating.players[ask.target].members[0]
        return self.phrase("turn.example", target=target, any=self.cards.any_of(ask))

    def say(self, key: str, audience: int | None = None, **details: Any) -> None:
        self.script.add(self.line(key, audience, **details))

    def say_of(self, seat: int, key: str, audience: int | None = None, **details: Any) -> None:
        """Say something about a seat, in the second person or the third."""
        person = "you" if seat == self.seating.you else "other"
        self.say(f"{key}{person}", audience, name=self.name(seat), **details)

    def quote(self, words: Worded | str, audience: int | None = None) -> None:
        """Pass on an error, a notice or a front end's own sentence."""
        text = self.language.tell(words)
        self.script.add(Line(text, audience, brief=text))

    def phrase(self, key: str, **slots: object) -> str:
        """A part of a sentence, which has one wording."""
        return self.language.text(f"wording.{key}", **slots)

    def name(self, seat: int) -> Noun:
        members = self.seating.players[seat].members
        names = self.group(members)
        return Noun(self.phrase("words.team", members=names), names.form) if members[1:] else names

    def addressed(self, seat: int) -> Noun:
        return self.group(self.seating.players[seat].members)

    def group(self, names: Sequence[str]) -> Noun:
        return Noun(self.language.listed(names), form=len(names) > 1)

    def called(self, seat: int) -> Noun:
        is_you = seat == self.seating.you
        return Noun(self.phrase("words.you"), _SECOND_PERSON) if is_you else self.name(seat)

    def amount(self, count: int) -> str:
        return self.language.spell(count) if count else self.phrase("words.not_one")

    def lineup(self, players: Sequence[Player], levels: bool = False) -> str:
        """ "Ada and Ben against Sam"."""
        listed = self.language.listed
        people = listed(name for player in players if not player.level for name in player.members)
        computers = listed(
            self.phrase("setup.computer", name=p.name, level=self.phrase(f"levels.{p.level}"))
            if levels
            else p.name
            for p in players
            if p.level
        )
        if people and computers:
            return self.phrase("setup.versus", people=people, computers=computers)
        return people or computers

    def _character(self, seat: int) -> int:
        """Computers named after a character play it; the others take those that are left."""
        names = [each["name"].casefold() for each in self.language.entry("wording.characters")]
        computers = [p.name.casefold() for p in self.seating.players if p.is_computer]
        name = self.seating.players[seat].name.casefold()
        if name in names:
            return names.index(name)
        free = [at for at, character in enumerate(names) if character not in computers]
        return free[[other for other in computers if other not in names].index(name)]

    def _wordings(self, key: str, by: int | None) -> Any:
        if by is None:
            return self.language.entry(f"wording.{key}")
        own = self.language.entry("wording.characters")[self._character(by)].get(key.split(".")[1])
        if key.startswith("character."):
            return {"kids": own, "normal": "", "brief": ""}
        return self.language.entry(f"wording.{key}") | ({"kids": own} if own else {})
