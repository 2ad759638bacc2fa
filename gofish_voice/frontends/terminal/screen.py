"""What the three ways of using a terminal have in common."""

from collections.abc import Sequence
from typing import Protocol

from ...dialogue import Line, Scene


class Screen(Protocol):
    """Reads input on a thread of its own, from the first `show` until `close`."""

    def show(self, lines: Sequence[Line], scene: Scene, wipe: bool) -> None:
        """Print the lines. With `wipe`, first remove all that was shown or typed."""

    def close(self) -> None:
        """Finish printing, and leave the terminal as it was found."""
