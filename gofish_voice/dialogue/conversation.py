"""Words in, lines out: the one object that a table or a program talks to."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from ..engine import Card, Match, SetupError, shuffled_deck
from ..language import Language, load_language
from ..settings import Plan, SavedGame, Settings
from . import delivery, routing
from .flows import ending, lobby, pausing
from .flows.plans import check_plan
from .intents import Intent, Origin, Sender, Verb
from .lines import Line
from .narration.narrator import Script
from .scene import Phase, Place, Scene, Viewer
from .staging import stage
from .state import State
from .step import Archive, Step
from .understanding import understand
from .understanding.grammar import grammar

MAX_INPUT_LENGTH = 1000
_PATIENCE_SECONDS = 15.0


class Conversation:
    """With players in `plan` it deals at once; otherwise it asks who is playing.

    All that changes is in `state`: keep it and assign it again to step back.
    Raises SetupError if the plan or the deck cannot be played.
    """

    def __init__(
        self,
        plan: Plan,
        settings: Settings,
        *,
        language: Language | None = None,
        seed: int | None = None,
        deck: Sequence[Card] = (),
        archive: Archive | None = None,
        resume: bool = False,
        own_devices: bool = False,
    ) -> None:
        self.state = State(
            language=language or load_language(),
            settings=settings,
            seed=random.getrandbits(62) if seed is None else seed,
            own_devices=own_devices,
            plan=plan,
            top_cards=tuple(deck),
        )
        if plan.players:
            check_plan(plan, self.language)
        shuffled_deck(plan.rules.ranks, random.Random(0), deck)
        self._archive, self._resume = archive, resume
        # Whether the last input should cut off whatever is still being spoken.
        self.interrupts = False

    def start(self) -> list[Line]:
        return self._run(lambda step: lobby.greet(step, self._resume))

    def warm_up(self) -> None:
        """Build the grammar now, while the player reads, and not on their first word."""
        grammar(self.language)

    def hear(self, text: str, sender: Sender = Origin.HOST, sure: bool = True) -> list[Line]:
        """Typed text always gets a reply. Speech that was not meant for the game gets none."""
        if len(text) > MAX_INPUT_LENGTH:
            limit = f"{MAX_INPUT_LENGTH:,}"
            return self._run(lambda s: s.say("refusal.too_long", s.device, limit=limit), sender)
        if not text.strip() and sender != Origin.ROOM:
            return self._run(routing.press_enter, sender)
        intent = understand(text, self.state.context(sender), sender == Origin.ROOM)
        return self.act(replace(intent, sure=False) if intent and not sure else intent, sender)

    def act(self, intent: Intent | None, sender: Sender = Origin.HOST) -> list[Line]:
        """Take the ready-made intent of a key, a tap or a recognizer."""
        lines = self._run(lambda step: routing.take(step, intent), sender)
        self.interrupts |= sender == Origin.ROOM and intent is not None and intent.verb == Verb.STOP
        return lines

    def deal(self, plan: Plan) -> list[Line]:
        def deal(step: Step) -> None:
            check_plan(plan, self.language)
            step.state = replace(step.state, plan=plan, pause=None)
            lobby.deal(step)

        return self._run(deal)

    def pause(self, reason: str) -> list[Line]:
        def pause(step: Step) -> None:
            step.script.add(Line(reason, brief=reason))
            step.state = replace(step.state, headphones=False)
            pausing.pause(step)

        return self._run(pause)

    def refuse_stale(self, sender: Sender) -> list[Line]:
        return self._run(lambda step: step.remark("turn.stale"), sender)

    @property
    def patience(self) -> float | None:
        """After how many quiet seconds to call `silence`. Only a child is ever nudged."""
        state = self.state
        return _PATIENCE_SECONDS if state.coached and not (state.pause or state.asleep) else None

    def silence(self) -> list[Line]:
        return self._run(routing.mind_silence) if self.patience else []

    def close(self) -> list[Line]:
        return self._run(ending.close)

    @property
    def is_closed(self) -> bool:
        return self.state.phase == Phase.CLOSED

    @property
    def language(self) -> Language:
        return self.state.language

    @property
    def game(self) -> SavedGame | None:
        """The game to save. A lesson is not one."""
        return None if self.state.lesson else self.state.game

    @property
    def match(self) -> Match | None:
        return self.state.match if self.state.game else None

    def offer_voices(self, names: Sequence[str]) -> list[Line]:
        self.state = replace(self.state, voices=tuple(names))
        return []

    def may_see(self, viewer: Viewer, line: Line) -> bool:
        return self.state.may_see(viewer, line.audience)

    def scene(self, viewer: Viewer = Place.MACHINE) -> Scene:
        return stage(self.state, viewer)

    def _run(self, handler: Callable[[Step], None], sender: Sender = Origin.HOST) -> list[Line]:
        self.interrupts = False
        if self.is_closed:
            return []
        step = Step(self.state, sender, Script(self.state.told), self._archive)
        try:
            # Only a person's seat may speak: a computer's would be a way to read its hand.
            if step.device in (None, *self.state.seating.humans):
                handler(step)
            else:
                step.remark("turn.not_now")
        except SetupError as error:
            step.narrator.refuse(error)
        self.state, lines = delivery.finish(step)
        self.interrupts = step.device is None and bool(lines)
        return lines
