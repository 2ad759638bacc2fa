"""`gofish doctor`: tries each part that play needs, for real, and gives the fix for each fault."""

import argparse
import contextlib
import time
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

import numpy as np

from ..frontends.voice.hearing import open_interpreter
from ..language import Language, Message
from ..speech import libraries, models
from ..speech.audio.devices import Connection, Device, Kind, SoundSystem
from ..speech.audio.frames import RATE, SILENT_DB, level_of
from ..speech.audio.playback import Clip, Playback
from ..speech.audio.waveform import Samples
from ..speech.errors import SpeechError
from ..speech.voices import NORMAL, open_voice, voice_names
from ..storage import Store
from .printing import say

_LISTEN_SECONDS = 3
_FAINT_DB = -55
_CLIPPED_SHARE = 0.02
_EXTRAS = ("piper", "pywebrtc_audio", "vosk")


def run(args: argparse.Namespace) -> int:
    """Exits 1 if there is a fault."""
    language: Language = args.language
    chosen = asdict(Store().settings) | vars(args)
    checks: dict[str, Callable[[], Message]] = {
        "speaker": partial(_speaker, chosen["speaker"]),
        "voice": partial(_voice, language, chosen["voice"], chosen["speaker"]),
        "microphone": partial(_microphone, language, chosen["microphone"]),
        "devices": _devices,
        "recognizer": partial(_recognizer, args.recognizer, args.model),
        "models": _models,
        "extras": partial(_extras, language),
    }
    faults = 0
    for part, check in checks.items():
        try:
            verdict, finding = "doctor.works", check()
        except SpeechError as fault:
            verdict, finding = "doctor.fault", fault
            faults += 1
        say(language, Message(verdict, part=Message(f"doctor.{part}.name"), finding=finding))
    say(language, Message("doctor.some_faults" if faults else "doctor.all_well"))
    return 1 if faults else 0


def _device(kind: Kind, name: str | None) -> Device | None:
    return SoundSystem().find(kind, name) if name else None


def _speaker(name: str | None) -> Message:
    Playback(SoundSystem().sink(_device("speaker", name))).close()
    return Message("doctor.speaker.works", device=SoundSystem().find("speaker", name).name)


def _voice(language: Language, name: str | None, speaker: str | None) -> Message:
    with contextlib.closing(open_voice(name, language=language.code)) as voice:
        clip = Clip.of(voice.synthesize(language.text("doctor.voice.invitation"), NORMAL))
    # The speaker's own check has already reported its fault.
    with (
        contextlib.suppress(SpeechError),
        contextlib.closing(Playback(SoundSystem().sink(_device("speaker", speaker)))) as player,
    ):
        player.play(clip)
        _wait(player, lambda: not player.busy)
    others = ", ".join(name for name in voice_names(language.code) if name != voice.name)
    key = "doctor.voice.works_among" if others else "doctor.voice.works"
    return Message(key, voice=voice.name, others=others)


def _microphone(language: Language, chosen: str | None) -> Message:
    blocks: list[Samples] = []
    source = SoundSystem().source(_device("microphone", chosen))
    with contextlib.closing(source(RATE, blocks.append)) as stream:
        say(language, Message("doctor.microphone.prompt"))
        _wait(stream, lambda: sum(map(len, blocks)) >= _LISTEN_SECONDS * RATE)
    name, loudest = stream.device.name, max(map(level_of, blocks))
    if loudest <= SILENT_DB:
        raise SpeechError("doctor.microphone.silent", device=name)
    if loudest < _FAINT_DB:
        raise SpeechError("doctor.microphone.faint", device=name)
    if np.mean(np.abs(np.concatenate(blocks)) > 0.98) > _CLIPPED_SHARE:
        raise SpeechError("doctor.microphone.loud", device=name)
    return Message("doctor.microphone.works", device=name, decibels=round(-loudest))


def _devices() -> Message:
    def names(kind: Kind) -> str | Message:
        listed = ", ".join(f'"{device.name}"' for device in SoundSystem().devices(kind))
        return listed or Message("doctor.devices.none")

    return Message("doctor.devices.all", speakers=names("speaker"), microphones=names("microphone"))


def _recognizer(recognizer: str | None, model: Path | None) -> Message:
    name = models.choose_recognizer(recognizer, model)
    open_interpreter(name, model)
    if recognizer or model or name == models.BEST_RECOGNIZER:
        return Message("doctor.recognizer.works", recognizer=name)
    if obstacle := models.obstacle(models.BEST_RECOGNIZER):
        return Message("doctor.recognizer.best_here", recognizer=name, reason=obstacle)
    return Message("doctor.recognizer.could_be_better", recognizer=name)


def _models() -> Message:
    present = {name: folder for name in models.CATALOG if (folder := models.find(name))}
    for name, folder in present.items():
        models.verify(folder, name)
    return Message(
        "doctor.models.whole" if present else "doctor.models.none", names=", ".join(present)
    )


def _extras(language: Language) -> Message:
    """What pyproject.toml leaves out on some computers. The game plays on, so it is no fault."""
    lost = [
        language.text(f"doctor.extras.{name}") for name in _EXTRAS if not libraries.installed(name)
    ]
    return Message(
        "doctor.extras.lacking" if lost else "doctor.extras.all", lost=language.listed(lost)
    )


def _wait(device: Playback | Connection, done: Callable[[], bool]) -> None:
    while not done():
        device.check()
        time.sleep(0.05)
