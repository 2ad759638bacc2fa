"""The line editor, and its echo for the append-only screen, which needs only Backspace.

Screen readers speak what changes on the screen, so the cursor goes right by writing again what is
there already, and an edit touches only the text from the edit onwards.
"""

import re
from dataclasses import dataclass

from .keymap import ERASES, MOVES
from .text import LONGEST_INPUT, cells, printable

_ERASE = "\x1b[K"
_WORD_BEFORE = re.compile(r"(?<!\S)\S*\s*$")
_WORD_AFTER = re.compile(r"^\s*\S*")


@dataclass(frozen=True, slots=True)
class Typed:
    """The text before the cursor, and the text after it."""

    before: str = ""
    after: str = ""

    @property
    def text(self) -> str:
        return self.before + self.after

    def with_text(self, text: str) -> "Typed":
        """A paste may be endless, or hold line breaks and escape sequences."""
        return Typed(self.before + printable(text[: LONGEST_INPUT - len(self.text)]), self.after)

    def edited(self, key: str) -> "Typed":
        if len(key) == 1:
            return self.with_text(key) if key == printable(key) else self
        at, text = len(self.before), self.text
        places = {
            "start": 0,
            "word-start": len(_WORD_BEFORE.sub("", self.before)),
            "left": max(at - 1, 0),
            "right": at + 1,
            "word-end": len(text) - len(_WORD_AFTER.sub("", self.after)),
            "end": len(text),
        }
        place = places.get(MOVES.get(key) or ERASES.get(key), at)
        start, end = sorted((at, place)) if key in ERASES else (place, place)
        return Typed(text[:start], text[end:])


def echo(old: Typed, new: Typed, width: int | None, erase: bool = False) -> str:
    """What to write to turn one into the other.

    Backspace cannot go up a row, so only the cursor's row of a long text is kept up to date, and
    another row is written below when the cursor goes there. With `erase`, an escape sequence
    removes what is left over: blanking it makes Orca read the rest of the row as deleted.
    """
    (old_row, old), (new_row, new) = _cursor_row(old, width), _cursor_row(new, width)
    if old_row != new_row:
        return "\n" + _within_row(Typed(), new, erase)
    return _within_row(old, new, erase)


def _cursor_row(typed: Typed, width: int | None) -> tuple[int, Typed]:
    if width is None or cells(typed.text) < width:
        return 0, typed
    room = max((width - 1) // (2 if cells(typed.text) > len(typed.text) else 1), 1)
    row = max(len(typed.before) - 1, 0) // room
    before = typed.before[row * room :]
    return row, Typed(before, typed.after[: room - len(before)])


def _within_row(old: Typed, new: Typed, erase: bool) -> str:
    def moved(start: int, end: int, text: str) -> str:
        return text[start:end] + "\b" * cells(text[end:start])

    if old.text == new.text:
        return moved(len(old.before), len(new.before), new.text)
    pairs = zip(old.text, new.text, strict=False)
    shorter = min(len(old.text), len(new.text))
    same = next((at for at, (a, b) in enumerate(pairs) if a != b), shorter)
    left_over = max(cells(old.text) - cells(new.text), 0)
    rubbed_out = _ERASE if erase and left_over else " " * left_over + "\b" * left_over
    rewritten = moved(len(old.before), same, old.text) + new.text[same:] + rubbed_out
    return rewritten + "\b" * cells(new.after)
