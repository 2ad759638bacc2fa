"""What a scene and its lines ask of the speaker: which voice, which device, and what to play."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...dialogue import Line, Scene
from ...language import as_pronounced
from .recordings import Sentence, sentences


@dataclass(frozen=True, slots=True)
class SpeakerSettings:
    #: False leaves only the sounds, as when a screen reader does the talking.
    talks: bool
    voice: str | None
    language: str
    rate: float
    volume: float
    device: str | None
    #: Where secrets go: a device's name, "" for the default device, or None for nowhere.
    private: str | None

    @classmethod
    def of(cls, scene: Scene) -> "SpeakerSettings":
        settings = scene.settings
        private = (settings.private_device if scene.secret else None) or None
        if private is None and scene.headphones:
            private = settings.speaker or ""
        return cls(
            talks=_talks(scene),
            voice=settings.voice,
            language=scene.language.code,
            rate=scene.rate,
            volume=settings.volume / 100,
            device=settings.speaker,
            private=private,
        )


@dataclass(frozen=True, slots=True)
class Item:
    """One thing to play: a sentence, or the name of a sound."""

    what: Sentence | str
    secret: bool = False


def items_of(line: Line, scene: Scene) -> Iterator[Item]:
    secret = scene.secret and line.audience is not None
    if line.sound and scene.settings.sounds:
        yield Item(line.sound, secret)
    if _talks(scene) and scene.speaks(line.audience):
        text = as_pronounced(line.text, scene.deck, scene.settings.name_sounds)
        yield from (Item(sentence, secret) for sentence in sentences(text, line.character))


def likely_sentences(scene: Scene) -> Iterator[Sentence]:
    for text in scene.likely:
        yield from sentences(as_pronounced(text, scene.deck, scene.settings.name_sounds))


def _talks(scene: Scene) -> bool:
    """A screen reader speaks in place of the game's voice."""
    return not (scene.settings.screen_reader or scene.settings.reader_speech)
