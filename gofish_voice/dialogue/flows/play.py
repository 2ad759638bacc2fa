"""The flow of a match: runs the computers, and stops wherever a person is needed."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice

from ...engine import Ask, Asked, Event, Reason, Refilled, advise
from ...settings import Sitting
from ..floor import Floor, when_ready
from ..language import spell_number
from ..narration.narrator import Narrator
from ..narration.reports import Reports, example_ask
from ..wording import entry, listed
from .answering import put_ask
from .asking import Asking
from .lesson import Lesson

_ASKS_BETWEEN_TRICKS = 8
_MOST_FORESEEN = 26


class Play:
    """`finished` is called when the match is over and its result has been told."""

    def __init__(self, floor: Floor, finished: Callable[[], None]) -> None:
        self._floor = floor
        self._finished = finished
        self._narrator = Narrator(floor)
        self._reports = Reports(floor)
        self.lesson: Lesson | None = None
        self._tips: Counter[tuple[str, int | None]] = Counter()
        self._run: list[Event] = []
        self._books_told: int | None = None
        self._last_trick: dict[int, int] = {}

    def sit_down(self, sitting: Sitting | None, lesson: Lesson | None = None) -> None:
        floor = self._floor
        floor.sitting, self.lesson = sitting, lesson
        floor.holder, floor.attending = None, next(iter(floor.humans), None)
        self._run, self._books_told, self._last_trick = [], None, {}

    def open_round(self) -> None:
        self._announce_deal()
        self.advance()

    def advance(self, skipping: bool = False) -> None:
        """Play on until a person is needed, or the match is over."""
        floor, untold = self._floor, list[Event]()
        summing_up = skipping or floor.settings.turns == "summary"
        told = 0
        while (seat := floor.game.turn) is not None and seat not in floor.humans:
            assert floor.sitting is not None
            ask = self.lesson.ask if self.lesson else floor.sitting.match.computer_ask()
            if ask.target in floor.humans and self._waits_for_answers and not skipping:
                self._narrator.summary(untold)
                self._with_attention_of(ask.target, partial(self._put, seat, ask))
                return
            if told and floor.settings.turns == "step" and floor.humans:
                self._wait_between_asks()
                return
            events = floor.game.play(ask)
            self._run += events
            if summing_up:
                untold += events
            else:
                self._narrator.move(events)
                told += 1
        self._narrator.summary(untold)
        if seat is None:
            self._close_round()
        else:
            self._with_attention_of(seat, partial(self._prompt, seat))

    def recall_run(self) -> None:
        """For someone who cut the computers' turns short: only what matters, then the prompt."""
        if self._run:
            self._narrator.summary(self._run)
        self._floor.prompt()

    def likely_lines(self) -> list[str]:
        floor, seat = self._floor, self._floor.game.turn
        if seat is None or seat not in floor.humans or floor.rules.exact:
            return []
        # A voice that is quick only for the cards in hand would give a secret hand away.
        view = floor.game.view(seat)
        ranks = floor.rules.ranks_in_deck if floor.secret else view.groups()
        asks = (Ask(target, rank) for rank in ranks for target in view.targets())
        return [
            text
            for ask in islice(asks, _MOST_FORESEEN)
            if (text := self._narrator.opening(seat, ask).text)
        ]

    @property
    def _waits_for_answers(self) -> bool:
        answer = self._floor.settings.answer
        return self._floor.kids or bool(self.lesson) if answer is None else answer

    def _first_time(self, tip: str, seat: int | None = None, times: int = 1) -> bool:
        self._tips[tip, seat] += 1
        return self._tips[tip, seat] <= times

    def _announce_deal(self) -> None:
        floor = self._floor
        assert floor.sitting is not None
        number = len(floor.sitting.match.rounds)
        if number > 1 or floor.rules.match_to:
            floor.say("deal.round", number=spell_number(number))
        self._narrator.deal()
        self._run, self._books_told = [], sum(map(len, floor.game.books))
        if floor.game.turn not in floor.humans and not floor.uses_cover:
            for seat in floor.humans:
                self._reports.read_hand(seat)

    def _with_attention_of(self, seat: int, then: Callable[[], None]) -> None:
        floor = self._floor
        floor.attending = seat
        if not floor.uses_cover or floor.holder == seat:
            then()
            return

        def uncover() -> None:
            floor.holder = seat
            then()

        floor.holder = None
        cover = floor.line("turn.cover", name=floor.addressed(seat), sound="turn")
        floor.wait_for(when_ready(cover, uncover))

    def _prompt(self, seat: int) -> None:
        floor, game = self._floor, self._floor.game
        detail = floor.settings.detail
        history = game.view(seat).history
        askers = [event.seat for event in history if isinstance(event, Asked)]
        just_resumed = self._books_told is None
        again = askers[-1:] == [seat] and not just_resumed
        knows_hand = history[-1] == Refilled(seat) or (detail == "brief" and seat in askers)
        if just_resumed or not knows_hand:
            self._reports.read_hand(seat)
        if self.lesson:
            asking = Asking(floor, seat, self._play_own, self.lesson.ask)
            floor.wait_for(asking.question(self.lesson.prompt()))
            return

        books = sum(map(len, game.books))
        books_changed = self._books_told not in (None, books) and not floor.kids
        if (books_changed and detail == "normal") or (books and detail == "teaching"):
            self._reports.standing()
        self._books_told = books
        if floor.kids or detail == "teaching":
            self._teach_trick(seat)

        alone = seat == floor.you and len(floor.players[seat].members) == 1
        key = f"turn.{'you' if alone else 'other'}{'_again' if again else ''}"
        prompt = floor.line(key, sound=None if again else "turn", name=self._narrator.member(seat))
        floor.wait_for(Asking(floor, seat, self._play_own).question(prompt))
        if self._first_time("ask", seat, 3 if detail == "teaching" else 1):
            floor.say("turn.tip", seat, example=example_ask(floor, game.view(seat)))

    def _teach_trick(self, seat: int) -> None:
        floor, asks = self._floor, len(self._floor.game.asks)
        if asks - self._last_trick.get(seat, -_ASKS_BETWEEN_TRICKS) < _ASKS_BETWEEN_TRICKS:
            return
        view = floor.game.view(seat)
        advice = advise(view)
        if advice.reason == Reason.ASKED_FOR and len(view.groups()) > 1:
            self._last_trick[seat] = asks
            target, cards = floor.name(advice.ask.target), floor.cards.plural(advice.ask.rank)
            floor.say("turn.trick", seat, target=target, cards=cards)

    def _play_own(self, ask: Ask) -> None:
        self._run = []
        events = self._floor.game.play(ask)
        self._narrator.move(events)
        if self.lesson:
            self.lesson.explain(events)
        self.advance()

    def _put(self, asker: int, ask: Ask) -> None:
        def play() -> None:
            events = self._floor.game.play(ask)
            self._run = list(events)
            self._narrator.move(events, answered=True)
            self.advance()

        put_ask(self._floor, asker, ask, play, tip=self._first_time("answer", ask.target))

    def _wait_between_asks(self) -> None:
        floor = self._floor
        prompt = floor.line("run.next_first" if self._first_time("step") else "run.next")
        question = when_ready(prompt, self.advance)
        on = {**question.on, "skip": lambda _: self.advance(skipping=True)}
        floor.wait_for(replace(question, on=on, choices=("next", "skip")))

    def _close_round(self) -> None:
        floor = self._floor
        assert floor.sitting is not None
        match = floor.sitting.match
        floor.holder = None
        early = any(floor.game.hand_sizes) or floor.game.pond_size
        floor.say("end.early" if early else "end.last", book=entry(f"words.{floor.cards.book}")[0])
        for seat in floor.humans:
            self._narrator.count_aloud(seat)
        self._reports.standing()
        if goal := floor.rules.match_to:
            key = "end.match" if max(match.scores) < goal else "end.match_tied"
            scores = self._reports.scores(match.scores)
            floor.say(
                "end.match_final" if match.is_over else key, scores=scores, goal=spell_number(goal)
            )
        if match.is_over:
            self._announce_winners(match.winners)
            self._finished()
            return
        if not goal:
            floor.say("end.tie_break")

        def next_round() -> None:
            match.next_round()
            self.open_round()

        question = when_ready(floor.line("end.next_round"), next_round)
        floor.wait_for(question)

    def _announce_winners(self, winners: tuple[int, ...]) -> None:
        floor = self._floor
        people_won = any(seat in floor.humans for seat in winners)
        sound = "win" if people_won else None
        if len(winners) > 1:
            floor.say("end.tie", names=listed(map(floor.called, winners)), sound=sound)
        else:
            won = people_won or not floor.humans
            key = f"end.win_{floor.person(winners[0])}" if won else "end.lose"
            floor.say(key, name=floor.name(winners[0]), sound=sound)
        computers = [seat for seat in range(len(floor.players)) if seat not in floor.humans]
        for seat in sorted(computers, key=lambda seat: seat not in winners)[:1]:
            if len(winners) == 1 and not self.lesson:
                floor.say("character.won" if seat in winners else "character.lost", by=seat)
