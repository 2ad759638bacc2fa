"""Which voices can speak on this machine, and opening the best of them."""

import sys
from collections.abc import Callable, Iterator

from .. import models
from ..errors import SpeechError
from .natural import PiperEngine
from .system import SystemEngine, system_voices
from .voice import ShapedVoice, Voice


def voice_names() -> tuple[str, ...]:
    """The voices usable now, best first. The first call asks the system, which takes a moment."""
    return tuple(_usable())


def open_voice(name: str | None, warn: Callable[[str], None] | None = None) -> Voice:
    """The named voice, or with None the best that works; `warn` is told of one passed over."""
    if name is not None:
        return _open(name.strip().casefold())
    fault = None
    for candidate in _usable():
        try:
            voice = _open(candidate)
        except SpeechError as error:
            fault = fault or error
        else:
            if fault and warn:
                warn(str(fault))
            return voice
    raise fault or SpeechError(f"I have no voice to speak with; {_how_to_get_one()}.")


def _natural_names() -> list[str]:
    names = [name for name, model in models.CATALOG.items() if model.kind == "voice"]
    return sorted(names, key=lambda name: name != models.DEFAULT_VOICE)


def _usable() -> Iterator[str]:
    """Lazy, so that the system is not asked while a natural voice will do."""
    if models.piper_installed():
        yield from filter(models.find, _natural_names())
    yield from system_voices()


def _open(name: str) -> Voice:
    if name in _natural_names():
        return ShapedVoice(name, PiperEngine(name))
    if name in system_voices():
        return ShapedVoice(name, SystemEngine(system_voices()[name]))
    names = voice_names()
    fix = f"choose one of {', '.join(names)}" if names else _how_to_get_one()
    raise SpeechError(f"There is no voice called {name!r} here; {fix}.")


def _how_to_get_one() -> str:
    get = f"run 'gofish models get {models.DEFAULT_VOICE}'"
    if not models.piper_installed():
        get = f"run 'pip install piper-tts' and then {get}"
    return f"{get}, or install espeak-ng" if sys.platform == "linux" else get
