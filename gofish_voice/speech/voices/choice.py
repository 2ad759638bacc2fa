"""Which voices can speak on this machine, and opening the best of them."""

from collections.abc import Callable, Iterator
from typing import Any

from .. import models
from ..errors import SpeechError
from .natural import PiperEngine
from .system import SystemEngine, system_voices
from .voice import ShapedVoice, Voice


def voice_names() -> tuple[str, ...]:
    """The voices usable now, best first. The first call asks the system, which takes a moment."""
    return tuple(_usable())


def open_voice(name: str | None, warn: Callable[[Any], None] | None = None) -> Voice:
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
                warn(fault)
            return voice
    raise fault or _voiceless()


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
    if names := voice_names():
        raise SpeechError("models.voices.unknown", name=name, names=", ".join(names))
    raise _voiceless()


def _voiceless() -> SpeechError:
    return SpeechError("models.voices.none", default=models.DEFAULT_VOICE)
