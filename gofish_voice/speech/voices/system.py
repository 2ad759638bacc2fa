"""The system's own voices (SAPI, macOS, eSpeak), reached through the program in worker.py.

Each system takes "rate" to mean something else, so a voice is timed on a passage when it is first
used at a setting.
"""

import base64
import json
import re
import subprocess
import sys
import threading
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from ...language.language import REFERENCE
from ..audio.files import decode
from ..audio.waveform import Sound
from ..errors import SpeechError
from .voice import Voice, measure_pace

DEFAULT_NAME = "system"

_WORKER = Path(__file__).with_name("worker.py")
_PATIENCE_SECONDS = 20.0
_SETTINGS = range(100, 351, 10)  # Where the systems' own rate controls still sound well.
_FAILED = "models.voices.system_failed"
#: macOS lists its voices by name, which puts the joke voice Albert first. These are its jokes and
#: its robots.
_ODD_VOICE = re.compile(
    r"com\.apple\.(eloquence\.|speech\.synthesis\.voice\.(Albert|BadNews|Bahh|Bells|Boing|Bubbles"
    r"|Cellos|Deranged|Fred|GoodNews|Hysterical|Junior|Kathy|Organ|Princess|Ralph|Trinoids|Whisper"
    r"|Zarvox)$)"
)


class ListedVoice(NamedTuple):
    #: None leaves the choice to the system.
    id: str | None
    is_deep: bool


@cache
def system_voices(language: str | None = REFERENCE) -> Mapping[str, ListedVoice]:
    """A language's voices by speakable name, the default first; with None, every language's."""
    try:
        with closing(_Worker()) as worker:
            return name_voices(worker.ask({}), language)
    except SpeechError:
        return {}


def name_voices(
    listed: Iterable[Mapping[str, Any]], language: str | None = REFERENCE
) -> dict[str, ListedVoice]:
    """Shorten names: "Microsoft Zira Desktop - English (United States)" becomes "zira"."""
    voices: dict[str, ListedVoice] = {}
    for each in sorted(listed, key=_preference):
        if language in (None, re.split("[-_]", each["language"].lower())[0]):
            words = re.findall(r"\w+", each["name"].partition(" - ")[0].casefold())
            name = " ".join(word for word in words if word not in ("microsoft", "desktop"))
            voice = ListedVoice(each["id"], is_deep="female" not in each["gender"].casefold())
            voices.setdefault(name if voices else DEFAULT_NAME, voice)
    # A system that names no languages is trusted with English alone.
    return voices or (
        {DEFAULT_NAME: ListedVoice(None, is_deep=True)} if language == REFERENCE else {}
    )


def _preference(voice: Mapping[str, Any]) -> tuple[bool, bool]:
    return not voice["is_default"], bool(_ODD_VOICE.match(voice["id"]))


class SystemVoice(Voice):
    def __init__(self, name: str, listed: ListedVoice, language: str) -> None:
        self.name, self._language = name, language
        self._id, self.is_deep = listed
        self._paces: dict[int, float] = {}
        self._worker = _Worker()
        self._ask("Hi.", _SETTINGS[0])  # A voice that cannot speak should fail as it is opened.

    def _render(self, text: str, words_per_minute: float, speaker: int) -> tuple[Sound, float]:
        setting = min(_SETTINGS, key=lambda setting: abs(setting - words_per_minute))
        if setting not in self._paces:
            self._paces[setting] = measure_pace(partial(self._ask, setting=setting), self._language)
        return self._ask(text, setting), self._paces[setting]

    def close(self) -> None:
        self._worker.close()

    def _ask(self, text: str, setting: int) -> Sound:
        request = {"text": text, "voice": self._id, "rate": setting}
        try:
            answer = self._worker.ask(request)
        except SpeechError:
            self._worker = _Worker()
            answer = self._worker.ask(request)
        try:
            return decode(base64.b64decode(answer))
        except (ValueError, SpeechError) as error:
            raise SpeechError(_FAILED) from error


class _Worker:
    """One running worker. After any fault it is closed, and good for nothing more."""

    def __init__(self) -> None:
        try:
            # Apart from the terminal, so that Ctrl+C reaches the game alone.
            self._process = subprocess.Popen(
                [sys.executable, "-P", str(_WORKER)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise SpeechError(_FAILED) from error
        assert self._process.stdin and self._process.stdout
        self._requests, self._answers = self._process.stdin, self._process.stdout

    def ask(self, request: Mapping[str, object]) -> Any:
        # Not every system can read a pipe with a timeout, but ending the worker ends the read.
        watchdog = threading.Timer(_PATIENCE_SECONDS, self.close)
        watchdog.start()
        try:
            self._requests.write(json.dumps(request).encode() + b"\n")
            self._requests.flush()
            return json.loads(self._answers.readline())
        except (OSError, ValueError) as error:
            self.close()
            raise SpeechError(_FAILED) from error
        finally:
            watchdog.cancel()

    def close(self) -> None:
        with suppress(OSError):
            self._requests.close()
        try:
            self._process.wait(timeout=2)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._answers.close()
