"""Between games: greeting, resuming, dealing, changing the rules, and the offer of a rematch."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ...engine import Card, Match, Player, SetupError
from ...settings import Sitting
from ..floor import Floor, yes_or_no
from ..language import spell_number
from ..lines import Line
from ..narration.reports import describe_players
from ..wording import CardWords, counted, entry, listed, phrase
from . import plans
from .lesson import Lesson
from .play import Play
from .records import Records
from .setup import Setup


class Lobby:
    def __init__(
        self, floor: Floor, records: Records, deck: Sequence[Card], close: Callable[[], None]
    ) -> None:
        self._floor = floor
        self._records = records
        self._deck = deck
        self._close = close
        self._games = 0
        self._introduced: set[str] = set()
        self._setup = Setup(floor, self.deal)
        self.play = Play(floor, self._finished)

    def open(self, resume: bool) -> None:
        floor = self._floor
        saved = self._records.unfinished() if resume or not floor.plan.players else None
        if saved and resume:
            self._resume(saved)
            return
        if resume:
            floor.say("setup.nothing_to_resume")
        if floor.plan.players:
            self.deal()
            return
        floor.say("setup.welcome")
        if saved:
            self._offer(saved)
            return
        if not floor.settings.players:
            floor.say("setup.first")
        self._setup.ask_who()

    def deal(self, replacing: Sitting | None = None) -> None:
        floor, plan = self._floor, self._floor.plan
        if not plan.players:
            self.change_players()
            return
        seed = floor.seed + self._games
        # The deck may have been shortened since these cards were named.
        top = [card for card in self._deck if card.rank in plan.rules.ranks_in_deck]
        match = Match(plan.players, plan.rules, seed, top)
        self._games, self._deck = self._games + 1, ()
        hands = plan.hands or ("open" if plan.kids and not floor.own_devices else "private")
        self.play.sit_down(Sitting(match, plan.kids, hands, replacing.key if replacing else None))
        self._remember()
        floor.say("setup.deal", players=describe_players(plan.players, levels=True))
        if options := plans.describe_options(plan.rules):
            floor.say("setup.variants", options=options)
        self._introduce()
        self.play.open_round()
        if plan.rules.authors and len(plan.players) == 2 and floor.humans and not match.is_over:
            name = plans.free_character(plans.names_of(plan.players))
            offer = floor.line("setup.authors_two", name=name)
            self._ask(floor.attending, offer, partial(self.change, {"add": True}, floor.attending))

    def new_game(self, seat: int | None) -> None:
        self._leave_game(seat, "setup.new_game", self.deal)

    def new_players(self, seat: int | None) -> None:
        self._leave_game(seat, "setup.new_players", self.change_players)

    def change_players(self) -> None:
        self.play.sit_down(None)
        self._floor.plan = replace(self._floor.plan, hands=None)
        self._setup.ask_who(offer_last=False)

    def quit(self, seat: int | None) -> None:
        self._ask(seat, self._floor.line("setup.quit"), self._close)

    def resume_other(self, seat: int | None) -> None:
        if saved := self._records.unfinished():
            self._recap("setup.recap", saved)
            self._ask(seat, self._floor.line("setup.continue_it"), partial(self._resume, saved))
        else:
            self._floor.say("setup.no_saved")

    def teach(self, seat: int | None) -> None:
        self._leave_game(seat, "lesson.confirm", self._start_lesson)

    def shift_level(self, step: int, seat: int | None) -> None:
        try:
            self.change({"level": plans.shifted_level(self._floor.plan.players, step)}, seat)
        except SetupError as error:
            self._floor.refuse(error)

    def change(self, changes: Mapping[str, Any], seat: int | None) -> None:
        floor = self._floor
        try:
            plan = plans.changed(floor.plan, changes)
        except SetupError as error:
            floor.refuse(error)
            return
        floor.plan, described = plan, plans.describe_changes(changes)
        self._setup.level = changes.get("level", self._setup.level)
        sitting = floor.sitting
        if not (sitting and self._in_mid_game and plan.players):
            floor.say("setup.changed", changes=described)
            floor.prompt()
            self._remember()
        elif replace(plan, hands=plan.hands or sitting.hands) == sitting.plan:
            floor.say("setup.unchanged")
        elif not sitting.match.rounds[0].asks:
            self.deal(replacing=sitting)
        else:

            def keep_playing() -> None:
                floor.plan = sitting.plan
                floor.say("setup.carry_on")

            prompt = floor.line("setup.change_now", changes=described)
            self._ask(seat, prompt, self.deal, keep_playing)

    @property
    def _in_mid_game(self) -> bool:
        sitting = self._floor.sitting
        return sitting is not None and not sitting.match.is_over

    def _leave_game(self, seat: int | None, key: str, then: Callable[[], None]) -> None:
        if self._in_mid_game:
            self._ask(seat, self._floor.line(key), then)
        else:
            then()

    def _ask(
        self,
        seat: int | None,
        prompt: Line,
        agreed: Callable[[], None],
        declined: Callable[[], None] | None = None,
    ) -> None:
        floor = self._floor

        def carry_on() -> None:
            (declined or partial(floor.say, "setup.carry_on"))()
            floor.prompt()

        floor.ask_aside(seat, yes_or_no(prompt, agreed, carry_on))

    def _remember(self) -> None:
        floor, plan = self._floor, self._floor.plan
        floor.settings = replace(
            floor.settings,
            players=plan.players or floor.settings.players,
            rules=plan.rules,
            kids=plan.kids,
            hands=plan.hands,
        )

    def _introduce(self) -> None:
        floor = self._floor
        for seat, player in enumerate(floor.players):
            if player.is_computer and floor.kids and player.name not in self._introduced:
                self._introduced.add(player.name)
                floor.say("character.hello", by=seat, name=player.name)
        if (
            floor.uses_cover
            and floor.voices
            and not (floor.headphones or floor.settings.private_device)
        ):
            floor.say("setup.secret_speech")

    def _offer(self, saved: Sitting) -> None:
        floor = self._floor
        self._recap("setup.recap", saved)
        resume = partial(self._resume, saved)
        question = yes_or_no(floor.line("setup.continue_it"), resume, self._setup.ask_who)
        yes, no = question.on["yes"], question.on["no"]
        question.on = {**question.on, "continue": yes, "resume": yes, "new-game": no}
        question.retry = lambda _: floor.say("setup.continue_retry")
        floor.wait_for(question)

    def _recap(self, key: str, sitting: Sitting) -> None:
        match = sitting.match
        noun = "point" if match.rules.match_to else CardWords(match.rules).book
        books = listed(
            phrase("setup.has", name=listed(player.members), books=counted(score, noun))
            for player, score in zip(match.players, match.scores, strict=True)
        )
        self._floor.say(key, books=books)

    def _resume(self, saved: Sitting) -> None:
        floor = self._floor
        if floor.sitting is None and floor.plan.hands:
            saved.hands = floor.plan.hands
        floor.plan = saved.plan
        self.play.sit_down(saved)
        self._recap("setup.resumed", saved)
        self._introduce()
        self.play.advance()

    def _start_lesson(self) -> None:
        floor = self._floor
        people = [player for player in floor.plan.players if not player.is_computer]
        learner = people[0] if people else Player(entry("words.nameless"))
        lesson = Lesson(floor, learner, Player(plans.free_character(learner.members), "easy"))
        self.play.sit_down(Sitting(lesson.match, floor.plan.kids), lesson)
        lesson.introduce()
        self.play.open_round()

    def _finished(self) -> None:
        floor = self._floor
        assert floor.sitting is not None
        if self.play.lesson:
            floor.say("lesson.done")
            self._offer_rematch("setup.real_game")
            return
        self._records.add(floor.sitting.result)
        step, run = self._records.run_of_results()
        try:
            plan = plans.changed(floor.plan, {"level": plans.shifted_level(floor.players, step)})
        except SetupError:
            step = 0
        if not step:
            self._offer_rematch()
            return

        def accept() -> None:
            floor.plan = plan
            self._remember()
            self._offer_rematch()

        prompt = floor.line(
            "setup.level_up" if step > 0 else "setup.level_down", count=spell_number(run)
        )
        floor.wait_for(yes_or_no(prompt, accept, self._offer_rematch))

    def _offer_rematch(self, key: str = "setup.rematch") -> None:
        question = yes_or_no(self._floor.line(key), self.deal, self._close)
        question.on = {**question.on, "continue": question.on["yes"], "quit": question.on["no"]}
        self._floor.wait_for(question)
