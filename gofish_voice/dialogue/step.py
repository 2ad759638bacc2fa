"""One input being handled: who sent it, the state that it has led to, and the beats so far."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..engine import Event, Match, Move, Tabletop, View
from ..settings import Settings
from .beats import Priority, Script
from .equipment import Archive, Errand
from .intents import Intent, Origin, Sender
from .narration.narrator import Narrator
from .narration.phrases import Words
from .state import State
from .waiting import Guess, Proposal, SeatWait, Wait


@dataclass(slots=True)
class Step:
    """`agreed` is set once the sender has said yes to the intent that is being followed."""

    state: State
    sender: Sender
    archive: Archive | None
    agreed: bool = False
    repeatable: bool = True  # Whether "repeat" should bring this reply back.
    scanning: bool = False  # Whether the choice on offer to a switch still stands.
    errands: list[Errand] = field(default_factory=list)
    script: Script = field(init=False)

    def __post_init__(self) -> None:
        self.script = Script(self.state.told, lambda: self.state.snapshot)

    @property
    def seat(self) -> int | None:
        return self.state.speaker(self.sender)

    @property
    def device(self) -> int | None:
        """The seat whose own device sent this. It alone hears the replies to its questions."""
        return self.sender if isinstance(self.sender, int) else None

    @property
    def viewing(self) -> int | None:
        """The seat whose secrets the sender may hear: nobody's, while the cover is on."""
        return self.state.holder if self.state.uses_cover else self.seat

    @property
    def spoken(self) -> bool:
        return self.sender == Origin.ROOM

    @property
    def settings(self) -> Settings:
        return self.state.settings_of(self.device)

    @property
    def table(self) -> Tabletop:
        return self.state.match.game.tabletop

    def view(self, seat: int) -> View:
        return self.state.match.game.view(seat)

    @property
    def narrator(self) -> Narrator:
        """A narrator for the table as it now stands."""
        return self.state.narrator(self.script)

    def say(self, key: str, audience: int | None = None, **details: Any) -> None:
        self.narrator.say(key, audience, **details)

    def remark(self, key: str) -> None:
        """Tell the sender something that is not worth repeating."""
        self.say(key, self.device)
        self.repeatable = False

    def play(self, move: Move) -> list[Event]:
        match = self.state.match.copy()
        events = match.play(move)
        self._keep(match)
        return events

    def deal_next_round(self) -> None:
        match = self.state.match.copy()
        match.next_round()
        self._keep(match)

    def _keep(self, match: Match) -> None:
        assert self.state.game is not None
        self.state = replace(self.state, game=replace(self.state.game, match=match))

    def wait_for(self, wait: Wait) -> None:
        self.state = replace(
            self.state,
            waiting=wait,
            asides={},
            proposal=None,
            moment=self.state.moment + 1,
            misses=0,
            offers_declined=0,
            hinted=frozenset(),
            history_places={},
        )
        self.prompt()

    def ask_aside(self, wait: Wait, aloud: bool = True, at_machine: bool = False) -> None:
        speaker = self.state.attending if at_machine else self.seat
        seat = wait.seat if isinstance(wait, SeatWait) else speaker
        self.state = replace(self.state, asides={**self.state.asides, seat: wait})
        if aloud:
            self.prompt(wait)

    def offer(
        self, kind: type[Guess], offers: Sequence[tuple[str, Mapping[str, Any], Intent]]
    ) -> None:
        """Put yes-or-no questions in turn, each a wording's key, its slots and what "yes" means."""
        first = None
        for key, slots, intent in reversed(offers):
            first = kind(self.narrator.line(key, self.device, **slots), intent, first)
        if first:
            self.ask_aside(first)
        else:
            self.say("attendance.nobody", self.device)

    def propose(self, seat: int, intent: Intent, wish: Words) -> None:
        prompt = self.narrator.line("wishes.proposal", name=self.narrator.name(seat), wish=wish)
        self.state = replace(self.state, proposal=Proposal(prompt, intent, seat))
        self.prompt(self.state.proposal)

    def drop_aside(self) -> None:
        asides = {seat: wait for seat, wait in self.state.asides.items() if seat != self.seat}
        self.state = replace(self.state, asides=asides)

    def prompt(self, wait: Wait | None = None) -> None:
        """Put a question, or put the main one again."""
        self.script.add(replace((wait or self.state.waiting).prompt, priority=Priority.PROMPT))
