"""Time and threads, handed in so that the same code runs on a simulated clock.

Whatever works in the background is a generator, which yields how long it may rest.
"""

import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing

Work = Generator[float, None, None]


class Worker:
    """Runs `work` on a thread of its own, from `start` on."""

    def __init__(self, name: str, work: Work) -> None:
        self._woken = threading.Event()
        self._stopped = False
        self._thread = threading.Thread(target=self._run, args=[work], name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        """Cut the present rest short, or else the next."""
        self._woken.set()

    def stop(self) -> None:
        """End the work at its next rest. Python must not exit while a library is still busy."""
        self._stopped = True
        self.wake()
        self._thread.join(5)

    def _run(self, work: Work) -> None:
        with closing(work):
            for rest in work:
                self._woken.wait(rest)
                self._woken.clear()
                if self._stopped:
                    return


class Clock:
    def now(self) -> float:
        return time.monotonic()

    def worker(self, name: str, work: Work) -> Worker:
        return Worker(name, work)

    def wait_until(self, done: Callable[[], object], seconds: float) -> None:
        deadline = self.now() + seconds
        while not done() and self.now() < deadline:
            time.sleep(0.02)


REAL_TIME = Clock()
