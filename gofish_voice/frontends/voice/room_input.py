"""Has speech from the room judged with what the table knows, and sends the result to the table."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from ...dialogue import Command, Expecting, Line, Origin, Scene, Verb
from ...engine import Asked
from ...message import Message
from ...speech.clock import Clock
from ...storage.voice_prints import VoicePrints
from ...table import Said
from .attention import Attention
from .hearing import Heard
from .judging import Clues
from .shared_interpreter import SharedInterpreter
from .turns import Judge, Pace, Turn

if TYPE_CHECKING:
    from .frontend import VoiceFrontend

_FRESH_QUESTION_SECONDS = 30.0


class RoomInput:
    def __init__(
        self, frontend: "VoiceFrontend", interpreter: SharedInterpreter, clock: Clock
    ) -> None:
        self._frontend, self._table = frontend, frontend.table
        self._interpreter, self._clock = interpreter, clock
        self._attention = Attention(VoicePrints(), frontend.scene, self._table.notify, clock.now)
        self._ask_played = False
        self._notify_once = cache(self._table.notify)
        self.note_prompt()
        self.judge = Judge(
            interpreter,
            lambda: self._frontend.scene.context,
            self._heard_echo,
            self._pace,
            self._clues,
            self._attention.settled,
        )

    def note_prompt(self) -> None:
        """The game has just shown a line, or finished speaking."""
        self._prompted_at = self._clock.now()

    def follow(self, lines: Sequence[Line], scene: Scene) -> None:
        self.note_prompt()
        if scene.question or any(isinstance(line.event, Asked) for line in lines):
            self._ask_played = True
        self._attention.follow(lines, scene)

    def check_language(self) -> None:
        """Say so, once, if the recognizer does not know the table's language."""
        code, known = self._frontend.scene.language.code, self._interpreter.languages
        if known and code not in known:
            self._notify_once(Message("voice.other_language", language=code))

    def submit(self, turn: Turn) -> None:
        heard = turn.heard
        if self._is_late_yes(heard):
            self._table.submit(Said())  # An empty line puts the question again.
            return
        assert heard.intent
        # An ask that was refused made no move, and to undo it would undo the one before.
        if turn.corrects and self._ask_played and heard.intent.verb != Verb.UNDO:
            self._table.submit(Said("", Origin.ROOM, Command(Verb.UNDO)))
        self._ask_played = False
        self._table.submit(Said(heard.text, Origin.ROOM, heard.intent))

    def _heard_echo(self) -> None:
        if listener := self._frontend.listener:
            listener.heard_echo()

    def _is_late_yes(self, heard: Heard) -> bool:
        """Long after a question, an "okay" in the room may well be meant for someone else."""
        return (
            heard.intent is not None
            and heard.intent.verb == Verb.YES
            and self._frontend.scene.context.expecting == Expecting.YES_NO
            and self._seconds_waited() > _FRESH_QUESTION_SECONDS
        )

    def _seconds_waited(self) -> float:
        """Seconds since the prompt, divided by the patience setting. With a talk key it is 0."""
        if self._frontend.scene.settings.needs_talk_key or self._frontend.is_talking:
            return 0
        return (self._clock.now() - self._prompted_at) / self._pace().patience

    def _clues(self) -> Clues:
        return self._attention.clues(self._seconds_waited())

    def _pace(self) -> Pace:
        settings = self._frontend.scene.settings
        correctable = not settings.needs_talk_key and self._frontend.interruptible
        return Pace(settings.patience / 100, correctable and self._frontend.scene.free_take_back)
