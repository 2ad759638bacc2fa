"""The last step before lines leave: the cover between secret hands, and what "repeat" repeats."""

from collections import deque
from dataclasses import replace

from .floor import Floor
from .lines import Line

_REPLIES_KEPT = 20


class Delivery:
    def __init__(self, floor: Floor) -> None:
        self._floor = floor
        self._held: list[Line] = []
        self._replies: deque[list[Line]] = deque(maxlen=_REPLIES_KEPT)
        self._shown_to: int | None = None
        self._sitting = floor.sitting

    def take(self, repeatable: bool = True) -> list[Line]:
        """The lines said since the last call, less those that must wait for their seat."""
        floor = self._floor
        lines, floor.lines = floor.lines, []
        new_table = floor.sitting is not self._sitting
        if new_table:
            # Seats mean other people now, so nothing kept for a seat may reach it.
            self._sitting, self._held = floor.sitting, []
            self._replies.clear()
        if floor.uses_cover:
            lines = [*self._held, *lines]
            due = (None, floor.holder)
            self._held = [line for line in lines if line.audience not in due and line.event]
            lines = [line for line in lines if line.audience in due]
        if lines and repeatable:
            self._replies.append(lines)
        holder = floor.holder if floor.uses_cover else None
        if lines and self._shown_to is not None and (new_table or holder != self._shown_to):
            lines = [replace(lines[0], clears=True), *lines[1:]]
        if lines:
            self._shown_to = holder
        return lines

    def repeat(self, seat: int | None, to: int | None) -> None:
        floor = self._floor
        shared = floor.humans if not floor.secret and to is None else []
        for reply in reversed(self._replies):
            if heard := [line for line in reply if line.audience in (None, seat, *shared)]:
                for line in heard:
                    audience = to if line.audience is None else line.audience
                    floor.tell(replace(line, audience=audience, event=None))
                return
        floor.prompt()
