"""A recognizer joined to the dialogue's grammar: samples in, a verdict out.

Play, `gofish hear` and the benchmark all come through here.
"""

from pathlib import Path

from ...dialogue import Context, phrasebook
from ...speech import models
from ...speech.audio.waveform import Samples
from ...speech.errors import SpeechError
from ...speech.recognizers.recognition import Recognizer, Vocabulary
from ...speech.recognizers.vosk import VoskRecognizer, is_vosk_model
from .judging import Heard, judge

__all__ = ["Heard", "Hearing", "Stream", "choose_recognizer", "open_hearing"]


class Stream:
    """One utterance, fed as it arrives. `heard` may be asked at each pause."""

    def __init__(self, recognizer: Recognizer, context: Context) -> None:
        book = phrasebook(context)
        vocabulary = Vocabulary(book.phrases, book.slots, book.open_ended, book.pieces)
        self._stream = recognizer.start(vocabulary)
        self._context = context

    def feed(self, samples: Samples) -> None:
        self._stream.feed(samples)

    def heard(self) -> Heard:
        return judge(self._stream.hypotheses(), self._context)


class Hearing:
    """Use it from one thread at a time. Samples are mono, at 16 kHz."""

    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer

    def start(self, context: Context) -> Stream:
        return Stream(self._recognizer, context)

    def hear(self, samples: Samples, context: Context) -> Heard:
        stream = self.start(context)
        stream.feed(samples)
        return stream.heard()


def choose_recognizer(recognizer: str | None, model: Path | None) -> str:
    """The one asked for; else the kind in `model`; else Whisper, unless only Vosk is present."""
    if recognizer is not None:
        return recognizer
    if model is not None:
        return "vosk" if is_vosk_model(model) else "whisper"
    return "vosk" if models.find("vosk") and not models.find("whisper") else "whisper"


def open_hearing(recognizer: str | None, model: Path | None) -> Hearing:
    """Load "whisper" or "vosk", from `model` or from among the downloads. Downloads nothing."""
    name = choose_recognizer(recognizer, model)
    if model is None:
        model = models.find(name) or models.require(name)
    elif not model.is_dir():
        raise SpeechError(f"There is no folder {model}; give --model the folder of a model.")
    if name == "vosk":
        return Hearing(VoskRecognizer(model))
    try:
        from ...speech.recognizers.whisper.recognizer import WhisperRecognizer
    except (ImportError, OSError) as error:
        raise SpeechError(
            "Whisper does not run on this computer; use '--recognizer vosk'."
        ) from error
    return Hearing(WhisperRecognizer(model))
