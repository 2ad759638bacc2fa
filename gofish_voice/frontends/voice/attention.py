"""Follows one game to give the judge its clues, and adds to the speaker's voice print."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache

from ...dialogue import AskFor, Expecting, Intent, Line, Scene, Verb
from ...engine import Asked
from ...language import Message
from ...storage.voice_prints import VoicePrintError, VoicePrints
from .judging import Clues, Heard
from .judging.clues import Chance
from .vocabulary import AWAITING_A_CARD

# An utterance counts as a second try only this soon after one that made no move.
_RETRY_SECONDS = 15.0


@dataclass
class _Tries:
    """What has been said towards the next move. `checked` is the guess that awaits an answer."""

    earlier: Sequence[Chance] = ()
    said_at: float = 0.0
    refused: set[Intent] = field(default_factory=set)
    checked: Heard | None = None


class Attention:
    """Any thread may call it. Faults of the disk go to `notify`, once each."""

    def __init__(
        self,
        prints: VoicePrints,
        scene: Scene,
        notify: Callable[[Message], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._prints, self._scene, self._clock = prints, scene, clock
        self._notify_once = cache(notify)
        self._tries = _Tries()
        self._lock = threading.RLock()

    def follow(self, lines: Sequence[Line], scene: Scene) -> None:
        with self._lock:
            before, self._scene = self._scene, scene
            tries = self._tries
            asks = [line.event for line in lines if isinstance(line.event, Asked)]
            if asks or _position(before) != _position(scene):
                if asks and tries.checked:
                    self._learn_from(tries.checked, asks[0], before)
                self._tries = _Tries()
            elif tries.checked and tries.checked.intent and _went_back_to_asking(before, scene):
                tries.refused.add(tries.checked.intent)
                tries.checked = None

    def clues(self, seconds_since_prompt: float) -> Clues:
        with self._lock:
            scene, tries = self._scene, self._tries
            # A guess that was picked from a secret hand would give it away when said aloud.
            usable = scene.seat == scene.context.seat and (scene.headphones or not scene.secret)
            recent = self._clock() - tries.said_at < _RETRY_SECONDS or tries.refused
            takes = {}
            with self._faults_told():
                takes = self._prints.takes(() if scene.learning else _speakers(scene))
            return Clues(
                seconds_since_prompt,
                frozenset(group.rank for group in scene.hand) if usable and scene.hand else None,
                tries.earlier if recent else (),
                frozenset(tries.refused),
                takes,
            )

    def settled(self, heard: Heard) -> None:
        """Call it once for each whole utterance, before the table is told."""
        with self._lock:
            scene, tries, intent = self._scene, self._tries, heard.intent
            if intent and intent.verb == Verb.TAKE and heard.take and scene.learning:
                with self._faults_told():
                    self._prints.add(scene.learning.player, scene.learning.words[0], heard.take)
                return
            doubts = [] if heard.sure else heard.chances
            if isinstance(intent, AskFor) or scene.context.expecting != Expecting.YES_NO:
                tries.earlier = doubts
                tries.checked = heard if doubts and isinstance(intent, AskFor) else None
            else:  # The ask that is being checked may yet be tried again.
                tries.earlier = [c for c in tries.earlier if c.intent.verb == Verb.ASK]
                tries.earlier += [c for c in doubts if c.intent.verb != Verb.ASK]
                if doubts and intent and intent.verb == Verb.NO:
                    tries.checked = None  # It may have been a yes, so the guess is not ruled out.
            tries.said_at = self._clock()

    def _learn_from(self, checked: Heard, played: Asked, scene: Scene) -> None:
        """Add a confirmed lone word to the print, if only one person can have said it."""
        guess, names = checked.intent, _speakers(scene)
        if not (isinstance(guess, AskFor) and guess.rank == played.ask.rank and len(names) == 1):
            return
        with self._faults_told():
            consented = self._prints.load(names[0]).keeps_learning
            if consented and checked.take and len(checked.text.split()) == 1:
                self._prints.add(names[0], scene.deck.card(played.ask.rank).word, checked.take)

    @contextmanager
    def _faults_told(self) -> Iterator[None]:
        try:
            yield
        except VoicePrintError as fault:
            self._notify_once(fault)


def _position(scene: Scene) -> object:
    """Changes with every move, even one that no line tells of."""
    return scene.turn, scene.pond, [(seat.cards, seat.books) for seat in scene.seats]


def _went_back_to_asking(before: Scene, after: Scene) -> bool:
    return (
        before.context.expecting == Expecting.YES_NO and after.context.expecting in AWAITING_A_CARD
    )


def _speakers(scene: Scene) -> tuple[str, ...]:
    players, seat = scene.context.players, scene.context.seat
    return players[seat].members if players and seat is not None else ()
