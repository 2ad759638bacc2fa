"""A game wired as `gofish` wires it, less the terminal, with a patient player at the microphone."""

import threading

from gofish_voice.cli.arguments import parse
from gofish_voice.cli.play import open_table
from gofish_voice.dialogue import Expecting
from gofish_voice.engine import Asked
from gofish_voice.table import Frontend, Said
from support.sound_card import spoken, wait_for

# People repeat themselves when unheard, and a busy machine can drop a stretch of sound.
_VOICES = ("rms", "awb", "rms")


class VoiceGame(Frontend):
    def __init__(self, card, *flags):
        self.card = card
        self.lines = []
        self.scene = None
        self.table = open_table(parse(flags))
        [self.voice] = self.table._frontends
        self.table.attach(self)
        self._thread = threading.Thread(target=self.table.run, daemon=True)

    def __enter__(self):
        self._thread.start()
        self.wait_for(lambda: self.voice.live and self.scene, "the voice to load")
        return self

    def __exit__(self, *_):
        self.table.stop()
        while self.running:
            self.table.hush()
            self._thread.join(0.05)

    def present(self, lines, scene):
        self.scene = scene
        self.lines += lines

    @property
    def running(self):
        return self._thread.is_alive()

    @property
    def ears(self):
        return self.voice.live.ears

    @property
    def transcript(self):
        return "\n".join(map(str, self.lines))

    def asks(self, seat=0):
        """The ranks that a seat has asked for, such as "nine"."""
        events = {id(line.event): line.event for line in self.lines}.values()
        asked = (event for event in events if isinstance(event, Asked) and event.seat == seat)
        return [event.ask.rank.name.lower() for event in asked]

    def wait_for(self, condition, what, seconds=60):
        return wait_for(condition, lambda: f"{what}, after:\n{self.transcript}", seconds)

    def wait_to_read(self, words, times=1):
        self.wait_for(lambda: self.transcript.count(words) >= times, repr(words))

    def wait_until_quiet(self):
        self.wait_for(lambda: not self.voice.busy, "the game to finish speaking")

    def wait_to_speak(self):
        self.wait_for(lambda: self.ears.listening, "the game to listen")
        self.wait_until_quiet()

    def type(self, text):
        """Type a line as a terminal would send it, and wait for the reply."""
        before = len(self.lines)
        self.table.hush()
        self.table.submit(Said(text))
        self.wait_for(lambda: len(self.lines) > before, f"a reply to {text!r}")

    def utter(self, *parts, voice="rms"):
        """Speak now, and wait until the game has made up its mind. True if it replied."""
        before = len(self.lines)
        sounds = [spoken(part, voice) if isinstance(part, str) else part for part in parts]
        self.card.say(*sounds, 0.2)
        self.wait_for(lambda: not self.ears.hearing_speech, "the game to understand")
        self.card.say(0.2)
        return len(self.lines) > before

    def say(self, *parts):
        """Speak in turn until the game replies, and say yes if it checks what it heard."""
        for voice in _VOICES:
            self.wait_to_speak()
            if self.utter(*parts, voice=voice):
                checks = self.scene.prompt.startswith(("Did you say", "Ask ", "Shall I ask"))
                if self.scene.context.expecting == Expecting.YES_NO and checks:
                    self.say("Yes.")
                return
        raise AssertionError(f"{parts} went unheard, after:\n{self.transcript}")
