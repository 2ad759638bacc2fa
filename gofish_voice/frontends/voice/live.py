"""Makes the speaker and the microphone take turns, and passes the table's lines to both."""

from collections.abc import Sequence

from ...dialogue import Line, Phase, Scene
from ...message import Message
from ...speech.audio.devices import SoundSystem
from ...speech.audio.reference import Reference
from ...table import Table
from .microphone import Microphone
from .recordings import CUE
from .room_input import RoomInput
from .shared_interpreter import SharedInterpreter
from .speaker import Speaker
from .speaking_plan import Item, SpeakerSettings, items_of, likely_sentences

_GOODBYE_SECONDS = 10.0
_IN_PLAY = Phase.PLAYING, Phase.COVERED


class LiveVoice:
    def __init__(
        self,
        table: Table,
        scene: Scene,
        interpreter: SharedInterpreter | None,
        speak: bool,
        system: SoundSystem | None,
    ) -> None:
        system, reference = system or SoundSystem(), Reference()
        self._table, self._scene, self._clock = table, scene, system.clock
        self._cue_due = self._pausing = False
        self._input: RoomInput | None = None
        self.speaker: Speaker | None = None
        self.microphone: Microphone | None = None
        if speak:
            self.speaker = Speaker(self, table, system, reference, SpeakerSettings.of(scene))
        if interpreter:
            self._input = RoomInput(table, scene, interpreter, system.clock, self)
            self.microphone = Microphone(self, table, system, reference, self._input)

    @property
    def game_talking(self) -> bool:
        return bool(self.speaker and self.speaker.talking)

    @property
    def player_talking(self) -> bool:
        return bool(self.microphone and self.microphone.hearing_speech)

    @property
    def listening(self) -> bool:
        return bool(self.microphone and self.microphone.listening)

    @property
    def hears_over_game(self) -> bool:
        return not self.speaker or bool(self.microphone and self.microphone.interruptible)

    def present(self, lines: Sequence[Line], scene: Scene) -> None:
        self._scene = scene
        self._pausing = self._pausing and scene.phase in _IN_PLAY
        if self.microphone and self._input:
            self._input.follow(lines, scene)
            self.microphone.follow(scene.settings)
        if self.speaker:
            settings = SpeakerSettings.of(scene)
            items = [item for line in lines for item in items_of(line, scene)]
            self._cue_due = self._cue_due or bool(items and settings.talks)
            self.speaker.follow(settings)
            self.speaker.say(items)
            self.speaker.prepare(likely_sentences(scene))

    def hush(self) -> None:
        if self.speaker:
            self._cue_due = False
            self.speaker.hush()

    def talk(self) -> None:
        self.hush()
        if self.microphone and self.listening:
            self.microphone.talk()
            self._cue()

    def close(self) -> None:
        if self.microphone:
            self.microphone.close()
        if self.speaker:
            self.speaker.close(_GOODBYE_SECONDS)

    # The speaker and the microphone call these, on their own threads.

    def talked_over(self) -> None:
        if self.speaker:
            self.speaker.hold()

    def heard_echo(self) -> None:
        if self.microphone:
            self.microphone.heard_echo()

    def started_listening(self) -> None:
        self._cue_due = True
        if self.speaker and not self.speaker.talking:
            self.fell_silent()

    def fell_silent(self) -> None:
        """Everything queued has been said, or hushed."""
        if self._input:
            self._input.prompted_at = self._clock.now()
        due, self._cue_due = self._cue_due, False
        awaits_words = self.microphone and self.microphone.awaits_words
        if due and awaits_words and not (self._scene.asleep or self.player_talking):
            self._cue()

    def secrets_overheard(self) -> None:
        if self.speaker:
            self.speaker.drop_secrets()
        self.secrets_unsafe(Message("voice.headphones.leaking"))

    def secrets_unsafe(self, fault: Message) -> None:
        """A secret hand cannot be read in private, so the game pauses."""
        if self._scene.secret and self._scene.phase in _IN_PLAY and not self._pausing:
            self._pausing = True
            self._table.pause(fault)

    def _cue(self) -> None:
        if self.speaker and self._scene.settings.sounds:
            self.speaker.say([Item(CUE)])
