"""The public API for programs that record sound themselves, with SpeechRecognition."""

import threading
from functools import cache
from typing import TYPE_CHECKING

from ...api import Conversation
from ...dialogue import Line, Origin

if TYPE_CHECKING:
    from speech_recognition import AudioData

    from .hearing import Interpreter

_one_at_a_time = threading.Lock()


class VoiceConversation(Conversation):
    """A `Conversation` that also takes recorded speech."""

    def hear_audio(self, audio: "AudioData", *, recognizer: str | None = None) -> list[Line]:
        """The reply to one utterance: none if it was not meant for the game, a check if in doubt.

        The first call loads the best recognizer that is downloaded, or the one that is named.
        Raises SpeechError if it is not downloaded, or if the sound lasts over a minute.
        """
        from ...speech.audio.files import decode, for_recognizer

        samples = for_recognizer(decode(audio.get_wav_data(convert_width=2), "AudioData"))
        dialogue = self._conversation
        with _one_at_a_time:
            heard = _interpreter(recognizer).hear(samples, dialogue.scene().context)
        return dialogue.lines(dialogue.act(heard.intent, Origin.ROOM)) if heard.intent else []


@cache
def _interpreter(recognizer: str | None) -> "Interpreter":
    from ...speech import models
    from .hearing import open_interpreter

    return open_interpreter(recognizer and models.lookup(recognizer).name, None)
