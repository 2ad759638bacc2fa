"""Has speech from the room judged with what the table knows, and sends the result to the table."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...dialogue import Command, Expecting, Line, Origin, Scene, Verb
from ...engine import Asked
from ...message import Message
from ...speech.clock import Clock
from ...storage.voice_prints import VoicePrints
from ...table import Said, Table
from .attention import Attention
from .hearing import Heard
from .judging import Clues
from .shared_interpreter import SharedInterpreter
from .turns import Judge, Pace, Turn

if TYPE_CHECKING:
    from .live import LiveVoice

_FRESH_QUESTION_SECONDS = 30.0


class RoomInput:
    def __init__(
        self,
        table: Table,
        scene: Scene,
        interpreter: SharedInterpreter,
        clock: Clock,
        live: "LiveVoice",
    ) -> None:
        self._table, self._scene, self._clock = table, scene, clock
        self._live = live
        self._attention = Attention(VoicePrints(), table.notify, clock.now)
        self._ask_played = False
        self._languages_refused: set[str] = set()
        self.interpreter = interpreter
        #: When the game last showed a line or finished speaking.
        self.prompted_at = clock.now()
        self.judge = Judge(
            interpreter,
            lambda: self._scene.context,
            live.heard_echo,
            self._pace,
            self._clues,
            self._attention.settled,
        )

    def follow(self, lines: Sequence[Line], scene: Scene) -> None:
        self._scene, self.prompted_at = scene, self._clock.now()
        self._ask_played = self._ask_played or any(isinstance(line.event, Asked) for line in lines)
        self._attention.follow(lines, scene)

    def check_language(self) -> None:
        """Say so, once, if the recognizer does not know the table's language."""
        code, known = self._scene.language.code, self.interpreter.languages
        if known and code not in (*known, *self._languages_refused):
            self._languages_refused.add(code)
            self._table.notify(Message("voice.other_language"))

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

    def _is_late_yes(self, heard: Heard) -> bool:
        """Long after a question, an "okay" in the room may well be meant for someone else."""
        return (
            heard.intent is not None
            and heard.intent.verb == Verb.YES
            and self._scene.context.expecting == Expecting.YES_NO
            and self._seconds_waited() > _FRESH_QUESTION_SECONDS
        )

    def _seconds_waited(self) -> float:
        """Since the prompt, and less for a player who needs more time. A talk key is a prompt."""
        if self._scene.settings.needs_talk_key or self._live.game_talking:
            return 0
        return (self._clock.now() - self.prompted_at) / self._pace().patience

    def _clues(self) -> Clues:
        return self._attention.clues(self._seconds_waited())

    def _pace(self) -> Pace:
        settings = self._scene.settings
        correctable = not settings.needs_talk_key and self._live.hears_over_game
        return Pace(settings.patience / 100, correctable and self._scene.free_take_back)
