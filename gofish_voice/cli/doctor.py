"""`gofish doctor`: tries each part that play needs, for real, and gives the fix for each fault."""

import argparse
import contextlib
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from ..frontends.voice.hearing import choose_recognizer, open_hearing
from ..speech import models
from ..speech.audio.devices import Connection, SoundSystem
from ..speech.audio.frames import RATE, SILENT_DB, level_of
from ..speech.audio.playback import Clip, Playback
from ..speech.audio.waveform import Samples
from ..speech.errors import SpeechError
from ..speech.voices import NORMAL, open_voice, voice_names

_INVITATION = "This is the voice of Go Fish. Now say a few words."
_LISTEN_SECONDS = 3
_FAINT_DB = -55
_CLIPPED_SHARE = 0.02

_say = partial(print, flush=True)


def run(args: argparse.Namespace) -> int:
    """Exits 1 if there is a fault."""
    checks: dict[str, Callable[[], str]] = {
        "Speaker": _speaker,
        "Voice": _voice,
        "Microphone": _microphone,
        "Recognizer": partial(_recognizer, args.recognizer, args.model),
        "Models": _models,
    }
    faults = 0
    for part, check in checks.items():
        try:
            _say(f"{part}: {check()}")
        except SpeechError as fault:
            faults += 1
            _say(f"{part} fault: {fault}")
    _say("Typed play works whatever is wrong here." if faults else "Everything works.")
    return 1 if faults else 0


def _speaker() -> str:
    Playback(SoundSystem().sink()).close()
    default, *others = (f'"{device.name}"' for device in SoundSystem().devices("speaker"))
    choice = f" For private hands you can also choose {', '.join(others)}." if others else ""
    return f"{default} works.{choice}"


def _voice() -> str:
    with contextlib.closing(open_voice(None)) as voice:
        clip = Clip.of(voice.synthesize(_INVITATION, NORMAL))
    # The speaker's own check has already reported its fault.
    with (
        contextlib.suppress(SpeechError),
        contextlib.closing(Playback(SoundSystem().sink())) as player,
    ):
        player.play(clip)
        _wait(player, lambda: not player.busy)
    others = ", ".join(name for name in voice_names() if name != voice.name)
    return f"{voice.name} works." + (f" You can also choose {others}." if others else "")


def _microphone() -> str:
    blocks: list[Samples] = []
    with contextlib.closing(SoundSystem().source()(RATE, blocks.append)) as stream:
        _say("Say a few words.")
        _wait(stream, lambda: sum(map(len, blocks)) >= _LISTEN_SECONDS * RATE)
    name, loudest = f'"{stream.device.name}"', max(map(level_of, blocks))
    if loudest <= SILENT_DB:
        raise SpeechError(f"{name} is silent: unmute it, and allow this terminal to use it.")
    if loudest < _FAINT_DB:
        raise SpeechError(f"{name} is very faint: come closer, or turn it up in sound settings.")
    if np.mean(np.abs(np.concatenate(blocks)) > 0.98) > _CLIPPED_SHARE:
        raise SpeechError(f"{name} is too loud: move back, or turn it down in sound settings.")
    return f"{name} works, and was at its loudest {-loudest:.0f} decibels below the limit."


def _recognizer(recognizer: str | None, model: Path | None) -> str:
    open_hearing(recognizer, model)
    return f"{choose_recognizer(recognizer, model)} works."


def _models() -> str:
    present = {name: folder for name in models.CATALOG if (folder := models.find(name))}
    for name, folder in present.items():
        models.verify(folder, name)
    return f"{', '.join(present)}: no damage." if present else "none yet."


def _wait(device: Playback | Connection, done: Callable[[], bool]) -> None:
    while not done():
        device.check()
        time.sleep(0.05)
