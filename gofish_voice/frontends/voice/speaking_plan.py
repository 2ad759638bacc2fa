"""What a scene and its lines ask of the speaker: what to play, and where secrets go."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...dialogue import Line, Scene
from ...language import as_pronounced
from ...speech.voices.text import Piece, pieces

_MOST_AHEAD = 60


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
        yield from (Item(each, secret, line.character) for each in _sentences(line.text, scene))


def likely_sentences(scene: Scene) -> Iterator[Piece]:
    """Lazy, so that finding them does not hold up what is to be said now."""
    found = dict.fromkeys(each for text in scene.likely for each in _sentences(text, scene))
    yield from list(found)[:_MOST_AHEAD]


def _sentences(text: str, scene: Scene) -> Iterator[Piece]:
    return pieces(as_pronounced(text, scene.deck, scene.settings.name_sounds))


def private_device(scene: Scene) -> str | None:
    """Where secrets go: a device's name, "" for the default device, or None for nowhere."""
    settings = scene.settings
    if settings.reader_talks:
        return None
    if scene.secret and settings.private_device:
        return settings.private_device
    return (settings.speaker or "") if scene.headphones else None
