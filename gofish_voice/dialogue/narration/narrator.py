"""Writes the beats of a reply, and knows what to call each seat. It knows no listener."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

from ...engine import Ask, Event, Player, Rules
from ...language import Deck, Message
from ..beats import Beat, Script
from ..seating import Seating
from . import phrases
from .phrases import Phrase, Words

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

    cards = phrases.Cards()
    listed, joined, group = phrases.listed, phrases.joined, phrases.group
    spell, counted = phrases.spell, phrases.counted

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

        Details in `_MARKS` set the beat's fields of those names. The rest fill the wording's slots.
        """
        audience = self.audience if audience is None else audience
        marks = {name: details.pop(name) for name in _MARKS if name in details}
        variant = crc32(f"{self.seed}:{key}".encode()) + self.script.count(key, audience)
        beat = Beat(self.phrase(key, **details), audience, variant=variant, **marks)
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

    def phrase(self, key: str, **details: object) -> Message:
        """A part of a sentence, which has one wording."""
        return Message(f"wording.{key}", **details)

    def parts(self, ask: Ask) -> dict[str, Any]:
        """The slots of a wording that speaks of an ask."""
        cards, ranks = self.cards.wanted(ask), self.cards.plural(ask.rank)
        return {"target": self.name(ask.target), "cards": cards, "ranks": ranks}

    def example(self, ask: Ask) -> Message:
        target = self.seating.players[ask.target].members[0]
        return self.phrase("turn.example", target=target, any=self.cards.any_of(ask))

    def name(self, seat: int) -> Phrase:
        return self.group(self.seating.players[seat].members, as_team=True)

    def addressed(self, seat: int) -> Phrase:
        return self.group(self.seating.players[seat].members)

    def called(self, seat: int) -> Phrase:
        return phrases.you() if seat == self.seating.you else self.name(seat)

    def amount(self, count: int) -> Words:
        return self.spell(count) if count else self.phrase("words.not_one")

    def lineup(self, players: Sequence[Player], levels: bool = False) -> Words:
        """ "Ada and Ben against Sam"."""
        people = [name for player in players if not player.level for name in player.members]
        computers = [
            self.phrase("setup.computer", name=p.name, level=self.phrase(f"levels.{p.level}"))
            if levels
            else p.name
            for p in players
            if p.level
        ]
        if people and computers:
            sides = {"people": self.listed(people), "computers": self.listed(computers)}
            return self.phrase("setup.versus", **sides)
        return self.listed(people or computers)
