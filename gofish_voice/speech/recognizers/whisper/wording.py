"""A sentence with slots, whose words can be swapped for rivals."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from .spelling import spellings

Slots = Mapping[str, Sequence[str]]


class Wording(NamedTuple):
    """A sentence as `parts`, of which those listed in `slots` may be swapped for rivals.

    `written` is `parts` as Whisper might spell them. A slot not yet filled is written as None.
    """

    parts: tuple[str, ...]
    written: tuple[str | None, ...]
    slots: tuple[tuple[int, str], ...] = ()

    @property
    def is_whole(self) -> bool:
        return None not in self.written

    @property
    def text(self) -> str:
        return _sentence("".join(self.parts), whole=True)

    @property
    def slot_names(self) -> set[str]:
        return {slot for _, slot in self.slots}

    @property
    def template(self) -> str:
        slots = dict(self.slots)
        return "".join(slots.get(at, part) for at, part in enumerate(self.parts)).casefold()

    @property
    def spelled(self) -> str:
        """As far as the first slot that is not yet filled."""
        end = None if self.is_whole else self.written.index(None)
        return _sentence("".join(filter(None, self.written[:end])), self.is_whole)

    def swaps(self, slots: Slots) -> Iterator["Wording"]:
        """Every way to fill the first empty slot, or else to change any one slot."""
        empty = [(at, slot) for at, slot in self.slots if self.written[at] is None]
        for at, slot in empty[:1] or self.slots:
            for word in slots[slot]:
                parts = (*self.parts[:at], word, *self.parts[at + 1 :])
                for spelling in spellings(word):
                    written = (*self.written[:at], spelling, *self.written[at + 1 :])
                    yield Wording(parts, written, self.slots)


def filled(pieces: list[str], words: Mapping[str, str], written: bool) -> Wording:
    """`pieces` are a phrase's plain text and its slots' names, by turns."""
    parts = tuple(words[piece] if at % 2 else piece for at, piece in enumerate(pieces))
    blanked = tuple(None if at % 2 else piece for at, piece in enumerate(pieces))
    return Wording(parts, parts if written else blanked, tuple(enumerate(pieces))[1::2])


def joined(pieces: Iterable[Wording]) -> Wording:
    parts: list[str] = []
    slots: list[tuple[int, str]] = []
    for piece in pieces:
        slots += [(len(parts) + at, slot) for at, slot in piece.slots]
        parts += piece.parts
    return Wording(tuple(parts), tuple(parts), tuple(slots))


def _sentence(text: str, whole: bool) -> str:
    text = text.replace(" a a", " an a").replace(" a e", " an e").replace(" a 8", " an 8")
    return text[:1].upper() + text[1:] + ("." if whole and text[-1:].isalnum() else "")
