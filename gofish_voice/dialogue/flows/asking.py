"""A person's turn: from half an ask, a doubtful one or none at all, to one legal ask.

What is said here can depend on the hand ("you have no kings"), so all of it goes to that seat.
"""

from collections.abc import Callable
from dataclasses import replace

from ...engine import SUITS, Ask, Refusal, View, advise, possible_asks
from ..floor import Floor, Handler, Question
from ..intents import AskFor
from ..lines import Line
from ..narration.reports import Reports, example_ask
from ..understanding import Expecting
from ..wording import listed

_NOTHING = AskFor()


class Asking:
    """One go. `play` is called with the ask once it is whole, legal and sure.

    A lesson passes the ask that it wants as `scripted`.
    """

    def __init__(
        self, floor: Floor, seat: int, play: Callable[[Ask], None], scripted: Ask | None = None
    ) -> None:
        self._floor = floor
        self._seat = seat
        self._play = play
        self._scripted = scripted
        self._offers = 0

    @property
    def _view(self) -> View:
        return self._floor.game.view(self._seat)

    def question(self, prompt: Line) -> Question:
        on: dict[str, Handler] = {"ask": self._take, "dont-know": lambda _: self._offer()}
        if self._floor.kids or self._scripted:
            on["yes"] = on["hand-over"] = on["dont-know"]
            on["go-fish"] = lambda _: self._miss("asking.early_go_fish")
        if scripted := self._scripted:
            on["hint"] = on["dont-know"]
            # A lesson's prompt names the ask, so "yes" agrees to it.
            on["yes"] = lambda _: self._play(scripted)
        return Question(Expecting.ASK, prompt, on, (), self._seat, self._retry, self._nudge)

    def _take(self, new: AskFor, known: AskFor = _NOTHING) -> None:
        """Add what was just said to what is `known`. A new part replaces the old one."""
        targets = self._view.targets()
        target = next((seat for seat in (new.target, known.target) if seat is not None), None)
        ask = AskFor(
            rank=new.rank or known.rank,
            suit=new.suit or (known.suit if new.rank in (None, known.rank) else None),
            target=targets[0] if target is None and len(targets) == 1 else target,
            sure=new.sure and known.sure,
        )
        if self._refused(ask):
            return
        if ask.rank is None or ask.target is None or (self._floor.rules.exact and not ask.suit):
            self._complete(ask)
        elif ask.sure:
            self._commit(Ask(ask.target, ask.rank, ask.suit))
        else:
            self._confirm("asking.confirm", Ask(ask.target, ask.rank, ask.suit), self._drop)

    def _refused(self, ask: AskFor) -> bool:
        floor, view = self._floor, self._view
        details = {"targets": self._targets()}
        refusal = None
        if ask.target is not None and (refusal := view.target_refusal(ask.target)):
            if refusal != Refusal.NO_SUCH_SEAT:
                details["target"] = floor.name(ask.target)
        elif ask.rank is not None and (refusal := view.rank_refusal(ask.rank)):
            details["cards"] = floor.cards.plural(ask.rank)
            details["card"] = floor.cards.some(1, ask.rank)
        if refusal is None:
            return False
        floor.misses += 1
        floor.say(f"refusal.{refusal.name}", self._seat, **details)
        if floor.misses >= self._misses_before_offer:
            self._offer()
        elif "cards" in details:
            Reports(floor).read_hand(self._seat)
            self._keep(replace(ask, rank=None, suit=None), Expecting.RANK)
        else:
            self._keep(replace(ask, target=None), Expecting.TARGET)
        return True

    def _keep(self, half: AskFor, expecting: Expecting) -> None:
        """Hold on to the good half of a refused ask, without another word."""
        assert self._floor.question is not None
        self._floor.asides[self._seat] = self._follow_up(
            expecting, self._floor.question.prompt, half
        )

    def _complete(self, half: AskFor) -> None:
        floor, seat = self._floor, self._seat
        if half.rank is None and half.target is None:
            expecting, prompt = Expecting.RANK, floor.line("asking.both", seat)
        elif half.rank is None:
            assert half.target is not None
            expecting = Expecting.RANK
            prompt = floor.line("asking.what", seat, target=floor.name(half.target))
        elif half.target is None:
            expecting, cards = Expecting.TARGET, floor.cards.plural(half.rank)
            prompt = floor.line("asking.who", seat, cards=cards, targets=self._targets())
        else:
            expecting, suits = Expecting.SUIT, listed(map(floor.cards.suit, SUITS), "or")
            prompt = floor.line(
                "asking.suit", seat, rank=floor.cards.singular(half.rank), suits=suits
            )
        floor.ask_aside(seat, self._follow_up(expecting, prompt, half))

    def _follow_up(self, expecting: Expecting, prompt: Line, half: AskFor) -> Question:
        on: dict[str, Handler] = {
            "ask": lambda new: self._take(new, half),
            "no": lambda _: self._drop(),
        }
        return Question(expecting, prompt, on, (), self._seat, self._retry, self._nudge)

    def _confirm(self, key: str, ask: Ask, declined: Callable[[], None]) -> None:
        floor = self._floor
        known = AskFor(ask.rank, ask.suit, ask.target)

        def amend(new: AskFor) -> None:
            # Naming only a player does not vouch for a rank that was never confirmed.
            self._take(new, replace(known, sure=new.rank is not None))

        on: dict[str, Handler] = {
            "yes": lambda _: self._commit(ask),
            "no": lambda _: declined(),
            "ask": amend,
        }
        cards = floor.cards.wanted(ask)
        prompt = floor.line(key, self._seat, target=floor.name(ask.target), cards=cards)
        question = Question(
            Expecting.YES_NO, prompt, on, ("yes", "no"), self._seat, self._retry, self._nudge
        )
        floor.ask_aside(self._seat, question)

    def _commit(self, ask: Ask) -> None:
        if self._scripted in (None, ask):
            self._play(ask)
        elif self._scripted:
            self._floor.misses += 1
            self._floor.say(
                "lesson.steer", self._seat, cards=self._floor.cards.wanted(self._scripted)
            )

    def _drop(self) -> None:
        self._floor.say("asking.dropped", self._seat)

    def _offer(self) -> None:
        """A yes-or-no way to move. Each "no" brings the next rank in the hand."""
        view = self._view
        first = self._scripted or advise(view).ask
        others = {ask.rank: ask for ask in possible_asks(view) if ask.target == first.target}
        offers = [first, *(other for rank, other in others.items() if rank != first.rank)]
        offered = first if self._scripted else offers[self._offers % len(offers)]

        def declined() -> None:
            self._floor.misses += 1
            self._offers += 1
            if self._offers % len(offers) and not self._scripted:
                self._offer()
            else:
                self._drop()

        self._confirm("asking.offer", offered, declined)

    def _miss(self, key: str) -> None:
        self._floor.misses += 1
        self._floor.say(key, self._seat)
        if self._floor.misses >= self._misses_before_offer:
            self._offer()

    def _retry(self, misses: int) -> None:
        if misses >= self._misses_before_offer:
            self._offer()
        elif misses == 1:
            self._floor.say("asking.retry", self._seat)
        else:
            example = example_ask(self._floor, self._view, self._scripted)
            self._floor.say("asking.example", self._seat, example=example)

    def _nudge(self, silences: int) -> None:
        floor = self._floor
        if silences > 1 or self._scripted:
            self._offer()
            return
        floor.say("asking.nudge", self._seat)
        ranks = listed(map(floor.cards.plural, self._view.groups()), "or")
        floor.say("asking.nudge_hand", self._seat, cards=ranks)

    @property
    def _misses_before_offer(self) -> int:
        return 2 if self._floor.kids else 3

    def _targets(self) -> str:
        return listed(map(self._floor.name, self._view.targets()), "or")
