"""Which voices can speak a language on this machine, and opening the best of them."""

from collections.abc import Callable, Iterator
from itertools import chain

from ...language.language import REFERENCE
from .. import libraries, models
from ..errors import SpeechError
from . import kokoro
from .piper import PiperVoice
from .system import SystemVoice, system_voices
from .voice import Voice


def voice_names(language: str = REFERENCE) -> tuple[str, ...]:
    """The voices usable now, best first. The first call asks the system, which takes a moment."""
    return tuple(_usable(language))


def missing_voice(chosen: str | None, language: str) -> str | None:
    """The natural voice to download for this setting, if any."""
    name = (chosen or models.DEFAULT_VOICE).strip().casefold()
    natural = name in _natural_names(language) and libraries.installed("piper")
    return name if natural and not models.find(name) else None


def open_voice(
    name: str | None, warn: Callable[[SpeechError], None] | None = None, language: str = REFERENCE
) -> Voice:
    """The named voice, or else the best that works. `warn` is told of one that is passed over.

    Without `warn`, the fault of a named voice is raised. A voice never reads a language that is
    not its own: one that was chosen for another gives way.
    """
    name = name and name.strip().casefold()
    named = [name] if name and not _is_for_another(name, language) else []
    if named and not warn:
        return _open(named[0], language)
    fault = None
    for candidate in chain(named, _usable(language)):
        try:
            voice = _open(candidate, language)
        except SpeechError as error:
            fault = fault or error
        else:
            if fault and warn:
                warn(fault)
            return voice
    raise fault or _voiceless(language)


def _natural_names(language: str) -> list[str]:
    voices = (model for model in models.CATALOG.values() if model.kind == "voice")
    names = [model.name for model in voices if language in model.speaks]
    return sorted(names, key=lambda name: name != models.DEFAULT_VOICE)


def _is_for_another(name: str, language: str) -> bool:
    if name in models.CATALOG:
        return name not in _natural_names(language)
    return name not in system_voices(language) and name in system_voices(None)


def _usable(language: str) -> Iterator[str]:
    """Lazy, so that the system is not asked while a natural voice will do."""
    if libraries.installed("piper"):
        yield from filter(models.find, _natural_names(language))
    yield from system_voices(language)


def _open(name: str, language: str) -> Voice:
    if name in _natural_names(language):
        is_kokoro = name == kokoro.NAME
        return kokoro.KokoroVoice(language) if is_kokoro else PiperVoice(models.lookup(name))
    if name in system_voices(language):
        return SystemVoice(name, system_voices(language)[name], language)
    if names := voice_names(language):
        raise SpeechError("models.voices.unknown", name=name, names=", ".join(names))
    raise _voiceless(language)


def _voiceless(language: str) -> SpeechError:
    return SpeechError(
        "models.voices.none", default=next(iter(_natural_names(language)), kokoro.NAME)
    )
