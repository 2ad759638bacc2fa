"""Intents to actions: finds the question that an intent answers, or the command that it names."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from .delivery import Delivery
from .floor import Floor, Question, when_ready, yes_or_no
from .flows import adjustments
from .flows.lobby import Lobby
from .flows.records import Records
from .intents import (
    ALWAYS_CONFIRMED,
    HARMLESS,
    REPLIES,
    Command,
    Intent,
    RuleChange,
    SettingChange,
    Verb,
)
from .language import ENGLISH
from .narration.guidance import explain_rules, give_help
from .narration.reports import Reports
from .understanding import Context, Expecting, decide, usual_wording

_REPORTS = (
    "hand",
    "books",
    "counts",
    "turn",
    "players",
    "hint",
    "history",
    "earlier",
    "later",
    "undo",
)
_NUDGES = 2
_MISSES_BEFORE_REST = 6


class Manager:
    """`device` is the seat whose own device an input came from, or None for the shared machine."""

    def __init__(self, floor: Floor, lobby: Lobby, records: Records, delivery: Delivery) -> None:
        self._floor = floor
        self._lobby = lobby
        self._records = records
        self._delivery = delivery
        self._reports = Reports(floor)
        self._silences = 0
        self.pause: Question | None = None
        self.asleep = False

    def speaker(self, device: int | None) -> int | None:
        return self._floor.attending if device is None else device

    def pending(self, device: int | None) -> Question | None:
        floor = self._floor
        return floor.asides.get(self.speaker(device)) or self.pause or floor.question

    def context(self, device: int | None, spoken: bool = True) -> Context:
        floor, seat, question = self._floor, self.speaker(device), self.pending(device)
        if question is self.pause and floor.question and floor.question.expecting != Expecting.ASK:
            question = floor.question
        expecting = question.expecting if question else Expecting.ASK
        if spoken and self.asleep:
            expecting = Expecting.WAKE
        coached = floor.kids or self._lobby.play.lesson is not None
        return Context(floor.players, seat, floor.rules, expecting, coached)

    def take(self, intent: Intent | None, device: int | None, spoken: bool) -> None:
        if decide(intent, self.context(device, spoken)) == "ignore" or intent is None:
            if not spoken:
                self._miss(device)
            return
        self._silences = 0
        if self.pause and not (intent := self._take_in_pause(intent, device, spoken)):
            return
        floor, seat = self._floor, self.speaker(device)
        if not intent.sure and intent.verb not in HARMLESS | ALWAYS_CONFIRMED | {"ask", "lineup"}:
            self._check(intent, device)
            return
        aside = floor.asides.get(seat)
        if aside and intent.verb in aside.on:
            del floor.asides[seat]
            aside.on[intent.verb](intent)
        else:
            self._route(intent, device, spoken)
        self._rest_if_stuck()

    def silence(self) -> None:
        question = self.pending(None)
        self._silences += 1
        if self._silences > _NUDGES:
            self.rest("pause.resting")
        elif question and question.nudge:
            question.nudge(self._silences)
        elif question and self._silences == 1:
            self._floor.prompt(question)
        else:
            self._retry(question, 1, None)

    def rest(self, key: str = "pause.paused") -> None:
        floor = self._floor
        floor.asides.clear()
        self.pause = when_ready(floor.line(key), floor.prompt)
        self.pause.choices = ("continue",)
        floor.prompt(self.pause)

    def _take_in_pause(self, intent: Intent, device: int | None, spoken: bool) -> Intent | None:
        """A pause ends at any sure word for the game, but the room cannot make a move in it."""
        floor = self._floor
        if spoken and not intent.sure:
            return None
        if intent.verb in HARMLESS - {"dont-know"}:
            return intent
        answers = floor.question is not None and intent.verb in floor.question.on
        if intent.verb in REPLIES - {"yes"} and not answers:
            if not spoken:
                self._miss(device)
            return None
        self.pause, floor.misses = None, 0
        if intent.verb in ("continue", "yes", "resume"):
            seat = self.speaker(device)
            if floor.question and floor.question.expecting == Expecting.ASK:
                self._reports.hand(Command(Verb.HAND), seat, device)
            floor.prompt()
            return None
        return replace(intent, sure=False) if spoken and intent.verb == "ask" else intent

    def _route(self, intent: Intent, device: int | None, spoken: bool) -> None:
        floor, seat, main = self._floor, self.speaker(device), self._floor.question
        answers_main = main is not None and intent.verb in main.on and main.seat in (None, seat)
        command = None if answers_main else self._command(intent, seat, device)
        aside = floor.asides.get(seat)
        # A question about the game keeps half an ask alive, but a later "yes" must not land on a
        # question that the player has stopped thinking about.
        changes_subject = command and intent.verb not in ("repeat", "help", "stop", "continue")
        if aside and (answers_main or (changes_subject and aside.expecting == Expecting.YES_NO)):
            del floor.asides[seat]
        if main and answers_main:
            if intent.verb == "lineup" and not intent.sure:
                floor.say("pause.again")
            else:
                main.on[intent.verb](intent)
        elif command:
            command()
        elif intent.verb == "ask" and not (spoken and not intent.sure):
            self._out_of_turn(device)
        elif not spoken or (
            intent.verb in REPLIES | {"dont-know"} and (floor.kids or not floor.sitting)
        ):
            self._miss(device)

    def _command(
        self, intent: Intent, seat: int | None, device: int | None
    ) -> Callable[[], None] | None:
        floor, lobby = self._floor, self._lobby
        if isinstance(intent, RuleChange):
            return partial(lobby.change, dict(intent.changes), seat)
        if isinstance(intent, SettingChange):
            return partial(adjustments.change_settings, floor, dict(intent.changes))
        if isinstance(intent, Command) and intent.verb == Verb.RECORD:
            return partial(self._records.report, intent, seat, device)
        if intent.verb in _REPORTS:
            return partial(self._report, intent, seat, device)
        commands: dict[str, Callable[[], None]] = {
            "repeat": lambda: self._delivery.repeat(self._viewing(device), device),
            "help": lambda: give_help(floor, self.pending(device), seat, device),
            "more-help": lambda: floor.say("help.more", device),
            "rules": lambda: explain_rules(floor, device),
            "stop": lambda: None,
            "continue": lambda: floor.prompt(self.pending(device)),
            "skip": lobby.play.recall_run,
            "pause": self.rest,
            "sleep": lambda: self._set_asleep(True),
            "wake": lambda: self._set_asleep(False),
            "new-game": lambda: lobby.new_game(seat),
            "change-players": lambda: lobby.new_players(seat),
            "resume": lambda: lobby.resume_other(seat),
            "quit": lambda: lobby.quit(seat),
            "teach": lambda: lobby.teach(seat),
            "add-computer": lambda: lobby.change({"add": True}, seat),
            "harder": lambda: lobby.shift_level(1, seat),
            "easier": lambda: lobby.shift_level(-1, seat),
            "slower": lambda: adjustments.step_rate(floor, -1),
            "faster": lambda: adjustments.step_rate(floor, 1),
            "quieter": lambda: adjustments.step_volume(floor, -1),
            "louder": lambda: adjustments.step_volume(floor, 1),
            "less-detail": lambda: adjustments.step_detail(floor, -1),
            "more-detail": lambda: adjustments.step_detail(floor, 1),
            "next-voice": lambda: adjustments.next_voice(floor),
            "settings": lambda: adjustments.report_settings(floor),
            "headphones": lambda: adjustments.ask_about_headphones(floor, seat),
            "no-headphones": lambda: adjustments.use_headphones(floor, False),
        }
        return commands.get(intent.verb)

    def _viewing(self, device: int | None) -> int | None:
        """The seat whose secrets this speaker may hear: nobody's, while the cover is on."""
        return self._floor.holder if self._floor.uses_cover else self.speaker(device)

    def _report(self, intent: Intent, seat: int | None, device: int | None) -> None:
        floor = self._floor
        if floor.sitting is None:
            floor.say("turn.no_game", device)
            floor.prompt()
        elif intent.verb in ("hand", "hint") and floor.game.is_over:
            floor.say("turn.over", device)
        elif intent.verb in ("hand", "hint") and seat is not None and self._viewing(device) != seat:
            floor.say("turn.covered", name=floor.name(seat))
        else:
            getattr(self._reports, intent.verb)(intent, seat, device)

    def _out_of_turn(self, device: int | None) -> None:
        floor, main = self._floor, self._floor.question
        if main and main.seat is not None and main.seat != self.speaker(device):
            floor.say("turn.not_yours", device, name=floor.name(main.seat))
        elif main and main.expecting == Expecting.ANSWER:
            self._miss(device)
        else:
            floor.say("turn.not_now", device)
            floor.prompt()

    def _check(self, intent: Intent, device: int | None) -> None:
        floor = self._floor
        wording = usual_wording(intent, ENGLISH)
        if intent.verb in REPLIES | {"continue"} or wording is None:
            floor.say("pause.again", device)
            return
        question = yes_or_no(
            floor.line("pause.did_you_say", device, phrase=wording),
            lambda: self._route(replace(intent, sure=True), device, spoken=False),
            floor.prompt,
        )
        floor.ask_aside(self.speaker(device), question)

    def _miss(self, device: int | None) -> None:
        floor, question = self._floor, self.pending(device)
        if self.pause:
            floor.say("pause.still", device)
        elif question and question.seat not in (None, self.speaker(device)):
            floor.say("retry.other", device)
        else:
            floor.misses += 1
            if not self._rest_if_stuck():
                self._retry(question, floor.misses, device)

    def _retry(self, question: Question | None, misses: int, device: int | None) -> None:
        if question and question.retry:
            question.retry(misses)
        elif question and question.expecting in (Expecting.YES_NO, Expecting.READY):
            self._floor.say(f"retry.{question.expecting}", device)
        else:
            self._floor.say("retry.other", device)

    def _rest_if_stuck(self) -> bool:
        """A child who gets nowhere is given a rest, not a seventh retry."""
        floor = self._floor
        # Misses include asks for cards not held, and a rest is public: so never with secret hands.
        patient = floor.secret or not floor.kids or self.pause
        stuck = not patient and floor.misses >= _MISSES_BEFORE_REST
        if stuck:
            floor.lines.clear()
            self.rest("pause.resting")
        return stuck

    def _set_asleep(self, asleep: bool) -> None:
        self.asleep = asleep
        self._floor.say("pause.asleep" if asleep else "pause.awake")
        if not asleep:
            self._floor.prompt()
