"""The program that runs pyttsx3, apart from the game.

pyttsx3's drivers want the main thread, print as they please and can hang, so they get a process of
their own. It only ever writes speech to a file, because `say` loses utterances and cannot be
stopped. Requests and answers are lines of JSON. It is run by its path and imports nothing of ours.
"""

import base64
import json
import os
import queue
import shutil
import tempfile
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

_CREATE_FOR_WRITE = 3


class _ForgivingToken:
    """A SAPI voice. Given one that lacks an attribute, or has two languages, pyttsx3 lists none."""

    def __init__(self, token: Any) -> None:
        self._token = token
        self.Id: str = token.Id

    def GetDescription(self) -> str:  # noqa: N802
        with suppress(Exception):
            return str(self._token.GetDescription())
        return self.Id.rpartition("\\")[2]

    def GetAttribute(self, name: str) -> str:  # noqa: N802
        with suppress(Exception):
            first: str = self._token.GetAttribute(name).partition(";")[0]
            return f"{int(first, 16):x}" if name == "Language" else first
        return "0"


def _save_with_sapi(voice: Any, text: str, path: str) -> None:
    """pyttsx3's own first asks for the present output, which fails where there is no speaker."""
    from comtypes.client import CreateObject

    stream = CreateObject("SAPI.SPFileStream")
    stream.Open(path, _CREATE_FOR_WRITE)
    voice.AudioOutputStream = stream
    voice.Speak(text)
    stream.close()


class Synthesizer:
    def __init__(self) -> None:
        import pyttsx3

        self._engine = pyttsx3.init()
        driver = self._engine.proxy._driver
        if self._engine.driver_name == "sapi5":
            describe = driver._toVoice
            driver._toVoice = lambda token: describe(_ForgivingToken(token))
            driver.save_to_file = partial(_save_with_sapi, driver._tts)
        if self._engine.driver_name == "espeak":
            # Each run ends with a stop, which throws away a rate or voice that eSpeak's own thread
            # has not yet got round to.
            driver.stop = lambda: None
        self._finished = threading.Event()
        self._failed = False
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        self._engine.connect("error", self._fail)

    def voices(self) -> list[dict[str, Any]]:
        default = self._engine.getProperty("voice")
        return [
            {
                "id": str(voice.id),
                "name": str(voice.name),
                "language": str(next(iter(voice.languages), "")),
                "gender": str(voice.gender),
                "is_default": voice.id == default,
            }
            for voice in self._engine.getProperty("voices")
        ]

    def speak(self, path: Path, text: str, voice: str | None, rate: int) -> bytes:
        self._finished.clear()
        self._failed = False
        # Holds the commands back until the loop runs; without it, later utterances are lost.
        self._engine.proxy.setBusy(True)
        if voice:
            self._engine.setProperty("voice", voice)
        self._engine.setProperty("rate", rate)
        self._engine.save_to_file(text, str(path))
        self._engine.runAndWait()
        if self._engine.driver_name != "sapi5":  # Which has finished by now, and never says so.
            self._finished.wait()
        if self._failed:
            raise RuntimeError("the driver reported an error")
        audio = path.read_bytes()
        path.unlink()
        return audio

    def _fail(self, **_: object) -> None:
        self._failed = True
        self._finished.set()


def _read_requests(pipe: IO[str], requests: queue.SimpleQueue[str], folder: Path) -> None:
    """The pipe closes when the game ends, however it ends, and even a hung driver ends with it."""
    for line in pipe:
        requests.put(line)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)


def main() -> None:
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    # On Windows, loading a voice's DLL looks at standard input, and waits while that is being read.
    pipe = os.fdopen(os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    synthesizer = Synthesizer()
    requests: queue.SimpleQueue[str] = queue.SimpleQueue()
    with tempfile.TemporaryDirectory(prefix="gofish-voice-") as name:
        folder = Path(name)
        threading.Thread(target=_read_requests, args=(pipe, requests, folder), daemon=True).start()
        while True:
            if request := json.loads(requests.get()):
                audio = synthesizer.speak(folder / "speech.wav", **request)
                print(json.dumps(base64.b64encode(audio).decode()), file=answers)
            else:
                print(json.dumps(synthesizer.voices()), file=answers)


if __name__ == "__main__":
    main()
