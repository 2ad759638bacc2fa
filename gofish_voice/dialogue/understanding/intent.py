"""What an utterance means, and whether that is enough to act on."""

from dataclasses import dataclass
from typing import Any, Literal

from ...engine import Rank, Suit
from .context import Context, Expecting

Decision = Literal["act", "confirm", "ignore"]


@dataclass(frozen=True, slots=True)
class Intent:
    """`name` is "ask" or a command of the grammar, and `target` a seat.

    `value` holds the (field, value) pairs of a change, or the Lineup of a set-up answer.
    """

    name: str
    rank: Rank | None = None
    suit: Suit | None = None
    target: int | None = None
    value: Any = None
    sure: bool = True


@dataclass(frozen=True, slots=True)
class Lineup:
    """Names as they were given, not yet checked. A computer may lack a name or a level."""

    people: tuple[str, ...] = ()
    computers: tuple[tuple[str | None, str | None], ...] | None = None
    seats: str | None = None  # The whole table in the form of --players.


REPLIES = frozenset({"yes", "no", "go-fish", "hand-over"})
ALWAYS_CONFIRMED = frozenset({"new-game", "quit", "change-players"})
# A misheard one of these changes nothing, so answering is quicker than checking.
HARMLESS = frozenset(
    {"hand", "books", "counts", "turn", "players", "repeat", "history", "earlier", "later", "undo"}
    | {"hint", "help", "more-help", "rules", "record", "settings", "stop", "dont-know", "wake"}
)


def decide(intent: Intent | None, context: Context) -> Decision:
    """Whether the game would act at once, first ask something, or do nothing."""
    if intent is None or (context.expecting == Expecting.WAKE and intent.name != "wake"):
        return "ignore"
    if intent.name in REPLIES and context.expecting == Expecting.ASK and not context.kids:
        return "ignore"
    if intent.name in ALWAYS_CONFIRMED or (intent.name == "ask" and not is_whole(intent, context)):
        return "confirm"
    return "act" if intent.sure or intent.name in HARMLESS else "confirm"


def is_whole(ask: Intent, context: Context) -> bool:
    """Whether an ask has all its parts, or the very part that the game asked for."""
    rank, target, suit = (part is not None for part in (ask.rank, ask.target, ask.suit))
    awaited = {Expecting.RANK: rank, Expecting.TARGET: target, Expecting.SUIT: suit}
    return awaited.get(context.expecting, False) or (
        rank and target and (suit or not context.rules.exact)
    )
