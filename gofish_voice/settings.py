"""The values that the conversation changes and storage keeps. Neither imports the other."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Literal

from .engine import STANDARD, Match, Player, Rules, SetupError
from .language import Deck
from .language.message import in_english

SetupError.describe = staticmethod(in_english)

Hands = Literal["open", "private"]
Detail = Literal["brief", "normal", "teaching"]
Theme = Literal["plain", "light", "dark"]
Turns = Literal["all", "step", "summary"]

RATES = range(80, 501)
VOLUMES = range(10, 101)
PATIENCES = range(100, 301)
SCAN_SECONDS = (0.5, 30.0)
SOUND_LEVELS = range(1, 101)

# With pairs of five animals, a hand can never pass five cards, and is mostly two or three.
KIDS_RULES = Rules(pairs=True, ranks=5, animals=True, hand_size=3)
RULE_NAMES = tuple(field.name for field in fields(Rules))


def usual_rules(kids: bool) -> Rules:
    return KIDS_RULES if kids else STANDARD


def with_rules(rules: Rules, changes: Mapping[str, Any], kids: bool) -> Rules:
    """Raises SetupError for an impossible mix."""
    if kids and changes.get("authors"):
        # The small hand was the kids' game's choice and not the player's, so it gives way.
        changes = {"hand_size": None, **changes}
    return replace(rules, **{name: changes[name] for name in RULE_NAMES if name in changes})


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """What is remembered between games. None leaves a choice to the game."""

    players: tuple[Player, ...] = ()
    rules: Rules = STANDARD
    kids: bool = False
    hands: Hands | None = None
    cards: str | None = None  # a deck's name
    language: str | None = None  # a code; None is the system's
    practice: bool = False
    answer: bool | None = None
    detail: Detail = "normal"
    turns: Turns = "all"
    voice: str | None = None
    rate: int = 170
    volume: int = 100
    sounds: bool = True
    microphone: str | None = None
    speaker: str | None = None
    patience: int = 100  # percent of the usual pauses
    check_asks: bool = False
    by_name: bool = False
    push_to_talk: bool | None = None
    private_device: str | None = None
    screen_reader: bool | None = None
    reader_speech: bool = False
    braille: bool = False
    theme: Theme = "plain"
    scan: bool = False
    scan_seconds: float = 2.0
    scan_sound: int | None = None  # how loud a sound must be to count as the switch
    keys: tuple[tuple[str, str], ...] = ()  # (action, key)

    @property
    def needs_talk_key(self) -> bool:
        """A screen reader's voice cannot be cancelled, so beside one we listen only on request."""
        return bool(self.screen_reader if self.push_to_talk is None else self.push_to_talk)


@dataclass(frozen=True, slots=True)
class Plan:
    """All that is settled before a deal."""

    players: tuple[Player, ...] = ()
    rules: Rules = STANDARD
    kids: bool = False
    hands: Hands | None = None
    cards: Deck | None = None  # None is the built-in deck that the rules pick


def with_cards(plan: Plan, deck: Deck) -> Plan:
    """A short deck shortens the game. Raises SetupError for an impossible mix."""
    if deck.numbered:
        return replace(plan, rules=replace(plan.rules, animals=False), cards=None)
    rules = replace(plan.rules, ranks=min(plan.rules.ranks, len(deck.cards)))
    return replace(plan, rules=rules, cards=deck)


def chosen_rules(plan: Plan) -> Rules:
    """The rules, less a number of ranks that was only the deck's limit."""
    if plan.cards and plan.rules.ranks == len(plan.cards.cards):
        return replace(plan.rules, ranks=max(plan.rules.ranks, usual_rules(plan.kids).ranks))
    return plan.rules


@dataclass(frozen=True, slots=True)
class SavedGame:
    """A match and how it is being played: what a save holds.

    `key` tells games apart: a file's name for one that was loaded, and a number for a new deal.
    """

    match: Match
    kids: bool = False
    hands: Hands = "private"
    key: str | int | None = None
    cards: Deck | None = None

    @property
    def has_begun(self) -> bool:
        """A deal in which nobody has moved is not worth keeping."""
        first = self.match.rounds[0]
        return bool(first.moves) or first.is_over

    @property
    def plan(self) -> Plan:
        """Another game like this one, for those who are playing it now."""
        players = tuple(seat.player for seat in self.match.seats if seat.player)
        return Plan(players, self.match.rules, self.kids, self.hands, self.cards)

    @property
    def result(self) -> "Result":
        match = self.match
        absent = tuple(name for seat in match.seats for name in seat.absent)
        return Result(
            tuple(seat.owner for seat in match.seats), match.scores, match.winners, absent
        )


@dataclass(frozen=True, slots=True)
class Result:
    """A finished match: whose each seat was, its points, and the seats that won."""

    players: tuple[Player, ...]
    books: tuple[int, ...]
    winners: tuple[int, ...]
    absent: tuple[str, ...] = ()  # those who had left by the end


@dataclass(frozen=True, slots=True)
class Record:
    games: int
    wins: int
    books: int


def record_of(name: str, results: Iterable[Result], against: str | None = None) -> Record:
    """Over the games that someone stayed to finish, or only those `against` a level."""
    name = name.casefold()
    played = [
        (seat in result.winners, result.books[seat])
        for result in results
        if name not in map(str.casefold, result.absent)
        for seat, player in enumerate(result.players)
        if name in map(str.casefold, player.members)
        if against in (None, *(each.level for each in result.players if each is not player))
    ]
    return Record(len(played), sum(won for won, _ in played), sum(books for _, books in played))
