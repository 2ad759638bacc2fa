"""The whole of a conversation at one moment. It is frozen, so it can be kept and compared.

Its mappings are replaced and never changed, and a move is played on a copy of the match.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..engine import Card, Event, Match
from ..language import Deck, Language, deck_for
from ..settings import Plan, Result, SavedGame, Settings
from .intents import Origin, Sender
from .lines import Line
from .narration.narrator import Narrator, Script, Style
from .scene import Phase, Place, Viewer
from .seating import Seating
from .understanding import Context, Expecting
from .waiting import Names, Pause, Wait

LEFT_TABLE = -1  # In place of a seat, for someone whose game has been put away.


@dataclass(frozen=True, slots=True, kw_only=True)
class State:
    language: Language
    settings: Settings
    seed: int
    own_devices: bool  # Each person has a screen of their own, so no cover is needed.
    voices: tuple[str, ...] = ()
    headphones: bool = False
    asleep: bool = False

    # What the game waits for. `moment` counts the main waits so far.
    waiting: Wait = field(default=Names(Line("")))
    asides: Mapping[int | None, Wait] = field(default_factory=dict)
    pause: Pause | None = None
    moment: int = 0
    misses: int = 0
    silences: int = 0
    offers_declined: int = 0

    # The next game.
    plan: Plan
    top_cards: tuple[Card, ...] = ()
    level: str | None = None  # Named before there was a computer to give it to.
    deals: int = 0
    results: tuple[Result, ...] | None = None  # None until the archive has been read.

    # The game on the table.
    game: SavedGame | None = None
    lesson: bool = False
    attending: int | None = None  # The human seat that play last turned to.
    holder: int | None = None  # The seat that has uncovered the shared screen.
    run: tuple[Event, ...] = ()  # The computers' moves since a person's.

    # What has been said, so that wordings vary, tips fade and "repeat" works.
    told: Mapping[tuple[str, int | None], int] = field(default_factory=dict)
    books_told: int | None = None
    tricks_told: Mapping[int, int] = field(default_factory=dict)
    history_places: Mapping[int | None, int] = field(default_factory=dict)
    replies: tuple[tuple[Line, ...], ...] = ()
    held_lines: tuple[Line, ...] = ()
    shown_to: int | None = None  # The seat whose hand is on the shared screen.

    @property
    def match(self) -> Match:
        assert self.game is not None
        return self.game.match

    @property
    def current(self) -> Plan:
        return self.game.plan if self.game else self.plan

    @property
    def deck(self) -> Deck:
        return deck_for(self.language, self.current.rules)

    @property
    def seating(self) -> Seating:
        return Seating(self.match.players, self.game.hands == "open") if self.game else Seating()

    @property
    def in_mid_game(self) -> bool:
        return self.game is not None and not self.match.is_over

    @property
    def coached(self) -> bool:
        return self.current.kids or self.lesson

    @property
    def uses_cover(self) -> bool:
        return self.seating.secret and not self.own_devices

    @property
    def phase(self) -> Phase:
        pausable = self.waiting.phase in (Phase.PLAYING, Phase.COVERED)
        return self.pause.phase if self.pause and pausable else self.waiting.phase

    def narrator(self, script: Script) -> Narrator:
        plan, detail = self.current, "brief" if self.settings.braille else self.settings.detail
        style = Style(self.language, self.deck, detail, plan.kids, self.seed)
        return Narrator(script, style, plan.rules, self.seating)

    def speaker(self, sender: Sender) -> int | None:
        """The seat that a sender speaks for."""
        return sender if isinstance(sender, int) else self.attending

    def pending(self, sender: Sender) -> Wait:
        """The question that this sender would be answering."""
        return self.asides.get(self.speaker(sender)) or self.pause or self.waiting

    def context(self, sender: Sender) -> Context:
        wait = self.pending(sender)
        if wait is self.pause and self.waiting.expecting != Expecting.ASK:
            wait = self.waiting
        return Context(
            self.seating.players,
            self.speaker(sender),
            self.current.rules,
            Expecting.WAKE if self.asleep and sender == Origin.ROOM else wait.expecting,
            self.coached,
            self.language,
        )

    def may_see(self, viewer: Viewer, audience: int | None) -> bool:
        if audience is None or viewer == audience:
            return True
        if viewer != Place.MACHINE or audience not in self.seating.humans:
            return False
        return not self.seating.secret or audience == self.holder
