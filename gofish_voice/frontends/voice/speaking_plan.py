"""What a scene and its lines ask of the speaker: what to play, and where secrets go."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...dialogue import Line, Scene
from ...language import as_pronounced
from ...speech.voices.text import Piece, pieces


@dataclass(frozen=True, slots=True)
class Item:
    """One thing to play: a sentence, or the name of a sound."""

    what: Piece | str
    secret: bool = False
    character: int = 0


def items_of(line: Line, scene: Scene) -> Iterator[Item]:
    secret = scene.secret and line.audience is not None
    if line.sound and scene.settings.sounds:
        yield Item(line.sound, secret)
    if scene.speaks(line.audience) and not scene.settings.reader_talks:
        text = as_pronounced(line.text, scene.deck, scene.settings.name_sounds)
        yield from (Item(sentence, secret, line.character) for sentence in pieces(text))


def likely_sentences(scene: Scene) -> Iterator[Piece]:
    for text in scene.likely:
        yield from pieces(as_pronounced(text, scene.deck, scene.settings.name_sounds))


def private_device(scene: Scene) -> str | None:
    """Where secrets go: a device's name, "" for the default device, or None for nowhere."""
    settings = scene.settings
    if settings.reader_talks:
        return None
    if scene.secret and settings.private_device:
        return settings.private_device
    return (settings.speaker or "") if scene.headphones else None
