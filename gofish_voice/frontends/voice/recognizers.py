"""One record for each recognizer, holding all that is particular to it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ...speech import libraries, models
from ...speech.recognizers.parakeet.recognizer import ParakeetRecognizer
from ...speech.recognizers.recognition import Recognizer
from ...speech.recognizers.vosk import VoskRecognizer

_CALIBRATIONS = Path(__file__).with_name("judging") / "calibrations"


@dataclass(frozen=True)
class RecognizerKind:
    """`name` is also that of its model in the catalog, and of its calibration's files.

    Only its models have the file `marker`. `load` takes a model's folder, and how many threads.
    """

    name: str
    marker: str
    load: Callable[[Path, int], Recognizer]

    @property
    def calibration(self) -> Path:
        return _CALIBRATIONS / self.name


def _load_whisper(folder: Path, threads: int) -> Recognizer:
    libraries.load("ctranslate2")
    from ...speech.recognizers.whisper.recognizer import WhisperRecognizer

    return WhisperRecognizer(folder, threads)


#: The best comes first.
RECOGNIZERS = {
    kind.name: kind
    for kind in (
        RecognizerKind("parakeet", "joint.onnx", ParakeetRecognizer),
        RecognizerKind("whisper", "model.bin", _load_whisper),
        RecognizerKind("vosk", "am/final.mdl", VoskRecognizer),
    )
}


def choose_recognizer(recognizer: str | None, model: Path | None) -> str:
    """The one asked for; else the kind in `model`; else the first that is ready to use."""

    def fits(kind: RecognizerKind) -> bool:
        if model is not None:
            return (model / kind.marker).is_file()
        return models.find(kind.name) is not None and not models.obstacle(kind.name)

    fitting = (name for name, kind in RECOGNIZERS.items() if fits(kind))
    return recognizer or next(fitting, models.LIGHT_RECOGNIZER)
