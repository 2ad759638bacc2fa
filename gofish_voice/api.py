"""The public face of the dialogue: kept small, because whatever is here must keep working."""

from collections.abc import Sequence
from typing import Literal

from . import dialogue
from .dialogue import Line, Origin
from .engine import Card, Match, Player, Rules, parse_cards, parse_players
from .plan import Plan, usual_rules
from .settings import Settings


class Conversation:
    """A game of Go Fish as words in and lines out. It does no I/O, and saves nothing.

    With no `players` it begins by asking who is playing. `players` and `deck` may be given as
    text, in the form of the --players and --deck flags. Raises SetupError if no game can be dealt.
    """

    def __init__(
        self,
        players: str | Sequence[Player] = (),
        rules: Rules | None = None,
        *,
        seed: int | None = None,
        deck: str | Sequence[Card] = (),
        kids: bool = False,
        hands: Literal["open", "private"] | None = None,
    ) -> None:
        seats = parse_players(players) if isinstance(players, str) else tuple(players)
        plan = Plan(seats, rules or usual_rules(kids), kids, hands)
        top = parse_cards(deck) if isinstance(deck, str) else deck
        self._conversation = dialogue.Conversation(plan, Settings(), seed=seed, deck=top)
        self._match: Match | None = None
        self._key: object = None

    def start(self) -> list[Line]:
        """The opening lines. Call this once, before `hear`."""
        return self._followed(self._conversation.start())

    def hear(self, text: str, *, spoken: bool = False, sure: bool = True) -> list[Line]:
        """The reply to one utterance. Show a line only to its `audience`, if it has one.

        `spoken` words that were not meant for the game get no reply. Pass `sure=False` for a
        doubtful transcript, and any move in it is checked with the player first.
        """
        sender = Origin.ROOM if spoken else Origin.HOST
        return self._followed(self._conversation.hear(text, sender, sure))

    @property
    def match(self) -> Match | None:
        """The match on the table, for reading only; None until the deal."""
        return self._match

    @property
    def is_closed(self) -> bool:
        """Whether the players have said goodbye."""
        return self._conversation.is_closed

    def _followed(self, lines: list[Line]) -> list[Line]:
        """Each move makes a new match inside, but a program may hold on to the one that it read."""
        game = self._conversation.state.game
        if not (game and self._match and game.key == self._key):
            self._match, self._key = (game.match.copy(), game.key) if game else (None, None)
            return lines
        for later, played in enumerate(game.match.rounds[len(self._match.rounds) - 1 :]):
            if later:
                self._match.next_round(played.deck)
            for move in played.moves[len(self._match.game.moves) :]:
                self._match.play(move)
        return lines
