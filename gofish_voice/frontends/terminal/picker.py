"""An ask put together with the arrow keys. Each move returns the words that announce it."""

from collections.abc import Sequence
from typing import TypeVar

from ...dialogue import AskFor, Group, Scene
from ...engine import Rank, Suit
from ...language import capitalized
from .text import wording

_T = TypeVar("_T")


class Picker:
    """There is always someone to ask, but no rank until a key picks one: Enter alone is no move."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._last_targets: dict[int | None, int] = {}
        self.clear()

    def say(self, key: str, **parts: object) -> str:
        return wording(self.scene.language, key, **parts)

    def clear(self) -> None:
        self.rank: Rank | None = None
        self.suit: Suit | None = None
        self.target_told = False

    def see(self, scene: Scene) -> None:
        before, self.scene = self.scene, scene
        moved = (before.moment, before.seat, before.hand) != (scene.moment, scene.seat, scene.hand)
        if moved or before.scan:
            self.clear()
        if scene.scan and isinstance(scene.scan.intent, AskFor):
            self.rank = scene.scan.intent.rank

    @property
    def group(self) -> Group | None:
        return next((group for group in self.scene.hand if group.rank == self.rank), None)

    @property
    def target(self) -> int | None:
        """Whom this seat last chose, or else the first who can be asked."""
        last = self._last_targets.get(self.scene.seat)
        return last if last in self.scene.targets else next(iter(self.scene.targets), None)

    @property
    def target_name(self) -> str:
        return "" if self.target is None else self.scene.seats[self.target].name

    @property
    def needs_suit(self) -> bool:
        return self.scene.context.rules.exact and self.rank is not None and self.suit is None

    @property
    def rank_name(self) -> str:
        return "" if self.rank is None else self.scene.deck.card(self.rank).word

    @property
    def card_name(self) -> str:
        assert self.rank is not None and self.suit is not None
        return self.scene.deck.exact_name(self.rank, self.suit)

    def ask(self) -> AskFor:
        return AskFor(rank=self.rank, suit=self.suit, target=self.target)

    def move(self, step: int, from_edge: bool) -> str:
        """To the next rank in the hand, or the next suit once suits are being chosen."""
        if not self.scene.hand:
            return self.say("no_hand")
        if from_edge:
            self.rank = self.suit = None
        if self.suit is not None:
            self.suit = _next(self._suits(), self.suit, step)
        else:
            self.rank = _next([group.rank for group in self.scene.hand], self.rank, step)
        return self.tell()

    def move_target(self, step: int, with_card: bool = False) -> str:
        self._last_targets[self.scene.seat] = _next(self.scene.targets, self.target, step)
        self.target_told = True
        if with_card:
            return self.say("stop_and_target", what=self._stop(), name=self.target_name)
        return self.say("target", name=self.target_name)

    def open_suits(self) -> str:
        self.suit = self._suits()[0]
        return self.say("which_suit", card=capitalized(self._stop()))

    def tell(self) -> str:
        """The first card of a turn also names who would be asked, so that Enter is no surprise."""
        if self.target_told or len(self.scene.targets) < 2:
            return self.say("stop", what=self._stop())
        self.target_told = True
        return self.say("stop_and_target", what=self._stop(), name=self.target_name)

    def _stop(self) -> str:
        assert self.group is not None
        if self.suit is None:
            return self.group.label
        return (
            self.say("held_suit", card=self.card_name) if self._holds(self.suit) else self.card_name
        )

    def _holds(self, suit: Suit) -> bool:
        return self.group is not None and any(card.suit == suit for card in self.group.cards)

    def _suits(self) -> list[Suit]:
        """Asking for a card in hand is only a bluff, so those come last."""
        return sorted(Suit, key=self._holds)


def _next(stops: Sequence[_T], current: _T | None, step: int) -> _T:
    if current is None:
        return stops[0 if step > 0 else -1]
    return stops[(stops.index(current) + step) % len(stops)]
