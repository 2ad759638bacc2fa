"""What a scene and its lines ask of the speaker: what to play, and where secrets go."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...dialogue import Line, Scene
from ...language import as_pronounced
from .recordings import Sentence, sentences


@dataclass(frozen=True, slots=True)
class Item:
    """One thing to play: a sentence, or the name of a sound."""

    what: Sentence | str
    secret: bool = False


def items_of(line: Line, scene: Scene) -> Iterator[Item]:
    secret = scene.secret and line.audience is not None
    if line.sound and scene.settings.sounds:
        yield Item(line.sound, secret)
    if scene.speaks(line.audience) and not scene.settings.reader_talks:
        text = as_pronounced(line.text, scene.deck, scene.settings.name_sounds)
        yield from (Item(sentence, secret) for sentence in sentences(text, line.character))


def likely_sentences(scene: Scene) -> Iterator[Sentence]:
    for text in scene.likely:
        yield from sentences(as_pronounced(text, scene.deck, scene.settings.name_sounds))


def private_device(scene: Scene) -> str | None:
    """Where secrets go: a device's name, "" for the default device, or None for nowhere."""
    settings = scene.settings
    if settings.reader_talks:
        return None
    if scene.secret and settings.private_device:
        return settings.private_device
    return (settings.speaker or "") if scene.headphones else None
