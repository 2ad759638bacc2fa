"""What the parts of the conversation share: the game, the lines so far, and the open questions."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from zlib import crc32

from ..engine import Event, Game, Player, Rules
from ..settings import Plan, Settings, Sitting
from .language import load
from .lines import Line, Priority
from .scene import Place, Viewer
from .understanding import Expecting
from .wording import CardWords, entry, fill, listed, phrase

Handler = Callable[[Any], None]


@dataclass(slots=True)
class Question:
    """Something that the game waits for. `on` maps each intent that answers it to what follows.

    Only `seat` may answer, if one is given. `retry` and `nudge` are told how many misses or
    silences there have been in a row.
    """

    expecting: Expecting
    prompt: Line
    on: Mapping[str, Handler]
    choices: tuple[str, ...] = ()
    seat: int | None = None
    retry: Callable[[int], None] | None = None
    nudge: Callable[[int], None] | None = None


@dataclass(slots=True)
class Floor:
    """`question` is what play is waiting for. An aside is a passing question to one speaker,
    which lapses when they say something else.

    `plan` is the next game's and `sitting` the game on the table. `attending` is the human seat
    that play last turned to, and `holder` the one that has uncovered the shared screen.
    """

    settings: Settings
    seed: int
    own_devices: bool
    plan: Plan
    sitting: Sitting | None = None
    question: Question | None = None
    asides: dict[int | None, Question] = field(default_factory=dict)
    attending: int | None = None
    holder: int | None = None
    headphones: bool = False
    voices: tuple[str, ...] = ()
    moment: int = 0
    misses: int = 0
    lines: list[Line] = field(default_factory=list)
    _beats: Counter[tuple[str, int | None]] = field(default_factory=Counter)

    @property
    def current(self) -> Plan:
        return self.sitting.plan if self.sitting else self.plan

    @property
    def players(self) -> tuple[Player, ...]:
        return self.sitting.match.players if self.sitting else ()

    @property
    def rules(self) -> Rules:
        return self.current.rules

    @property
    def kids(self) -> bool:
        return self.current.kids

    @property
    def game(self) -> Game:
        assert self.sitting is not None
        return self.sitting.match.game

    @property
    def cards(self) -> CardWords:
        return CardWords(self.rules)

    @property
    def humans(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if not player.is_computer]

    @property
    def you(self) -> int | None:
        """The seat that is spoken to as "you": the only human one."""
        return self.humans[0] if len(self.humans) == 1 else None

    @property
    def secret(self) -> bool:
        """Whether the people at this table keep their hands from each other."""
        return len(self.humans) > 1 and self.current.hands == "private"

    @property
    def uses_cover(self) -> bool:
        return self.secret and not self.own_devices

    def may_see(self, viewer: Viewer, audience: int | None) -> bool:
        if audience is None or viewer == audience:
            return True
        if viewer != Place.MACHINE or audience not in self.humans:
            return False
        return not self.secret or audience == self.holder

    def name(self, seat: int) -> str:
        members = self.players[seat].members
        return phrase("words.team", members=listed(members)) if members[1:] else members[0]

    def addressed(self, seat: int) -> str:
        return listed(self.players[seat].members)

    def called(self, seat: int) -> str:
        return entry("words.you") if seat == self.you else self.name(seat)

    def person(self, seat: int) -> str:
        """The ending of a wording's key: second person or third."""
        return "you" if seat == self.you else "other"

    def line(
        self,
        key: str,
        audience: int | None = None,
        *,
        by: int | None = None,
        sound: str | None = None,
        priority: Priority = Priority.NEWS,
        event: Event | None = None,
        **slots: object,
    ) -> Line:
        """A line from the narrator, or `by` a computer's seat. Its text is empty if the level of
        detail leaves it out.
        """
        wordings = self._wordings(key, by)
        # Counted per audience, so that what one seat is told never changes what the others hear.
        self._beats[key, audience] += 1
        beat = crc32(f"{self.seed}:{key}".encode()) + self._beats[key, audience]
        detail = "brief" if self.settings.braille else self.settings.detail
        styles = ["kids", detail] if self.kids and detail != "brief" else [detail]
        text = fill(wordings, styles, beat, slots)
        return Line(
            text,
            audience,
            speaker=None if by is None else self.name(by),
            brief=fill(wordings, ["brief"], beat, slots) or text,
            sound=sound,
            priority=priority,
            character=0 if by is None else self._character(by) + 1,
            event=event,
        )

    def say(self, key: str, audience: int | None = None, **details: Any) -> None:
        self.tell(self.line(key, audience, **details))

    def tell(self, line: Line) -> None:
        if line.text:
            self.lines.append(line)

    def refuse(self, error: Exception, audience: int | None = None) -> None:
        self.tell(Line(str(error), audience, brief=str(error)))

    def wait_for(self, question: Question) -> None:
        self.question, self.misses = question, 0
        self.asides.clear()
        self.moment += 1
        self.prompt(question)

    def ask_aside(self, seat: int | None, question: Question) -> None:
        self.asides[seat] = question
        self.prompt(question)

    def prompt(self, question: Question | None = None) -> None:
        """Put a question, or put the main one again."""
        if question := question or self.question:
            self.tell(replace(question.prompt, priority=Priority.PROMPT))

    def _character(self, seat: int) -> int:
        """Computers named after a character play it; the others take those that are left."""
        names = [character["name"].casefold() for character in load("wording")["characters"]]
        computers = [player.name.casefold() for player in self.players if player.is_computer]
        name = self.players[seat].name.casefold()
        if name in names:
            return names.index(name)
        free = [at for at, character in enumerate(names) if character not in computers]
        return free[[other for other in computers if other not in names].index(name)]

    def _wordings(self, key: str, by: int | None) -> Any:
        if by is None:
            return entry(key)
        own = load("wording")["characters"][self._character(by)].get(key.split(".")[1])
        if key.startswith("character."):
            return {"kids": own, "normal": "", "brief": ""}
        return entry(key) | {"kids": own} if own else entry(key)


def yes_or_no(prompt: Line, yes: Callable[[], None], no: Callable[[], None]) -> Question:
    on: dict[str, Handler] = {"yes": lambda _: yes(), "no": lambda _: no()}
    return Question(Expecting.YES_NO, prompt, on, ("yes", "no"))


def when_ready(prompt: Line, then: Callable[[], None], seat: int | None = None) -> Question:
    on: dict[str, Handler] = dict.fromkeys(("continue", "yes"), lambda _: then())
    return Question(Expecting.READY, prompt, on, ("ready",), seat)
