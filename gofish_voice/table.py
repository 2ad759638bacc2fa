"""The one loop: takes input from any front end, saves, and hands each line to its audience.

Only the loop's thread touches the conversation. Every other method may be called from any thread.
"""

import logging
import queue
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from .dialogue import (
    Beat,
    Conversation,
    Intent,
    Line,
    Origin,
    Place,
    Scene,
    Sender,
    Viewer,
)
from .language import Language, Message
from .plan import Plan
from .settings import Settings
from .storage import Store
from .storage.voice_prints import VoicePrintError, VoicePrints

_log = logging.getLogger(__name__)

# Short enough to notice the end of speech, and for Ctrl+C to get through on Windows.
_POLL_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class Said:
    """Words, or the ready-made `intent` of a key, a tap or a recognizer.

    With `moment`, the input is refused if the table has moved on since that scene, so a doubled
    tap cannot play twice.
    """

    text: str = ""
    sender: Sender = Origin.HOST
    intent: Intent | None = None
    moment: int | None = None
    prompt_id: str | None = None  # The question that the sender's screen showed.


class Frontend:
    """A way in or out. The table calls these on its own thread, so they must be quick."""

    def present(self, lines: Sequence[Line], scene: Scene) -> None:
        """Show the new lines that this viewer may know (there may be none), and the table now.

        Each line also has the scene as it stood when that line was told.
        """

    def hush(self) -> None:
        """Stop talking at once. Called on the thread that saw the key."""

    def talk(self) -> None:
        """The push-to-talk key was pressed. Called on the thread that saw the key."""

    @property
    def busy(self) -> bool:
        """Whether it is still speaking. The player's silence is timed only afterwards."""
        return False

    @property
    def is_aloud(self) -> bool:
        """Whether it speaks the lines through the computer's loudspeaker."""
        return False

    @property
    def is_talking(self) -> bool:
        """Whether the computer's loudspeaker has something to say just now."""
        return False

    @property
    def is_loud(self) -> bool:
        """Whether it is making speech that the microphone cannot tell from a player's."""
        return False

    def close(self) -> None:
        """The game has ended: finish the last line and let go of devices."""


class Table:
    def __init__(self, conversation: Conversation, store: Store) -> None:
        self._conversation = conversation
        self.store = store
        self._jobs: queue.SimpleQueue[Callable[[], Sequence[Beat] | None]] = queue.SimpleQueue()
        self._frontends: dict[Frontend, Viewer] = {}
        self._quiet_since = time.monotonic()
        self._download_answered: Callable[[bool], None] = lambda _: None

    @property
    def settings(self) -> Settings:
        return self._conversation.state.settings

    @property
    def language(self) -> Language:
        return self._conversation.language

    @property
    def is_aloud(self) -> bool:
        return any(frontend.is_aloud for frontend in self._frontends)

    @property
    def is_talking(self) -> bool:
        return any(frontend.is_talking for frontend in self._frontends)

    def attach(self, frontend: Frontend, viewer: Viewer = Place.MACHINE) -> None:
        """Add a front end, before `run`."""
        self._frontends = self._frontends | {frontend: viewer}

    def call(self, job: Callable[[Scene], None]) -> None:
        """Run `job` on the loop's thread, with the machine's scene, after the input before it."""
        self._jobs.put(lambda: job(self._conversation.scene()))

    def submit(self, said: Said) -> None:
        self._jobs.put(lambda: self._handle(said))

    def deal(self, plan: Plan, moment: int | None = None) -> None:
        """Start a new game from a filled-in form. An impossible plan is refused in a line."""
        self._jobs.put(
            lambda: self._refuse_stale(moment, Origin.HOST) or self._conversation.deal(plan)
        )

    def notify(self, message: Message | str) -> None:
        """Tell everyone of a fault, or of a download's progress."""
        _log.info("%s", message, exc_info=message if isinstance(message, Exception) else None)
        self._jobs.put(lambda: [Beat(message)])

    def announce(self, text: str, seat: int | None = None) -> None:
        """Have a front end's own words, such as the card under the cursor, shown and spoken."""
        self._jobs.put(lambda: [Beat(text, seat)])

    def pause(self, reason: Message | str) -> None:
        self._jobs.put(lambda: self._conversation.pause(reason))

    def equip(self, **changes: object) -> None:
        """Say what the front ends can do, by changing fields of the conversation's `Equipment`."""
        self._jobs.put(lambda: self._conversation.equip(**changes))

    def offer_decks(self) -> None:
        """Read the names of the family's own decks again, after one was made or removed."""
        self.equip(decks=tuple(deck.name for deck in self.store.own_decks()))

    def offer_download(self, answered: Callable[[bool], None]) -> None:
        """Call it before `run`, to have the game open by asking about the best recognizer."""
        self._download_answered = answered
        self._conversation.equip(offers_download=True)

    def hush(self) -> None:
        self._quiet_since = time.monotonic()
        for frontend in self._frontends:
            frontend.hush()

    def talk(self) -> None:
        for frontend in self._frontends:
            frontend.talk()

    def stop(self) -> None:
        """Say goodbye and end the loop, once the input before this has been taken."""
        self._jobs.put(self._conversation.close)

    def run(self) -> None:
        """Play until someone quits, or until Ctrl+C."""
        try:
            self._deliver(self._conversation.start())
            self._conversation.warm_up()
            while not self._conversation.is_closed:
                self._run_next_job()
        except KeyboardInterrupt:
            self.hush()
            self._deliver(self._conversation.close())
        finally:
            for frontend in reversed(self._frontends):
                frontend.close()
            self.store.close()

    def _run_next_job(self) -> None:
        try:
            job = self._jobs.get(timeout=_POLL_SECONDS)
        except queue.Empty:
            job = self._mind_silence
        moment = self._conversation.state.moment
        beats = job()
        if beats or moment != self._conversation.state.moment:
            self._deliver(beats or ())

    def _handle(self, said: Said) -> Sequence[Beat]:
        conversation = self._conversation
        if said.sender == Origin.ROOM and any(frontend.is_loud for frontend in self._frontends):
            return ()
        if refusal := self._refuse_stale(said.moment, said.sender):
            return refusal
        if said.intent:
            beats = conversation.act(said.intent, said.sender, said.prompt_id)
        else:
            beats = conversation.hear(said.text, said.sender, prompt_id=said.prompt_id)
        if conversation.interrupts:
            self.hush()
        return beats

    def _refuse_stale(self, moment: int | None, sender: Sender) -> Sequence[Beat]:
        fresh = moment in (None, self._conversation.state.moment)
        return () if fresh else self._conversation.refuse_stale(sender)

    def _mind_silence(self) -> Sequence[Beat]:
        patience = self._conversation.patience
        if patience is None or any(frontend.busy for frontend in self._frontends):
            self._quiet_since = time.monotonic()
        elif time.monotonic() - self._quiet_since >= patience:
            return self._conversation.silence()
        return ()

    def _run_errands(self) -> Iterator[Message]:
        """Yields a notice for each that fails."""
        for task, wanted, player in self._conversation.pop_errands():
            try:
                if task == "download":
                    self._download_answered(wanted)
                elif task == "forget-voice":
                    VoicePrints().forget(player)
                else:
                    VoicePrints().keep_learning(player, wanted)
            except VoicePrintError as error:
                yield error

    def _deliver(self, beats: Sequence[Beat]) -> None:
        conversation = self._conversation
        # Saved before it is told, so that nothing a player has heard can be lost.
        self.store.keep(conversation.game, conversation.state.settings)
        if conversation.state.equipment.saving == self.store.failing:
            conversation.equip(saving=not self.store.failing)
        beats = [*map(Beat, [*self.store.take_notices(), *self._run_errands()]), *beats]
        for frontend, viewer in self._frontends.items():
            frontend.present(conversation.lines(beats, viewer), conversation.scene(viewer))
        self._quiet_since = time.monotonic()
