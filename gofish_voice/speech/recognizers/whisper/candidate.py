"""A sentence with slots, whose words can be swapped for rivals."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

#: For each slot, every word with every way to write it.
Fillers = Mapping[str, Sequence[tuple[str, str]]]


class Candidate(NamedTuple):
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
    def is_one_slot(self) -> bool:
        return len(self.slots) == 1 and not (self.parts[0] or self.parts[-1])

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

    def swaps(self, fillers: Fillers) -> Iterator["Candidate"]:
        """Every way to fill the first empty slot, or else to change any one slot."""
        empty = [(at, slot) for at, slot in self.slots if self.written[at] is None]
        for at, slot in empty[:1] or self.slots:
            for word, spelling in fillers[slot]:
                parts = (*self.parts[:at], word, *self.parts[at + 1 :])
                written = (*self.written[:at], spelling, *self.written[at + 1 :])
                yield Candidate(parts, written, self.slots)


def filled(pieces: list[str], words: Mapping[str, str], written: bool) -> Candidate:
    """`pieces` are a phrase's plain text and its slots' names, by turns."""
    parts = tuple(words[piece] if at % 2 else piece for at, piece in enumerate(pieces))
    blanked = tuple(None if at % 2 else piece for at, piece in enumerate(pieces))
    return Candidate(parts, parts if written else blanked, tuple(enumerate(pieces))[1::2])


def joined(pieces: Iterable[Candidate]) -> Candidate:
    parts: list[str] = []
    slots: list[tuple[int, str]] = []
    for piece in pieces:
        slots += [(len(parts) + at, slot) for at, slot in piece.slots]
        parts += piece.parts
    return Candidate(tuple(parts), tuple(parts), tuple(slots))


def _sentence(text: str, whole: bool) -> str:
    return text[:1].upper() + text[1:] + ("." if whole and text[-1:].isalnum() else "")
