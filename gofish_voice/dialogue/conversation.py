"""Words in, lines out: the one object that a table or a program talks to."""

import random
from collections.abc import Sequence
from dataclasses import replace

from ..engine import Card, Match, SetupError, shuffled_deck
from ..settings import Plan, Settings, Sitting
from .delivery import Delivery
from .floor import Floor
from .flows.lobby import Lobby
from .flows.plans import check_plan
from .flows.records import Archive, Records
from .intents import (
    Command,
    Intent,
    Origin,
    Sender,
    Verb,
)
from .language import ENGLISH
from .lines import Line
from .manager import Manager
from .scene import Phase, Place, Scene, Viewer
from .staging import stage
from .understanding import Expecting, understand
from .understanding.grammar import grammar

MAX_INPUT_LENGTH = 1000
_PATIENCE_SECONDS = 15.0


class Conversation:
    """With players in `plan` it deals at once; otherwise it asks who is playing.

    `own_devices` means that each person has a screen of their own, so no cover is needed.
    Raises SetupError if the plan or the deck cannot be played.
    """

    def __init__(
        self,
        plan: Plan,
        settings: Settings,
        *,
        seed: int | None = None,
        deck: Sequence[Card] = (),
        archive: Archive | None = None,
        resume: bool = False,
        own_devices: bool = False,
    ) -> None:
        self.language = ENGLISH
        if plan.players:
            check_plan(plan, self.language)
        shuffled_deck(plan.rules.ranks, random.Random(0), deck)
        seed = random.getrandbits(62) if seed is None else seed
        self._floor = floor = Floor(settings, seed, own_devices, plan)
        records = Records(floor, archive)
        self._delivery = Delivery(floor)
        self._lobby = Lobby(floor, records, deck, self._say_goodbye)
        self._manager = Manager(floor, self._lobby, records, self._delivery)
        self._resume = resume
        self.is_closed = False
        # Whether the last words heard should cut off whatever is still being spoken.
        self.interrupts = False

    def start(self) -> list[Line]:
        self._lobby.open(self._resume)
        return self._reply()

    def warm_up(self) -> None:
        """Build the grammar now, while the player reads, and not on their first word."""
        grammar(self.language)

    def hear(self, text: str, sender: Sender = Origin.HOST, sure: bool = True) -> list[Line]:
        """Typed text always gets a reply. Speech that was not meant for the game gets none."""
        seat, spoken = sender if isinstance(sender, int) else None, sender == Origin.ROOM
        self.interrupts = False
        if not self._admits(seat):
            return self._reply(repeatable=False)
        if len(text) > MAX_INPUT_LENGTH:
            self._floor.say("refusal.too_long", seat, limit=f"{MAX_INPUT_LENGTH:,}")
            return self._reply()
        if not text.strip() and not spoken:
            return self._press_enter(seat)
        intent = understand(text, self._manager.context(seat, spoken), spoken)
        return self.act(replace(intent, sure=False) if intent and not sure else intent, sender)

    def act(self, intent: Intent | None, sender: Sender = Origin.HOST) -> list[Line]:
        """Take the ready-made intent of a key, a tap or a recognizer."""
        seat, verb = sender if isinstance(sender, int) else None, intent and intent.verb
        if not self._admits(seat):
            return self._reply(repeatable=False)
        self._manager.take(intent, seat, spoken=sender == Origin.ROOM)
        lines = self._reply(repeatable=verb != Verb.REPEAT)
        self.interrupts = seat is None and (bool(lines) or verb == Verb.STOP)
        return lines

    def deal(self, plan: Plan) -> list[Line]:
        try:
            check_plan(plan, self.language)
        except SetupError as error:
            self._floor.refuse(error)
        else:
            self._floor.plan, self._manager.pause = plan, None
            self._lobby.deal()
        return self._reply()

    def pause(self, reason: str) -> list[Line]:
        self._floor.tell(Line(reason, brief=reason))
        self._floor.headphones = False
        self._manager.rest()
        return self._reply()

    def refuse_stale(self, seat: int | None) -> list[Line]:
        self._floor.say("turn.stale", seat)
        return self._reply(repeatable=False)

    @property
    def patience(self) -> float | None:
        """After how many quiet seconds to call `silence`. Only a child is ever nudged."""
        manager = self._manager
        coached = self._floor.kids or self._lobby.play.lesson
        return _PATIENCE_SECONDS if coached and not (manager.pause or manager.asleep) else None

    def silence(self) -> list[Line]:
        if self.patience and not self.is_closed:
            self._manager.silence()
        return self._reply()

    def close(self) -> list[Line]:
        if not self.is_closed:
            self._say_goodbye()
        return self._reply()

    @property
    def moment(self) -> int:
        return self._floor.moment

    @property
    def settings(self) -> Settings:
        return self._floor.settings

    @property
    def sitting(self) -> Sitting | None:
        """The game to save. A lesson is not one."""
        return None if self._lobby.play.lesson else self._floor.sitting

    @property
    def match(self) -> Match | None:
        return self._floor.sitting.match if self._floor.sitting else None

    @property
    def voices(self) -> tuple[str, ...]:
        return self._floor.voices

    @voices.setter
    def voices(self, names: tuple[str, ...]) -> None:
        self._floor.voices = names

    def may_see(self, viewer: Viewer, line: Line) -> bool:
        return self._floor.may_see(viewer, line.audience)

    def scene(self, viewer: Viewer = Place.MACHINE) -> Scene:
        floor, manager = self._floor, self._manager
        if not isinstance(viewer, Place) and viewer not in floor.humans:
            viewer = Place.PUBLIC
        device = None if isinstance(viewer, Place) else viewer
        seat = None if viewer == Place.PUBLIC else manager.speaker(device)
        context = manager.context(device)
        question = manager.pending(device)
        if viewer == Place.PUBLIC:
            context, question = (
                replace(context, expecting=Expecting.ASK),
                manager.pause or floor.question,
            )
        likely = self._lobby.play.likely_lines() if viewer == Place.MACHINE and self.match else []
        return stage(floor, viewer, self._phase, seat, context, question, likely)

    @property
    def _phase(self) -> Phase:
        floor = self._floor
        if self.is_closed:
            return Phase.CLOSED
        if floor.sitting is None:
            return Phase.SETUP
        if floor.game.is_over:
            return Phase.OVER
        if self._manager.pause:
            return Phase.PAUSED
        return Phase.COVERED if floor.uses_cover and floor.holder is None else Phase.PLAYING

    def _admits(self, seat: int | None) -> bool:
        """Only a person's seat may speak: a computer's would be a way to read its hand."""
        seated = seat is None or seat in self._floor.humans
        if not seated:
            self._floor.say("turn.not_now", seat)
        return seated and not self.is_closed

    def _press_enter(self, seat: int | None) -> list[Line]:
        """An empty line moves on where that is harmless, and otherwise puts the question again."""
        question = self._manager.pending(seat)
        if question and question.expecting in (Expecting.READY, Expecting.OPPONENTS):
            return self.act(Command(Verb.CONTINUE), Origin.HOST if seat is None else seat)
        self._floor.prompt(question)
        return self._reply(repeatable=False)

    def _say_goodbye(self) -> None:
        unfinished = self.sitting is not None and not self.sitting.match.is_over
        self._floor.say("setup.goodbye_unfinished" if unfinished else "setup.goodbye")
        self._floor.holder, self._floor.question, self.is_closed = None, None, True

    def _reply(self, repeatable: bool = True) -> list[Line]:
        # With nobody to say "ready", a match of computers goes straight on to its next round.
        floor = self._floor
        while self.match and not floor.humans and not self.match.is_over and floor.question:
            floor.lines.pop()
            floor.question.on["continue"](Command(Verb.CONTINUE))
        return self._delivery.take(repeatable)
