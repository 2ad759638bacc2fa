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

    def start(self) -> list[Line]:
        """The opening lines. Call this once, before `hear`."""
        return self._conversation.lines(self._conversation.start())

    def hear(self, text: str, *, spoken: bool = False, sure: bool = True) -> list[Line]:
        """The reply to one utterance. Show a line only to its `audience`, if it has one.

        `spoken` words that were not meant for the game get no reply. Pass `sure=False` for a
        doubtful transcript, and any move in it is checked with the player first.
        """
        sender = Origin.ROOM if spoken else Origin.HOST
        return self._conversation.lines(self._conversation.hear(text, sender, sure))

    @property
    def match(self) -> Match | None:
        """A copy of the match as it stands now; None until the deal."""
        game = self._conversation.state.game
        return game.match.copy() if game else None

    @property
    def is_closed(self) -> bool:
        """Whether the players have said goodbye."""
        return self._conversation.is_closed
