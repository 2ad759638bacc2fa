"""What the parser may know: public facts only, so hidden cards never change what was meant."""

from dataclasses import dataclass, field
from enum import StrEnum

from ...engine import STANDARD, Player, Rules
from ...language import Deck, Language, deck_for, load_language
from ..intents import Lineup
from .grammar import Grammar, grammar


class Expecting(StrEnum):
    """The kind of answer that the game is waiting for."""

    ASK = "ask"
    RANK = "rank"
    TARGET = "target"
    SUIT = "suit"
    YES_NO = "yes-no"
    ANSWER = "answer"
    READY = "ready"
    NAMES = "names"
    OPPONENTS = "opponents"
    HANDS = "hands"
    WAKE = "wake"
    TAKE = "take"  # One saying of a word, while a voice is learnt.


@dataclass(frozen=True, slots=True)
class Context:
    """The table as the speaker, in `seat`, finds it. There are no players during set-up."""

    players: tuple[Player, ...] = ()
    seat: int | None = 0
    rules: Rules = STANDARD
    expecting: Expecting = Expecting.ASK
    kids: bool = False
    language: Language = field(default_factory=load_language)
    cards: Deck | None = None  # None for the deck that the rules name.
    between_games: bool = False
    by_name: bool = False  # Speech counts only if it starts with a player's name or the game's.
    absent: tuple[str, ...] = ()  # People who have left and may come back.
    decks: tuple[tuple[str, str], ...] = ()  # The name and the title of each deck on offer.
    nicknames: tuple[tuple[str, str], ...] = ()  # Each with the name that it stands for.
    form: Lineup | None = None  # The set-up so far, while a sentence may still change it.

    @property
    def grammar(self) -> Grammar:
        return grammar(self.language)

    @property
    def deck(self) -> Deck:
        return deck_for(self.language, self.rules, self.cards)

    @property
    def people(self) -> int:
        return sum(len(player.members) for player in self.players if not player.is_computer)

    @property
    def only_opponent(self) -> int | None:
        if len(self.players) == 2 and self.seat is not None:
            return 1 - self.seat
        return None
