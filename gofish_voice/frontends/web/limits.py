"""How much the server takes from one device, and from all of them."""

import time
from collections import deque
from collections.abc import Callable

MAX_MESSAGE = 4096  # Characters. A longer one is refused in words.
MAX_FRAME = 65536  # Bytes. Past this the socket is closed unread.
MAX_UPLOAD = 200_000_000  # Bytes in the words and photos of one new deck.
MAX_SOCKETS = 64
MAX_SOCKETS_EACH = 16
MESSAGES_A_SECOND = 40
WRONG_CODES_A_MINUTE = 10
WRONG_CODES_A_MINUTE_EACH = 5
LINES_KEPT = 300
MAX_SPOKEN = 1000  # Characters in a line to be spoken.
CLIPS_AT_ONCE = 4


class Allowance:
    """At most `count` uses in any stretch of `seconds`."""

    def __init__(
        self, count: int, seconds: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._count, self._seconds, self._clock = count, seconds, clock
        self._uses: deque[tuple[float, str]] = deque()

    def used_by(self, user: str) -> int:
        self._forget_old()
        return sum(name == user for _, name in self._uses)

    @property
    def is_spent(self) -> bool:
        self._forget_old()
        return len(self._uses) >= self._count

    def use(self, user: str = "") -> None:
        self._uses.append((self._clock(), user))

    def _forget_old(self) -> None:
        while self._uses and self._clock() - self._uses[0][0] >= self._seconds:
            self._uses.popleft()
