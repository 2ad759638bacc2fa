"""Writes the beats of a reply, and knows what to call each seat. It knows no listener."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

from ...engine import Event, Player, Rules
from ...language import Deck, Message
from ..beats import Beat, Script
from ..seating import Seating
from .words import YOU, Count, book_noun

_MARKS = ("by", "sound", "priority", "event", "about")


@dataclass(frozen=True)
class Narrator:
    script: Script
    rules: Rules
    deck: Deck
    seating: Seating
    kids: bool
    seed: int
    audience: int | None = None  # Who hears a line that names no audience of its own.
    _unless: frozenset[str] = frozenset()
    _before: Event | None = None

    def to(self, seat: int | None) -> "Narrator":
        return replace(self, audience=seat)

    def unless(self, *settings: str) -> "Narrator":
        """A narrator that is not heard by those whose `detail` or `turns` is one of these."""
        return replace(self, _unless=self._unless.union(settings))

    def before(self, event: Event | None) -> "Narrator":
        """A narrator whose beats show the table as it was just before `event`."""
        return replace(self, _before=event)

    def line(self, key: str, audience: int | None = None, **details: Any) -> Beat:
        """A beat that is not told yet, such as a prompt. `key` is in the wording file.

        Details in `_MARKS` set the beat's fields of those names. The rest fill the wording's slots,
        as `words.py` describes. An ask that the beat is `about` is its `ask` as well.
        """
        audience = self.audience if audience is None else audience
        marks = {name: details.pop(name) for name in _MARKS if name in details}
        variant = crc32(f"{self.seed}:{key}".encode()) + self.script.count(key, audience)
        details.setdefault("ask", marks.get("about"))
        beat = Beat(phrase(key, **details), audience, variant=variant, **marks)
        return replace(beat, unless=self._unless, before=self._before)

    def say(self, key: str, audience: int | None = None, **details: Any) -> None:
        self.script.add(self.line(key, audience, **details))

    def say_of(self, seat: int, key: str, audience: int | None = None, **details: Any) -> None:
        """Say something about a seat, in the second person or the third."""
        person = "you" if seat == self.seating.you else "other"
        self.say(f"{key}{person}", audience, name=self.name(seat), **details)

    def quote(self, words: Message | str, audience: int | None = None) -> None:
        """Pass on an error, a notice or a front end's own sentence."""
        self.script.add(Beat(words, audience))

    def name(self, seat: int) -> Player:
        return self.seating.players[seat]

    def addressed(self, seat: int) -> list[str]:
        return list(self.name(seat).members)

    def called(self, seat: int) -> Player | Message:
        return YOU if seat == self.seating.you else self.name(seat)

    def books(self, number: int) -> Count:
        return Count(number, book_noun(self.rules))


def phrase(key: str, **details: object) -> Message:
    """A part of a sentence, which has one wording."""
    return Message(f"wording.{key}", **details)


def lineup(players: Sequence[Player], levels: bool = False) -> object:
    """ "Ada and Ben against Sam"."""
    people = [name for player in players if not player.level for name in player.members]
    computers = [
        phrase("setup.computer", name=p.name, level=phrase(f"levels.{p.level}"))
        if levels
        else p.name
        for p in players
        if p.level
    ]
    if people and computers:
        return phrase("setup.versus", people=people, computers=computers)
    return people or computers
