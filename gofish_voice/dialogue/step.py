"""One input being handled: who sent it, the state that it has led to, and the beats so far."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from ..engine import Match, Tabletop, View
from ..settings import Settings
from .beats import Beat, Priority, Script
from .equipment import Archive, Errand
from .intents import Intent, Origin, Sender, Verb
from .narration.narrator import Narrator
from .state import State
from .waiting import Consent, Guess, SeatWait, Wait

P = ParamSpec("P")
W = TypeVar("W", bound=Wait)


def _setter(_: Callable[P, State]) -> Callable[Concatenate["Step", P], None]:
    """A method that changes the state. It borrows State's parameters, so mypy checks each name."""

    def update(step: "Step", /, *_: P.args, **changes: P.kwargs) -> None:
        step.state = replace(step.state, **cast(Any, changes))

    return update


@dataclass(slots=True)
class Step:
    """The intent being followed may be `agreed` to by its sender, or `approved` by another too."""

    state: State
    sender: Sender
    archive: Archive | None
    answering: str | None = None  # The id of the question that the sender's screen showed.
    agreed: bool = False
    approved: bool = False
    last_put: Wait | None = None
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

    @property
    def reply(self) -> Narrator:
        """A narrator for the sender: a seat's own device, or else everyone."""
        return self.narrator.to(self.device)

    update = _setter(State)

    def say(self, /, key: str, audience: int | None = None, **details: Any) -> None:
        self.narrator.say(key, audience, **details)

    def remark(self, key: str) -> None:
        """Tell the sender something that is not worth repeating."""
        self.say(key, self.device)
        self.repeatable = False

    def refuse(self, key: str) -> None:
        """Tell the sender why not, and put their question again."""
        self.remark(key)
        self.prompt()

    def conclude(self, /, key: str, audience: int | None = None, **details: Any) -> None:
        """Close a subject, and put the sender's question again."""
        self.say(key, audience, **details)
        self.prompt()

    def copy_match(self) -> Match:
        """Put a copy of the match on the table to be played on, so earlier states keep theirs."""
        assert self.state.game is not None
        self.update(game=replace(self.state.game, match=self.state.match.copy()))
        return self.state.match

    def wait_for(self, wait: Wait, aloud: bool = True) -> None:
        """Make `wait` the main question. That ends a pause, every aside and most proposals."""
        self._settle_proposal()
        self.update(waiting=self.numbered(wait), moment=self.state.moment + 1, pause=None)
        self.update(misses=0, offers_declined=0, hinted=frozenset(), history_places={})
        if aloud:
            self.prompt_everyone()

    def _settle_proposal(self) -> None:
        """Play has moved on, so it lapses. But nobody can end a vote on their own leaving."""
        proposal = self.state.proposal
        if proposal and not (
            proposal.intent.verb == Verb.LEAVE
            and self.sender == proposal.about
            and self.state.in_mid_game
        ):
            self.update(proposal=None)
            self.say("votes.lapsed")

    def numbered(self, wait: W) -> W:
        """Each audience has its own numbers, so that they betray no private question."""
        audience = wait.prompt.audience
        return replace(wait, id=f"{audience}:{self.script.count('question', audience)}")

    def ask_aside(self, wait: Wait, aloud: bool = True, at_machine: bool = False) -> None:
        """Put a question to the sender alone. It replaces any that they had."""
        seat = self.state.attending if at_machine else self.seat
        audience = wait.prompt.audience if at_machine or self.device is None else self.device
        if isinstance(wait, SeatWait):
            seat = audience = wait.seat
        wait = self.numbered(replace(wait, prompt=replace(wait.prompt, audience=audience)))
        self.update(asides={**self.state.asides, seat: wait})
        if aloud:
            self.put(wait)
        self.last_put = wait

    def has_consent(self, intent: Intent, key: str, **details: Any) -> bool:
        """Whether the sender has agreed to `intent`. If not, they are asked."""
        if not self.agreed:
            self.ask_aside(Consent(self.narrator.line(key, **details), intent))
        return self.agreed

    def offer(self, kind: type[Guess], offers: Sequence[tuple[Beat, Intent]]) -> None:
        """Put yes-or-no questions in turn, each a prompt and what "yes" means."""
        if offers:
            self.ask_aside(kind(*offers[0], tuple(offers[1:])))
        else:
            self.say("attendance.nobody", self.device)

    def drop_aside(self) -> None:
        self.update(asides={at: wait for at, wait in self.state.asides.items() if at != self.seat})

    def prompt(self) -> None:
        """Put the sender's question to them again."""
        wait = self.state.pending(self.sender)
        if wait in self.state.asides.values() or not (self.device is None or self.approved):
            self.put(wait, self.device)
        else:
            self.prompt_everyone()

    def prompt_everyone(self) -> None:
        """Put the table's question. It is then the last that anyone was told, so asides end."""
        self.update(asides={})
        self.put(self.state.pause or self.state.waiting)
        if self.state.proposal:
            self.put(self.state.proposal)

    def put(self, wait: Wait, to: int | None = None) -> None:
        audience = to if wait.prompt.audience is None else wait.prompt.audience
        self.script.add(replace(wait.prompt, audience=audience, priority=Priority.PROMPT))
        self.last_put = wait
