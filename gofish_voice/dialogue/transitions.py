"""Every state of the conversation and all that leads out of it, in one place.

The `waiting` module says what each state holds. One main state always stands, and a pause, a
proposal and one aside for each speaker can lie over it, in that order. A sender has one question
before them: the topmost that was put to them. These are all the ways on:

- An answer to that question, in STATES.
- A move that says what it answers, such as an ask or "go fish", in the main state's row.
- Anything else that is said, in COMMANDS, which hold in every state.
- Misses and silences, in each row's `retry` and `nudge`. Too many bring a pause (ON_NO_ANSWER).
- What comes from outside the talk: ON_FORM, ON_FAULT and ON_CLOSE.

A handler either names the next main state, which ends all that lay over the last, or leaves it
standing. A move also ends the mover's aside or the pause. A yes-or-no aside ends at any other
subject too, so that a later yes cannot land on a question that the player has forgotten.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from . import delivery, permissions
from . import waiting as w
from .flows import (
    adjustments,
    answering,
    asking,
    attendance,
    download_offer,
    ending,
    hidden_hands,
    lobby,
    naming,
    pausing,
    play,
    questions,
    records,
    remarks,
    rematch,
    saved_games,
    setup,
    taking_back,
    voice_lessons,
    votes,
)
from .intents import (
    AskFor,
    Attendance,
    Command,
    Intent,
    Lineup,
    Naming,
    RuleChange,
    SettingChange,
    Several,
    Verb,
)
from .step import Step

W = TypeVar("W", bound=w.Wait)
P = ParamSpec("P")


@dataclass(frozen=True)
class Exits(Generic[W]):
    """One row of the table. `retry` and `nudge` are told the misses or silences in a row."""

    kind: type[W]
    on: Mapping[tuple[Verb, ...], Callable[[Step, W], None]]
    reads: tuple[type, Callable[[Step, W, Any], None]] | None = None
    retry: Callable[[Step, W, int], None] | None = None
    nudge: Callable[[Step, W, int], None] | None = None

    def handler(self, verb: Verb) -> Callable[[Step, W], None] | None:
        return next((handler for verbs, handler in self.on.items() if verb in verbs), None)


def _either(
    handler: Callable[[Step, W, bool], None],
) -> Mapping[tuple[Verb, ...], Callable[[Step, W], None]]:
    """For a handler that takes both a yes and a no."""
    return {
        YES: lambda step, wait: handler(step, wait, True),
        NO: lambda step, wait: handler(step, wait, False),
    }


def _do(
    handler: Callable[Concatenate[Step, P], None], *args: P.args, **kwargs: P.kwargs
) -> Callable[[Step, object], None]:
    """For a handler that needs nothing from the wait or the command."""
    return lambda step, _: handler(step, *args, **kwargs)


def _agree(step: Step, wait: w.Guess) -> None:
    step.agreed = isinstance(wait, w.Consent)
    intent = replace(wait.intent, sure=True)
    move = None if step.agreed else answer(step, step.state.waiting, intent)
    if action := move or command(step, intent):
        action()


def _disagree(step: Step, wait: w.Guess) -> None:
    if wait.otherwise:
        step.ask_aside(wait.otherwise)
    elif isinstance(wait, w.Consent):
        lobby.carry_on(step)
    else:
        step.prompt()


def _approve(step: Step, proposal: w.Proposal) -> None:
    step.state, step.sender = replace(step.state, proposal=None), proposal.by
    step.agreed = step.approved = True
    if action := command(step, replace(proposal.intent, sure=True)):
        action()
    if not step.last_put:
        step.prompt_everyone()
    elif step.last_put in step.state.asides.values() and step.last_put.prompt.audience is not None:
        for voter in sorted(proposal.voters):  # The proposer has been asked something more.
            step.put(step.state.pending(voter), voter)


YES, NO, READY = (Verb.YES,), (Verb.NO,), (Verb.YES, Verb.CONTINUE)
DONT_KNOW, GO_FISH, CANCEL = (Verb.DONT_KNOW,), (Verb.GO_FISH,), (Verb.NO, Verb.UNDO)
_RULES = (RuleChange, setup.change)  # During set-up, a rule goes into the form.

_ASKING = (AskFor, asking.add_to_ask), asking.retry, asking.nudge

_ROWS: tuple[Exits[Any], ...] = (
    # Before a deal.
    Exits(w.DownloadOffer, _either(download_offer.answer)),
    Exits(w.Names, {NO: _do(setup.name_nobody_else)}, _RULES, setup.retry_who),
    Exits(
        w.SameNames,
        {
            (*READY, Verb.SAME_PLAYERS): _do(setup.same_players),
            NO: _do(lobby.ask_who, offer_last=False),
        },
        _RULES,
        setup.retry_who,
    ),
    Exits(
        w.NameCheck, {YES: _do(setup.check_name, True), NO: _do(setup.check_name, False)}, _RULES
    ),
    Exits(
        w.Opponents,
        {(*READY, Verb.DONT_KNOW): _do(setup.add_computers, 1), NO: _do(setup.add_computers, 0)},
        _RULES,
        setup.retry_opponents,
    ),
    Exits(w.HandStyle, {}, _RULES, setup.retry_hands),
    Exits(w.TableCheck, {READY: _do(setup.deal), NO: _do(setup.ask_what_to_change)}, _RULES),
    Exits(
        w.ResumeOffer,
        {READY: saved_games.resume, NO: saved_games.decline, (Verb.NEW_GAME,): _do(lobby.ask_who)},
        retry=lambda step, _, __: step.say("setup.continue_retry"),
    ),
    # In a round.
    Exits(w.Cover, {READY: play.uncover}),
    Exits(w.Turn, {DONT_KNOW: asking.offer}, *_ASKING),
    Exits(
        w.ChildTurn,
        {(Verb.DONT_KNOW, Verb.YES, Verb.HAND_OVER): asking.offer, GO_FISH: asking.early_go_fish},
        *_ASKING,
    ),
    Exits(
        w.LessonTurn,
        {
            YES: _do(asking.play_as_taught),
            (Verb.DONT_KNOW, Verb.HINT, Verb.HAND_OVER): asking.offer,
            GO_FISH: asking.early_go_fish,
        },
        *_ASKING,
    ),
    Exits(
        w.Answer,
        {
            (Verb.YES, Verb.HAND_OVER): answering.have_it,
            (Verb.NO, Verb.GO_FISH): answering.go_fish,
            (Verb.DONT_KNOW, Verb.SKIP): answering.look_together,
        },
        retry=answering.retry,
        nudge=answering.nudge,
    ),
    Exits(w.NextAsk, {READY: _do(play.advance), (Verb.SKIP,): _do(play.advance, skipping=True)}),
    # After a round.
    Exits(w.NextRound, {READY: _do(play.next_round)}),
    Exits(w.LevelOffer, {YES: ending.accept_level, NO: _do(ending.offer_rematch)}),
    Exits(w.Rematch, {(*READY, Verb.NEW_GAME): rematch.accept, NO: rematch.decline}),
    Exits(w.Closed, {}),
    # Asides.
    Exits(w.HalfAsk, {CANCEL: asking.drop}, *_ASKING),
    Exits(w.AskCheck, {YES: asking.confirm, CANCEL: asking.drop}, *_ASKING),
    Exits(w.AskOffer, {YES: asking.confirm, NO: asking.offer_next}, *_ASKING),
    Exits(w.Hinted, {YES: asking.confirm, NO: asking.drop}, *_ASKING),
    Exits(w.Guess, {YES: _agree, NO: _disagree}),
    Exits(w.OtherGameOffer, {YES: saved_games.resume, NO: saved_games.decline}),
    Exits(
        w.WordToSay,
        {
            (Verb.TAKE,): voice_lessons.next_word,
            (Verb.SKIP,): voice_lessons.skip,
            (Verb.STOP, Verb.QUIT): _do(voice_lessons.stop),
        },
    ),
    Exits(w.KeepLearningOffer, _either(voice_lessons.keep_learning)),
    Exits(w.HeadphonesCheck, _either(hidden_hands.use_headphones)),
    # Over all the rest.
    Exits(w.Proposal, {YES: _approve, NO: votes.refuse}),  # Its maker's "no" withdraws it.
    Exits(w.Pause, {(*READY, Verb.RESUME): _do(pausing.carry_on)}),
)
STATES = {row.kind: row for row in _ROWS}

ON_NO_ANSWER, ON_FAULT = pausing.rest, pausing.pause
ON_FORM, ON_CLOSE = lobby.deal, ending.close

_NEED_A_GAME: Mapping[Verb, Callable[[Step, Command], None]] = {
    Verb.HAND: questions.hand,
    Verb.HINT: questions.hint,
    Verb.REVIEW: questions.how_it_was_played,
    Verb.COUNTS: questions.counts,
    Verb.TURN: questions.turn,
    Verb.PLAYERS: questions.players,
    Verb.HISTORY: questions.history,
    Verb.EARLIER: questions.step_through_history,
    Verb.LATER: questions.step_through_history,
    Verb.LAST_DRAW: questions.last_draw,
    Verb.REMAINING: questions.remaining,
    Verb.WORDS: questions.words_asked,
    Verb.KNOWN: questions.known,
    Verb.UNDO: taking_back.undo,
}
COMMANDS: Mapping[Verb, Callable[[Step, Command], None]] = {
    # Questions.
    **_NEED_A_GAME,
    Verb.WHY: questions.why,
    Verb.BOOKS: questions.how_it_is_going,
    Verb.RECORD: records.report,
    Verb.REPEAT: _do(delivery.repeat),
    Verb.HELP: _do(remarks.give_help),
    Verb.MORE_HELP: remarks.give_more_help,
    Verb.RULES: remarks.explain_rules,
    Verb.REMARK: remarks.reply,
    Verb.CANNOT: remarks.reply,
    Verb.MIC_CHECK: _do(remarks.check_microphone),
    # The pace of play.
    Verb.STOP: lambda step, _: None,
    Verb.CONTINUE: _do(Step.prompt),
    Verb.SKIP: _do(play.recall_run),
    Verb.PAUSE: _do(pausing.pause),
    Verb.SLEEP: _do(pausing.set_asleep, True),
    Verb.WAKE: _do(pausing.set_asleep, False),
    # The table.
    Verb.NEW_GAME: lobby.new_game,
    Verb.CHANGE_PLAYERS: lobby.change_players,
    Verb.RESUME: saved_games.offer_others,
    Verb.QUIT: attendance.quit_or_leave,
    Verb.TEACH: lobby.teach,
    Verb.ADD_COMPUTER: _do(lobby.change, {"add": True}),
    Verb.HARDER: _do(lobby.shift_level, 1),
    Verb.EASIER: _do(lobby.shift_level, -1),
    # Settings.
    Verb.SLOWER: _do(adjustments.shift_rate, -1),
    Verb.FASTER: _do(adjustments.shift_rate, 1),
    Verb.QUIETER: _do(adjustments.shift_volume, -1),
    Verb.LOUDER: _do(adjustments.shift_volume, 1),
    Verb.LESS_DETAIL: _do(adjustments.shift_detail, -1),
    Verb.MORE_DETAIL: _do(adjustments.shift_detail, 1),
    Verb.NEXT_VOICE: _do(adjustments.next_voice),
    Verb.NEXT_MICROPHONE: _do(adjustments.next_microphone),
    Verb.MORE_TIME: _do(adjustments.shift_patience, 1),
    Verb.LESS_TIME: _do(adjustments.shift_patience, -1),
    Verb.LEARN_VOICE: voice_lessons.learn,
    Verb.FORGET_VOICE: voice_lessons.forget,
    Verb.SETTINGS: _do(adjustments.report),
    Verb.HEADPHONES: _do(hidden_hands.ask_about_headphones),
    Verb.NO_HEADPHONES: partial(hidden_hands.use_headphones, agreed=False),
    Verb.HIDE_HAND: hidden_hands.choose,
    Verb.SHOW_HAND: hidden_hands.choose,
}


def exits(wait: w.Wait) -> Exits[Any]:
    """A state with no row of its own shares its parent's."""
    return next(STATES[kind] for kind in type(wait).__mro__ if kind in STATES)


def answer(step: Step, wait: w.Wait, intent: Intent) -> Callable[[], None] | None:
    """What happens if `intent` answers `wait`; None if it does not, or not from this sender."""
    row = exits(wait)
    if not wait.is_for(step.seat) or isinstance(intent, Several):
        return None
    if row.reads and isinstance(intent, row.reads[0]):
        return partial(row.reads[1], step, wait, intent)
    handler = row.handler(intent.verb)
    return partial(handler, step, wait) if handler else None


def command(step: Step, intent: Intent) -> Callable[[], None] | None:
    """What happens if `intent` holds in every state, provided that its sender is allowed it."""
    action: Callable[[], None]
    match intent:
        case _ if intent.verb in _NEED_A_GAME and not step.state.game:
            action = partial(step.refuse, "turn.no_game")
        case RuleChange(changes):
            action = partial(lobby.change, step, dict(changes))
        case SettingChange(changes):
            action = partial(adjustments.change, step, dict(changes))
        case Lineup() if step.device is None:
            action = partial(setup.fill, step, intent)
        case Naming():
            action = partial(naming.keep, step, intent)
        case Attendance():
            action = partial(attendance.handle, step, intent)
        case Several((Command(Verb.UNDO), AskFor() as instead)):
            action = partial(taking_back.take_back, step, instead)
        case Command(verb) if verb in COMMANDS:
            action = partial(COMMANDS[verb], step, intent)
        case _:
            return None
    return lambda: action() if permissions.allows(step, intent) else None
