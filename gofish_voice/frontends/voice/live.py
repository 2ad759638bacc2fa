"""Joins the table to the speaker and the microphone, and each of those to the other."""

import logging
import threading
from collections.abc import Iterator, Sequence

from ...dialogue import Command, Expecting, Line, Origin, Phase, Scene, SettingChange, Verb
from ...engine import Asked
from ...language import Message, as_pronounced
from ...speech import models
from ...speech.audio.devices import SoundSystem
from ...speech.audio.reference import Reference
from ...speech.errors import SpeechError
from ...speech.listening import webrtc
from ...speech.voices import voice_names
from ...storage.voice_prints import VoicePrints
from ...table import Said, Table
from .attention import Attention
from .hearing import Heard
from .judging import Clues
from .microphone import Microphone, MicrophoneSettings
from .recordings import CUE, sentences
from .shared_interpreter import SharedInterpreter
from .speaker import Speaker, SpeakerSettings, Step
from .turns import Judge, Pace, Turn

_log = logging.getLogger(__name__)

_GOODBYE_SECONDS = 10.0
_FRESH_QUESTION_SECONDS = 30.0
_SOFTEST_SWITCH_DB = -60.0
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
        system = system or SoundSystem()
        self._clock = system.clock
        self._table = table
        self._scene = scene
        self._interpreter = interpreter
        self._closed = threading.Event()
        self._attention = Attention(VoicePrints(), self.notify, self._clock.now)
        self._deaf_to: set[str] = set()
        self._voices_tried: set[str] = set()
        self._voices_coming: set[str] = set()
        self._following = threading.Lock()
        self._cue_due = False
        self._pausing = False
        self._ask_played = False
        self._last_told = self._clock.now()
        self.speaker: Speaker | None = None
        self.microphone: Microphone | None = None
        reference = Reference()
        if speak:
            with self._following:
                self.speaker = Speaker(self, system, reference, self._speaker_settings())
        if interpreter:
            settings = _microphone_settings(scene)
            judge = Judge(
                interpreter,  # type: ignore[arg-type]
                lambda: self._scene.context,
                self._heard_echo,
                self._pace,
                self._clues,
                self._attention.settled,
            )
            self.microphone = Microphone(self, system, reference, interpreter, judge, settings)

    @property
    def busy(self) -> bool:
        """Whether the game or a player is speaking."""
        return bool(self.speaker and self.speaker.talking) or self.player_talking()

    @property
    def listening(self) -> bool:
        return bool(self.microphone and self.microphone.listening)

    def present(self, lines: Sequence[Line], scene: Scene) -> None:
        self._scene = scene
        self._pausing = self._pausing and scene.phase in _IN_PLAY
        self._last_told = self._clock.now()
        self._ask_played = self._ask_played or any(isinstance(line.event, Asked) for line in lines)
        if self.microphone:
            self._attention.follow(lines, scene)
            self._mind_language()
            self.microphone.follow(_microphone_settings(scene))
        if self.speaker:
            self._follow_settings()
            steps = [step for line in lines for step in _steps(line, scene)]
            self._cue_due = self._cue_due or bool(steps and _talks(scene))
            self.speaker.say(steps)
            likely = (as_pronounced(text, scene.deck) for text in scene.likely)
            self.speaker.prepare(each for text in likely for each in sentences(text))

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
        self._closed.set()
        if self.microphone:
            self.microphone.close()
        if self.speaker:
            self.speaker.close(_GOODBYE_SECONDS)

    # What the speaker and the microphone call, on their own threads.

    def notify(self, message: Message | str) -> None:
        _log.info("%s", message, exc_info=message if isinstance(message, SpeechError) else None)
        self._table.notify(message)

    def heard(self, turn: Turn) -> None:
        heard, played = turn.heard, self._ask_played
        self.hush()
        if self._is_late_yes(heard):
            self._table.submit(Said())  # An empty line puts the question again.
            return
        assert heard.intent
        # An ask that was refused made no move, and to undo it would take back the one before.
        if turn.corrects and played and heard.intent.verb != Verb.UNDO:
            self._table.submit(Said("", Origin.ROOM, Command(Verb.UNDO)))
        self._ask_played = False
        self._table.submit(Said(heard.text, Origin.ROOM, heard.intent))

    def switch_pressed(self) -> None:
        self.hush()
        self._table.submit(Said("", Origin.ROOM, Command(Verb.PICK)))

    def microphones_changed(self, names: Sequence[str], hearing: bool) -> None:
        self._table.offer_microphones(names, hearing)

    def go_back_to(self, microphone: str | None) -> None:
        self._table.submit(Said(intent=SettingChange((("microphone", microphone),))))

    def secrets_overheard(self) -> None:
        if self.speaker:
            self.speaker.drop_secrets()
        self.secrets_unsafe(Message("voice.headphones.leaking"))

    def talked_over(self) -> None:
        if self.speaker:
            self.speaker.hold()

    def player_talking(self) -> bool:
        return bool(self.microphone and self.microphone.hearing_speech)

    def started_listening(self) -> None:
        self._cue_due = True
        if self.speaker and not self.speaker.talking:
            self.fell_silent()

    def fell_silent(self) -> None:
        self._last_told = self._clock.now()
        due, self._cue_due = self._cue_due, False
        settings = _microphone_settings(self._scene)
        listening = self.listening and not settings.push_to_talk and settings.switch_level is None
        if due and listening and not (self._scene.asleep or self.player_talking()):
            self._cue()

    def voice_opened(self, name: str) -> None:
        def offer() -> None:
            names = voice_names(self._scene.language.code)
            self._table.offer_voices(list(dict.fromkeys([name, *names])))

        # Asking the system for its voices would hold up the greeting.
        threading.Thread(target=offer, daemon=True).start()

    def secrets_unsafe(self, fault: Message) -> None:
        scene = self._scene
        if scene.secret and scene.phase in _IN_PLAY and not self._pausing:
            self._pausing = True
            self._table.pause(fault)

    def _is_late_yes(self, heard: Heard) -> bool:
        """Long after a question, an "okay" in the room may well be meant for someone else."""
        return (
            heard.intent is not None
            and heard.intent.verb == Verb.YES
            and self._scene.context.expecting == Expecting.YES_NO
            and not self._scene.settings.needs_talk_key
            and self._clock.now() - self._last_told
            > _FRESH_QUESTION_SECONDS * self._pace().patience
        )

    def _cue(self) -> None:
        if self.speaker and self._scene.settings.sounds:
            self.speaker.say([Step(CUE)])

    def _follow_settings(self) -> None:
        with self._following:
            if self.speaker:
                self.speaker.follow(self._speaker_settings())

    def _speaker_settings(self) -> SpeakerSettings:
        """Also starts the download of a voice that they need."""
        scene, settings = self._scene, self._scene.settings
        private = (settings.private_device if scene.secret else None) or None
        if private is None and scene.headphones:
            private = settings.speaker or ""
        if missing := _talks(scene) and _missing_voice(settings.voice, scene.language.code):
            self._download_voice(missing)
        return SpeakerSettings(
            talks=_talks(scene),
            voice=None if missing else settings.voice,
            language=scene.language.code,
            downloading=bool(self._voices_coming),
            rate=scene.rate,
            volume=settings.volume / 100,
            device=settings.speaker,
            private=private,
        )

    def _download_voice(self, name: str) -> None:
        def download() -> None:
            try:
                models.fetch_with_news(name, self.notify, self._closed.is_set)
            except SpeechError as fault:
                self.notify(fault)
            self._voices_coming.discard(name)
            self._follow_settings()

        if name not in self._voices_tried:
            self._voices_tried.add(name)
            self._voices_coming.add(name)
            threading.Thread(target=download, name="download", daemon=True).start()

    def recognizer_ready(self) -> None:
        self._mind_language()
        if self.speaker and _talks(self._scene) and not webrtc.available():
            self.notify(Message("voice.no_canceller"))

    def _mind_language(self) -> None:
        code = self._scene.language.code
        known = self._interpreter.languages if self._interpreter else ()
        if known and code not in (*known, *self._deaf_to):
            self._deaf_to.add(code)
            self.notify(Message("voice.other_language"))

    def _clues(self) -> Clues:
        prompted = self._scene.settings.needs_talk_key or (self.speaker and self.speaker.talking)
        waited = 0 if prompted else self._clock.now() - self._last_told
        return self._attention.clues(waited / self._pace().patience)

    def _heard_echo(self) -> None:
        if self.microphone:
            self.microphone.heard_echo()

    def _pace(self) -> Pace:
        scene = self._scene
        correctable = not scene.settings.needs_talk_key and (
            not self.speaker or bool(self.microphone and self.microphone.interruptible)
        )
        return Pace(scene.settings.patience / 100, correctable and scene.free_take_back)


def _microphone_settings(scene: Scene) -> MicrophoneSettings:
    settings = scene.settings
    loudness = settings.scan_sound if settings.scan else None
    return MicrophoneSettings(
        settings.microphone,
        settings.needs_talk_key,
        settings.patience / 100,
        switch_level=None if loudness is None else _SOFTEST_SWITCH_DB + loudness / 2,
    )


def _missing_voice(chosen: str | None, language: str) -> str | None:
    """The natural voice to download for this setting, if any."""
    name = (chosen or models.DEFAULT_VOICE).strip().casefold()
    model = models.CATALOG.get(name)
    natural = model and model.kind == "voice" and language in model.speaks
    return name if natural and models.piper_installed() and not models.find(name) else None


def _talks(scene: Scene) -> bool:
    """Never two voices at once: a screen reader speaks in place of ours."""
    return not (scene.settings.screen_reader or scene.settings.reader_speech)


def _steps(line: Line, scene: Scene) -> Iterator[Step]:
    secret = scene.secret and line.audience is not None
    if line.sound and scene.settings.sounds:
        yield Step(line.sound, secret)
    if _talks(scene):
        text = as_pronounced(line.text, scene.deck)
        yield from (Step(sentence, secret) for sentence in sentences(text, line.character))
