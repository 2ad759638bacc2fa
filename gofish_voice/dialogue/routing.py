"""Leads an input to its transition, and deals with the rest: doubts, misses, silence."""

from dataclasses import replace

from . import scanning
from .flows import attendance, pausing, taking_back, votes
from .intents import (
    ALWAYS_CONFIRMED,
    HARMLESS,
    REPLIES,
    AskFor,
    Attendance,
    Command,
    Intent,
    Lineup,
    Origin,
    Several,
    Verb,
)
from .step import Step
from .transitions import answer, command, way_out
from .understanding import Expecting, decide, usual_wording
from .waiting import Answer, AskCheck, Guess, HalfAsk, Proposal, Rematch, SeatWait, Turn, Wait

_NUDGES = 2
_SAME_SUBJECT = (Verb.REPEAT, Verb.HELP, Verb.STOP, Verb.CONTINUE, Verb.REMARK, Verb.WHY)
# These do not say what they answer.
_BARE = (Verb.YES, Verb.NO)


def handle(step: Step, intent: Intent | None, was_question: bool = False) -> None:
    """`was_question` is all that is known of words that were not understood."""
    is_reply = intent and intent.verb in _BARE and step.device in step.state.asides
    if step.device not in (None, *step.state.seating.humans) and not is_reply:
        _handle_absent(step, intent)
    elif isinstance(intent, scanning.SwitchPress):
        if step.spoken:
            step.sender = Origin.HOST  # A sound that works the switch is as sure as a key.
        if picked := scanning.press(step, intent):
            handle(step, picked)
    elif intent and _answers_another_question(step, intent):
        step.refuse("turn.stale")
    elif intent and intent.verb in _BARE and (own := _own_proposal(step, intent)):
        (votes.withdraw if intent.verb == Verb.NO else votes.remind)(step, own)
    elif intent is None or decide(intent, step.state.context(step.sender)) == "ignore":
        if not step.spoken:
            _miss(step, was_question)
    elif isinstance(intent, Several) and (
        step.seat in step.state.asides or not command(step, intent)
    ):
        _handle_each(step, intent)
    else:
        _handle_one(step, intent)


def _answers_another_question(step: Step, intent: Intent) -> bool:
    named, step.answering = step.answering, None
    is_reply = intent.verb in REPLIES | {Verb.CONTINUE}
    return is_reply and named not in (None, step.state.pending(step.sender).id)


def _own_proposal(step: Step, reply: Intent) -> Proposal | None:
    """The sender's own proposal, unless they have been asked something that `reply` answers."""
    proposal, wait = step.state.proposal, step.state.pending(step.sender)
    is_own = proposal and proposal.by == step.device
    return proposal if is_own and not answer(step, wait, reply) else None


def _handle_absent(step: Step, intent: Intent | None) -> None:
    """Someone who has left can only come back: the hand is no longer theirs to see."""
    verb, is_asked = intent and intent.verb, isinstance(step.state.waiting, Rematch)
    if verb in (Verb.JOIN, Verb.CONTINUE) or (is_asked and verb in (Verb.YES, Verb.NEW_GAME)):
        attendance.handle(step, Attendance(Verb.JOIN))
    elif is_asked and verb == Verb.NO:
        step.remark("setup.carry_on")
    else:
        step.remark("attendance.you_are_away")


def _handle_each(step: Step, several: Several) -> None:
    for intent in several.intents:
        handle(step, replace(intent, sure=intent.sure and several.sure))
        if isinstance(step.state.asides.get(step.seat), Guess):
            break  # What follows would sweep away the question that has just been put.


def _handle_one(step: Step, intent: Intent) -> None:
    step.update(silences=0)
    state = step.state
    if state.pause and step.spoken:
        # People talk of other things in a pause, so the room can make no move unchecked.
        if not intent.sure:
            return
        if isinstance(intent, AskFor) and state.pending(step.sender) is state.pause:
            intent = replace(intent, sure=False)
    if _declines_a_guess(state.pending(step.sender), intent):
        intent = Command(Verb.NO)
    has_own_check = isinstance(intent, AskFor | Lineup) or intent.verb in ALWAYS_CONFIRMED
    if not (intent.sure or has_own_check or intent.verb in HARMLESS):
        _check(step, intent)
    else:
        _route(step, intent)


def _declines_a_guess(wait: Wait, intent: Intent) -> bool:
    """Beside a guess, "That's not what I said" is a "no", and not a take-back."""
    offered = wait.intent.verb if isinstance(wait, Guess) else None
    refuses = intent.verb == Verb.NO or (intent.verb == Verb.UNDO and offered != Verb.UNDO)
    is_bare = intent == Command(intent.verb, sure=intent.sure)
    is_clear = intent.sure or wait.takes_doubtful_no
    return isinstance(wait, AskCheck | Guess) and refuses and is_bare and is_clear


def press_enter(step: Step) -> None:
    """An empty line moves on where that is harmless, and otherwise puts the question again."""
    wait = step.state.pending(step.sender)
    if step.device in scanning.devices(step.state):
        handle(step, scanning.SwitchPress())
    elif wait.expecting in (Expecting.READY, Expecting.OPPONENTS):
        handle(step, Command(Verb.CONTINUE))
    else:
        step.prompt()
        step.repeatable = False


def mind_silence(step: Step) -> None:
    wait, silences = step.state.pending(step.sender), step.state.silences + 1
    step.update(silences=silences)
    if silences > _NUDGES:
        pausing.rest(step)
    elif nudge := way_out(wait, "silence"):
        nudge(step, wait)
    elif silences == 1:
        step.prompt()
    else:
        _retry(step, wait)


def _route(step: Step, intent: Intent) -> None:
    state, wait = step.state, step.state.pending(step.sender)
    reply = answer(step, wait, intent)
    move = None if reply or _is_only_for(wait, intent) else answer(step, state.waiting, intent)
    action = reply or move or command(step, intent)
    changes_subject = wait.expecting == Expecting.YES_NO and intent.verb not in _SAME_SUBJECT
    ends = reply or move or (action and changes_subject)
    ends_aside = ends and wait is state.asides.get(step.seat)
    if ends_aside:
        step.drop_aside()
    elif move and wait is state.pause:
        step.update(pause=None, misses=0)
        if state.own_devices:
            step.prompt_everyone()
    if action:
        action()
        if ends_aside or step.last_put:
            _put_again_what_lay_beneath(step)
    elif isinstance(intent, AskFor) and (intent.sure or not step.spoken):
        _out_of_turn(step)
    elif not step.spoken or (
        intent.verb in REPLIES | {Verb.DONT_KNOW}
        and (state.current.kids or not state.game)
        and not state.pause
    ):
        _miss(step)


def _is_only_for(wait: Wait, intent: Intent) -> bool:
    """Whether `intent` may answer nothing beneath `wait`. Half an ask is still the turn."""
    if isinstance(wait, Proposal) and intent.verb == Verb.CONTINUE:
        return True
    return intent.verb in _BARE and not isinstance(wait, HalfAsk)


def _put_again_what_lay_beneath(step: Step) -> None:
    """A yes would now answer it, so it must be the last thing asked. A turn takes no bare yes."""
    wait = step.state.pending(step.sender)
    is_news = wait is not step.last_put and wait not in step.state.asides.values()
    takes_yes = answer(step, wait, Command(Verb.YES)) and not isinstance(wait, Turn)
    if is_news and takes_yes:
        step.prompt()


def _out_of_turn(step: Step) -> None:
    wait = step.state.waiting
    if isinstance(wait, SeatWait) and wait.seat != step.seat:
        step.say("turn.not_yours", step.device, name=step.narrator.name(wait.seat))
    elif isinstance(wait, Answer):
        _miss(step)
    else:
        step.refuse("turn.not_now")


def _check(step: Step, intent: Intent) -> None:
    if (instead := taking_back.correction_in(intent)) and not taking_back.may_only_deny(instead):
        _route(step, Several((Command(Verb.UNDO), replace(instead, sure=False))))
        return
    wording = usual_wording(intent, step.state.language_of(step.device))
    is_nameless = isinstance(intent, Attendance) and not intent.name
    if intent.verb in REPLIES | {Verb.CONTINUE} or wording is None or is_nameless:
        step.say("pause.again", step.device)
    else:
        prompt = step.narrator.line("pause.did_you_say", step.device, phrase=wording)
        step.ask_aside(Guess(prompt, intent))


def _miss(step: Step, was_question: bool = False) -> None:
    wait = step.state.pending(step.sender)
    if wait is step.state.pause:
        step.say("pause.still", step.device)
    elif was_question and wait.expecting not in (Expecting.NAMES, Expecting.OPPONENTS):
        step.say("retry.question", step.device)
    elif not wait.is_for(step.seat):
        step.say("retry.other", step.device)
    elif pausing.count_miss(step):
        _retry(step, wait)


def _retry(step: Step, wait: Wait) -> None:
    if retry := way_out(wait, "miss"):
        retry(step, wait)
    elif wait.expecting in (Expecting.YES_NO, Expecting.READY):
        step.say(f"retry.{wait.expecting}", step.device)
    else:
        step.say("retry.other", step.device)
