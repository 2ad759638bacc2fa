"""The whole of a conversation at one moment. It is frozen, so it can be kept and compared.

Its mappings are replaced and never changed, and a move is played on a copy of the match.
"""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ..engine import Ask, Card, Event, Match
from ..language import Deck, Language, built_in_decks, deck_for, load_language
from ..plan import Plan
from ..saved import Result, SavedGame
from ..settings import Settings
from .beats import SILENCE, Beat, Script, Snapshot
from .equipment import Equipment
from .intents import Lineup, Origin, Sender, Verb
from .narration.narrator import Narrator
from .narration.wording import Wording
from .narration.words import Words
from .scene import Phase, Place, Viewer
from .seating import Seating
from .understanding import Context, Expecting
from .waiting import Answer, Closed, Consent, Cover, Names, Pause, Proposal, Rematch, Resting, Wait

LEFT_TABLE = -1  # In place of a seat, for someone whose game has been put away.


@dataclass(frozen=True, slots=True)
class Scan:
    """Where one device stands in play by switch."""

    count: int = 0  # How many offers have been made. It is also the id of the last.
    pressed_at: float = -math.inf
    place: int | None = None  # None while nothing is on offer.
    menu: str = "top"
    resting: bool = False
    stopped: bool = False  # By the switch itself, so that a press starts it again.


@dataclass(frozen=True, kw_only=True)
class State:
    first_language: Language = field(default_factory=load_language)  # Until a setting names one.
    settings: Settings = field(default_factory=Settings)
    seed: int = 0
    own_devices: bool = False  # Each person has a screen of their own, so no cover is needed.
    equipment: Equipment = field(default_factory=Equipment)
    headphones: bool = False
    hidden_hands: tuple[str, ...] = ()  # Whose cards are kept off the screen.
    asleep: bool = False

    # What each seat has changed for itself alone, by its owner's name.
    own_settings: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    # What the game waits for. `moment` counts the main waits so far.
    waiting: Wait = field(default=Names(SILENCE))
    asides: Mapping[int | None, Wait] = field(default_factory=dict)
    proposal: Proposal | None = None
    pause: Pause | None = None
    scans: Mapping[int | None, Scan] = field(default_factory=dict)
    moment: int = 0
    misses: int = 0
    silences: int = 0
    offers_declined: int = 0

    # The next game.
    plan: Plan = field(default_factory=Plan)
    form: Lineup | None = None  # What has been said of it, until the first ask.
    top_cards: tuple[Card, ...] = ()
    level: str | None = None  # Named before there was a computer to give it to.
    deals: int = 0
    words_dealt: tuple[tuple[str, ...], ...] = ()  # An own deck's, in each of tonight's deals.
    is_seeded: bool = False  # If so, stored results must not change a deal.
    earlier_players: frozenset[str] = frozenset()  # Anyone who has played tonight may come back.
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
    hand_read: tuple[Card, ...] = ()  # For an answer, since a person's turn last began.
    hinted: frozenset[int] = frozenset()  # The seats that have had a hint since the last move.
    history_places: Mapping[int | None, int] = field(default_factory=dict)
    replies: tuple[tuple[Beat, ...], ...] = ()
    held_beats: tuple[Beat, ...] = ()
    shown_to: int | None = None  # The seat whose hand is on the shared screen.

    @property
    def match(self) -> Match:
        assert self.game is not None
        return self.game.match

    @property
    def language(self) -> Language:
        """The table's. A seat's own device may have another."""
        return self.language_of(None)

    def language_of(self, seat: int | None) -> Language:
        code = self.settings_of(seat).language
        return load_language(code) if code else self.first_language

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot(self.plan, self.game, self.attending)

    @cached_property
    def current(self) -> Plan:
        return self.game.plan if self.game else self.plan

    @property
    def deck(self) -> Deck:
        return deck_for(self.language, self.current.rules, self.current.cards)

    def decks(self, language: Language) -> tuple[tuple[str, str], ...]:
        """The name and the title of each deck that can be asked for. "Week 3" has two titles."""
        decks = [(name, deck.title) for name, deck in built_in_decks(language).items()]
        for name in self.equipment.decks:
            spelt = re.sub(r"\b\d\d?\b", lambda number: language.spell(int(number[0])), name)
            decks += [(name, title) for title in dict.fromkeys((spelt, name))]
        return tuple(decks)

    @cached_property
    def seating(self) -> Seating:
        if self.game is None:
            return Seating()
        seated = {name for seat in self.match.seats for name in seat.owner.members}
        watched = self.own_devices and bool(self.earlier_players - seated)
        return Seating(self.match.seats, self.game.hands == "open", watched)

    @property
    def in_mid_game(self) -> bool:
        return self.game is not None and not self.match.is_over

    @property
    def coached(self) -> bool:
        return self.current.kids or self.lesson

    @property
    def out_of_tries(self) -> bool:
        """Whether it is time for a question that "yes" can answer."""
        return self.misses >= (2 if self.current.kids else 3)

    @property
    def uses_cover(self) -> bool:
        return self.seating.secret and not (self.own_devices or self.is_split)

    @property
    def hidden_seats(self) -> frozenset[int]:
        """Those whose secrets are heard or read in braille. A page can only cover them."""
        seating = self.seating
        if self.own_devices or self.equipment.serving or not seating.secret:
            return frozenset()
        seats = seating.owned_by_people  # One who is away may still be wearing the headphones.
        return frozenset(at for at in seats if seating.owner(at) in self.hidden_hands)

    @property
    def is_split(self) -> bool:
        """Whether there are two people, one hand only shown and the other only spoken."""
        is_pair = len(self.seating.humans) == 2 and not self.seating.absent
        return is_pair and len(self.hidden_seats) == 1

    @property
    def phase(self) -> Phase:
        if isinstance(self.waiting, Closed):
            return Phase.CLOSED
        if not self.game:
            return Phase.SETUP
        if self.match.game.is_over:
            return Phase.RESTING if isinstance(self.waiting, Resting) else Phase.OVER
        if self.pause:
            return Phase.PAUSED
        return Phase.COVERED if isinstance(self.waiting, Cover) else Phase.PLAYING

    def settings_of(self, seat: int | None) -> Settings:
        seated = seat is not None and seat < len(self.seating.seats)
        own = self.own_settings.get(self.seating.owner(seat or 0)) if seated else None
        return replace(self.settings, **own) if own else self.settings

    def narrator(self, script: Script | None = None) -> Narrator:
        plan, script = self.current, script or Script({}, lambda: self.snapshot)
        return Narrator(script, plan.rules, self.deck, self.seating, plan.kids, self.seed)

    def wording(self, seat: int | None = None) -> Wording:
        """How things are worded on a seat's own device, or with None, for the room."""
        plan, settings, language = self.current, self.settings_of(seat), self.language_of(seat)
        names = [name for player in plan.players for name in player.members]
        deck = deck_for(language, plan.rules, plan.cards).apart_from(names, language)
        facts = {
            "unsaved": not self.equipment.saving,
            "several": len(self.seating.people) > 1,
            "typing": self.equipment.typing,
            "chosen_deck": plan.cards is not None,
        }
        detail = "brief" if settings.braille else settings.detail
        styles = ("kids", detail) if plan.kids and detail != "brief" else (detail,)
        circumstances = tuple(filter(facts.get, facts))
        return Wording(Words(language, deck, plan.rules, self.seating), circumstances, styles)

    def last_reply(self, *audiences: int | None) -> list[Beat]:
        """What these audiences were told, in the last reply that told them anything."""
        for reply in reversed(self.replies):
            if heard := [beat for beat in reply if beat.audience in audiences]:
                return heard
        return []

    def scan_of(self, device: int | None) -> Scan:
        return self.scans.get(device, Scan())

    def speaker(self, sender: Sender) -> int | None:
        """The seat that a sender speaks for."""
        return sender if isinstance(sender, int) else self.attending

    def pending(self, sender: Sender) -> Wait:
        """The one question before this sender: the last that they were told."""
        aside, proposal = self.asides.get(self.speaker(sender)), self.proposal
        # Beside phones, the host is not shown a seat's private yes-or-no question.
        is_check = aside and aside.expecting == Expecting.YES_NO and sender == Origin.HOST
        if aside and is_check and not self.may_see(Place.MACHINE, aside.prompt.audience):
            aside = None
        if proposal and isinstance(sender, int) and sender not in proposal.voters:
            proposal = None
        return aside or proposal or self.pause or self.waiting

    @property
    def open_ask(self) -> Ask | None:
        """An ask that has been made, and that a person has yet to answer."""
        return self.waiting.ask if isinstance(self.waiting, Answer | Cover) else None

    def context(self, sender: Sender) -> Context:
        wait = self.pending(sender)
        if wait is self.pause and self.waiting.expecting != Expecting.ASK:
            wait = self.waiting
        language = self.language_of(sender if isinstance(sender, int) else None)
        absent = self.earlier_players.union(self.seating.absent).difference(self.seating.people)
        return Context(
            self.seating.players,
            self.speaker(sender),
            self.current.rules,
            Expecting.WAKE if self.asleep and sender == Origin.ROOM else wait.expecting,
            self.coached,
            language,
            self.current.cards,
            between_games=isinstance(wait, Rematch),
            by_name=self.settings.by_name,
            decks=self.decks(language),
            absent=tuple(sorted(absent)),
            nicknames=self.settings.nicknames,
            form=None if isinstance(sender, int) or self.asleep else self._open_form(wait),
        )

    def _open_form(self, wait: Wait) -> Lineup | None:
        """The form that an answer to `wait` may fill in."""
        if isinstance(wait, Consent) and wait.intent.verb == Verb.CHANGE_PLAYERS:
            return Lineup()
        if wait is not self.waiting:
            return None
        if self.game:
            return None if self.match.rounds[0].asks else self.form
        return self.form or Lineup()

    def may_see(self, viewer: Viewer, audience: int | None) -> bool:
        if audience is None or viewer == audience:
            return True
        if viewer != Place.MACHINE or audience not in self.seating.humans:
            return False
        return not self.seating.secret or audience == self.holder or self.is_split
