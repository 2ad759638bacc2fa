"""Every state of the conversation and all that leads out of it, in one place.

The `waiting` module says what each state holds. One main state always stands, and a pause, a
proposal and one aside for each speaker can lie over it, in that order. A sender has one question
before them: the topmost that was put to them. These are all the ways on:

- An answer to that question, in STATES.
- A move that says what it answers, such as an ask or "go fish", in the main state's row.
- Anything else that is said, in COMMANDS, which hold in every state.
- Misses and silences, as MISS and SILENCE in STATES. Too many bring a pause.
- What comes from outside the talk: `Conversation.deal`, `pause` and `close`.

A handler either names the next main state, which ends all that lay over the last, or leaves it
standing. A move also ends the mover's aside or the pause. A yes-or-no aside ends at any other
subject too, so that a later yes cannot land on a question that the player has forgotten.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Concatenate, ParamSpec

from . import delivery, intents, permissions
from . import waiting as w
from .flows import (
    adjustments,
    answering,
    asking,
    attendance,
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
from .intents import Command, Intent, Verb
from .step import Step

P = ParamSpec("P")
Trigger = str | type
# A handler is given the step and the wait, and also any intent that is more than a command.
Row = Mapping[tuple[Trigger, ...], Callable[..., None]]


def _either(handler: Callable[..., None]) -> Row:
    """For a handler that takes both a yes and a no."""
    return {YES: partial(handler, yes=True), NO: partial(handler, yes=False)}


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
    if wait.others:
        step.offer(type(wait), wait.others)
    elif isinstance(wait, w.Consent):
        step.conclude("setup.carry_on")
    else:
        step.prompt()


def _approve(step: Step, proposal: w.Proposal) -> None:
    step.update(proposal=None)
    step.sender, step.agreed, step.approved = proposal.by, True, True
    if action := command(step, replace(proposal.intent, sure=True)):
        action()
    if not step.last_put:
        step.prompt_everyone()
    elif step.last_put in step.state.asides.values() and step.last_put.prompt.audience is not None:
        for voter in sorted(proposal.voters):  # The proposer has been asked something more.
            step.put(step.state.pending(voter), voter)


YES, NO, READY = (Verb.YES,), (Verb.NO,), (Verb.YES, Verb.CONTINUE)
DONT_KNOW, SKIP, CANCEL = (Verb.DONT_KNOW,), (Verb.SKIP,), (Verb.NO, Verb.UNDO)
MISS, SILENCE = ("miss",), ("silence",)

_FORM: Row = {(intents.RuleChange,): setup.change}  # During set-up, a rule goes into the form.
_NAMING: Row = {**_FORM, MISS: _do(setup.retry_who)}
_ASKING: Row = {(intents.AskFor,): asking.add_to_ask, MISS: asking.retry, SILENCE: asking.nudge}
_COACHED: Row = {
    **_ASKING,
    (Verb.DONT_KNOW, Verb.HAND_OVER): asking.offer,
    (Verb.GO_FISH,): asking.early_go_fish,
}

# A state with no row of its own shares its parent's.
STATES: Mapping[type[w.Wait], Row] = {
    # Before a deal.
    w.DownloadOffer: _either(saved_games.answer_download),
    w.Names: {**_NAMING, NO: _do(setup.name_nobody_else)},
    w.SameNames: {
        **_NAMING,
        (*READY, Verb.SAME_PLAYERS): _do(setup.same_players),
        NO: _do(lobby.ask_who, offer_last=False),
    },
    w.NameCheck: {**_FORM, **_either(setup.check_name)},
    w.Opponents: {
        **_FORM,
        (*READY, Verb.DONT_KNOW): _do(setup.add_computers, 1),
        NO: _do(setup.add_computers, 0),
        MISS: _do(setup.retry_opponents),
    },
    w.HandStyle: {**_FORM, MISS: _do(setup.retry_hands)},
    w.TableCheck: {**_FORM, READY: _do(setup.deal), NO: _do(setup.ask_what_to_change)},
    w.ResumeOffer: {
        READY: saved_games.resume,
        NO: saved_games.decline,
        (Verb.NEW_GAME,): _do(lobby.ask_who),
        MISS: _do(Step.say, "setup.continue_retry"),
    },
    # In a round.
    w.Cover: {READY: play.uncover},
    w.Turn: {**_ASKING, DONT_KNOW: asking.offer},
    w.ChildTurn: {**_COACHED, YES: asking.offer},
    w.LessonTurn: {**_COACHED, YES: asking.confirm, (Verb.HINT,): asking.offer},
    w.Answer: {
        (Verb.YES, Verb.HAND_OVER): partial(answering.reply, has_it=True),
        (Verb.NO, Verb.GO_FISH): partial(answering.reply, has_it=False),
        (Verb.DONT_KNOW, Verb.SKIP): answering.reply,
        MISS: answering.retry,
        SILENCE: answering.nudge,
    },
    w.NextAsk: {READY: _do(play.advance), SKIP: _do(play.advance, skipping=True)},
    # After a round.
    w.NextRound: {READY: _do(play.next_round)},
    w.LevelOffer: _either(ending.answer_level),
    w.Rematch: {(*READY, Verb.NEW_GAME): rematch.accept, NO: rematch.decline},
    w.Closed: {},
    # Asides.
    w.HalfAsk: {**_ASKING, CANCEL: asking.drop},
    w.AskCheck: {**_ASKING, YES: asking.confirm, CANCEL: asking.drop},
    w.AskOffer: {**_ASKING, YES: asking.confirm, NO: asking.offer_next},
    w.Hinted: {**_ASKING, YES: asking.confirm, NO: asking.drop},
    w.Guess: {YES: _agree, NO: _disagree},
    w.OtherGameOffer: {YES: saved_games.resume, NO: saved_games.decline},
    w.WordToSay: {
        (Verb.TAKE,): voice_lessons.next_word,
        SKIP: voice_lessons.skip,
        (Verb.STOP, Verb.QUIT): _do(Step.conclude, "voice.stopped"),
    },
    w.KeepLearningOffer: _either(voice_lessons.keep_learning),
    w.HideOffer: {(Verb.YES, Verb.HIDE_HAND): _agree, NO: _disagree},
    w.HeadphonesCheck: _either(hidden_hands.use_headphones),
    # Over all the rest.
    w.Proposal: {YES: _approve, NO: votes.refuse},  # Its maker's "no" withdraws it.
    w.Pause: {(*READY, Verb.RESUME): _do(pausing.carry_on)},
}

_NEED_A_GAME: Mapping[Trigger, Callable[[Step, Command], None]] = {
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
COMMANDS: Mapping[Trigger, Callable[[Step, Any], None]] = {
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
    intents.Attendance: attendance.handle,
    intents.Lineup: setup.fill,
    intents.Naming: naming.keep,
    intents.RuleChange: lobby.change,
    Verb.ADD_COMPUTER: _do(lobby.change, intents.RuleChange((("add", True),))),
    Verb.HARDER: _do(lobby.shift_level, 1),
    Verb.EASIER: _do(lobby.shift_level, -1),
    # Settings.
    intents.SettingChange: adjustments.change,
    Verb.SLOWER: _do(adjustments.shift, "rate", -1),
    Verb.FASTER: _do(adjustments.shift, "rate", 1),
    Verb.QUIETER: _do(adjustments.shift, "volume", -1),
    Verb.LOUDER: _do(adjustments.shift, "volume", 1),
    Verb.LESS_DETAIL: _do(adjustments.shift, "detail", -1),
    Verb.MORE_DETAIL: _do(adjustments.shift, "detail", 1),
    Verb.NEXT_VOICE: _do(adjustments.use_next, "voice"),
    Verb.NEXT_MICROPHONE: _do(adjustments.use_next, "microphone"),
    Verb.MORE_TIME: _do(adjustments.shift, "patience", 1),
    Verb.LESS_TIME: _do(adjustments.shift, "patience", -1),
    Verb.LEARN_VOICE: voice_lessons.learn,
    Verb.FORGET_VOICE: voice_lessons.forget,
    Verb.SETTINGS: _do(adjustments.report),
    Verb.HEADPHONES: _do(hidden_hands.ask_about_headphones),
    Verb.NO_HEADPHONES: partial(hidden_hands.use_headphones, yes=False),
    Verb.HIDE_HAND: hidden_hands.choose,
    Verb.SHOW_HAND: hidden_hands.choose,
}


def _trigger(intent: Intent) -> Trigger:
    """A command is looked up by its verb, and any other intent by its class."""
    return intent.verb if isinstance(intent, Command) else type(intent)


def way_out(wait: w.Wait, trigger: Trigger) -> Callable[..., None] | None:
    row = next(STATES[kind] for kind in type(wait).__mro__ if kind in STATES)
    return next((handler for triggers, handler in row.items() if trigger in triggers), None)


def answer(step: Step, wait: w.Wait, intent: Intent) -> Callable[[], None] | None:
    """What happens if `intent` answers `wait`; None if it does not, or not from this sender."""
    handler = way_out(wait, _trigger(intent))
    if not (handler and wait.is_for(step.seat)):
        return None
    if not isinstance(intent, Command):
        return partial(handler, step, wait, intent)
    is_answer = intent.target is None or wait.is_about(intent.target)
    return partial(handler, step, wait) if is_answer else None


def command(step: Step, intent: Intent) -> Callable[[], None] | None:
    """What happens if `intent` holds in every state, provided that its sender is allowed it."""
    handler = COMMANDS.get(_trigger(intent))
    if intent.verb in _NEED_A_GAME and not step.state.game:
        return partial(step.refuse, "turn.no_game")
    if taking_back.correction_in(intent):
        handler = taking_back.undo
    if handler is None or (isinstance(intent, intents.Lineup) and step.device is not None):
        return None
    return lambda: handler(step, intent) if permissions.allows(step, intent) else None
