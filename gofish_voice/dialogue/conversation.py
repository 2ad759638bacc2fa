"""Words in, beats out: the one object that a table or a program talks to."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ..engine import Card, Match, SetupError, shuffled_deck
from ..language import Language, load_language
from ..message import Message
from ..plan import Plan
from ..saved import SavedGame
from ..settings import Settings
from . import delivery, routing, scanning
from .beats import Beat
from .equipment import Archive, Errand
from .flows import ending, lobby, pausing, saved_games
from .flows.plans import check_plan
from .intents import Intent, Origin, Sender, Verb
from .lines import Line
from .listeners import lines_for
from .scene import Phase, Place, Scene, Viewer
from .staging import stage
from .state import State
from .step import Step
from .understanding import is_question, understand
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
        resume: SavedGame | bool = False,
        own_devices: bool = False,
    ) -> None:
        self.state = State(
            first_language=language or load_language(),
            settings=settings,
            seed=random.getrandbits(62) if seed is None else seed,
            is_seeded=seed is not None,
            own_devices=own_devices,
            plan=plan,
            top_cards=tuple(deck),
        )
        if plan.players:
            check_plan(plan, self.state.language)
        shuffled_deck(plan.rules.ranks, random.Random(0), deck)
        self._archive, self._resume = archive, resume
        # Whether the last input should cut off whatever is still being spoken.
        self.interrupts = False
        self._errands: list[Errand] = []

    def start(self) -> list[Beat]:
        return self._run(lambda step: saved_games.greet(step, self._resume))

    def warm_up(self) -> None:
        """Build the grammar now, while the player reads, and not on their first word."""
        known = grammar(self.language)
        if not self.state.game:
            known.dictionary.get("")

    def hear(
        self,
        text: str,
        sender: Sender = Origin.HOST,
        sure: bool = True,
        prompt_id: str | None = None,
    ) -> list[Beat]:
        """Typed text always gets a reply. Speech that was not meant for the game gets none."""
        if len(text) > MAX_INPUT_LENGTH:
            limit = f"{MAX_INPUT_LENGTH:,}"
            return self._run(lambda s: s.say("refusal.too_long", s.device, limit=limit), sender)
        if not text.strip() and sender != Origin.ROOM:
            return self._run(routing.press_enter, sender, prompt_id)
        context = self.state.context(sender)
        intent = understand(text, context, sender == Origin.ROOM)
        if intent is None:
            asked = is_question(text, context.language)
            return self._run(lambda step: routing.handle(step, None, asked), sender)
        return self.act(intent if sure else replace(intent, sure=False), sender, prompt_id)

    def act(
        self, intent: Intent, sender: Sender = Origin.HOST, prompt_id: str | None = None
    ) -> list[Beat]:
        """Take the ready-made intent of a key, a tap or a recognizer.

        With a scene's `prompt_id`, a reply counts only while that question is still the sender's.
        """
        beats = self._run(lambda step: routing.handle(step, intent), sender, prompt_id)
        self.interrupts |= sender == Origin.ROOM and intent.verb == Verb.STOP
        return beats

    def deal(self, plan: Plan) -> list[Beat]:
        def deal(step: Step) -> None:
            check_plan(plan, self.state.language)
            step.update(plan=plan, pause=None)
            lobby.deal(step)

        return self._run(deal)

    def pause(self, reason: Message | str) -> list[Beat]:
        def pause(step: Step) -> None:
            step.narrator.quote(reason)
            step.update(headphones=False)
            pausing.pause(step)

        return self._run(pause)

    def refuse_stale(self, sender: Sender) -> list[Beat]:
        return self._run(lambda step: step.remark("turn.stale"), sender)

    @property
    def patience(self) -> float | None:
        """After how many quiet seconds to call `silence`: to scan on, or to nudge a child."""
        state, settings = self.state, self.state.settings
        by_switch = scanning.devices(state) + [at for at, s in state.scans.items() if s.stopped]
        if (paces := scanning.paces(state)) or {None, state.attending}.intersection(by_switch):
            return max(paces.values(), default=None)
        nudges = state.coached and not (state.pause or state.asleep or state.phase == Phase.RESTING)
        return _PATIENCE_SECONDS * settings.patience / 100 if nudges else None

    def silence(self) -> list[Beat]:
        handler = scanning.move_on if scanning.paces(self.state) else routing.mind_silence
        return self._run(handler) if self.patience else []

    def close(self) -> list[Beat]:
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
        state = self.state
        if state.lesson or not state.game:
            return None
        next_plan = None if state.in_mid_game else state.plan
        return replace(
            state.game,
            own_settings=state.own_settings,
            hidden_hands=state.hidden_hands,
            next_plan=next_plan,
        )

    @property
    def match(self) -> Match | None:
        return self.state.match if self.state.game else None

    def equip(self, **changes: Any) -> list[Beat]:
        """Change fields of the `Equipment`."""
        self.state = replace(self.state, equipment=replace(self.state.equipment, **changes))
        return []

    def pop_errands(self) -> list[Errand]:
        errands, self._errands = self._errands, []
        return errands

    def lines(self, beats: Sequence[Beat], viewer: Viewer | None = None) -> list[Line]:
        """The last reply as `viewer` may know it, in their language and with their scenes.

        With no viewer, it is every audience's lines, in the table's language.
        """
        return lines_for(viewer, beats, self.state)

    def scene(self, viewer: Viewer = Place.MACHINE) -> Scene:
        return stage(self.state, viewer)

    def _run(
        self,
        handler: Callable[[Step], None],
        sender: Sender = Origin.HOST,
        prompt_id: str | None = None,
    ) -> list[Beat]:
        self.interrupts = False
        if self.is_closed:
            return []
        step = Step(self.state, sender, self._archive, prompt_id)
        try:
            # Only a person's seat may speak: a computer's would be a way to read its hand.
            if step.device in (None, *self.state.seating.owned_by_people):
                handler(step)
            else:
                step.remark("turn.not_now")
        except SetupError as error:
            step.narrator.quote(error, step.device)
        self.state, beats = delivery.finish(step)
        self.interrupts = not isinstance(sender, int) and bool(beats)
        self._errands += step.errands
        return beats
