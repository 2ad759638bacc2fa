"""Takes an input to its transition, and deals with the rest: doubts, misses, silence."""

from dataclasses import replace

from . import scanning
from .flows import attendance, pausing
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
from .narration.phrases import Words
from .step import Step
from .transitions import answer, command, exits
from .understanding import Expecting, decide, usual_wording
from .waiting import Answer, Guess, SeatWait, Wait

_NUDGES = 2
_SAME_SUBJECT = (Verb.REPEAT, Verb.HELP, Verb.STOP, Verb.CONTINUE, Verb.REMARK, Verb.WHY)


def take(step: Step, intent: Intent | None, was_question: bool = False) -> None:
    """`was_question` is all that is known of words that were not understood."""
    if step.device not in (None, *step.state.seating.humans):
        _take_from_afar(step, intent)
    elif intent and intent.verb == Verb.PICK and step.device is None:
        step.sender = Origin.HOST  # A sound that works the switch is as sure as a key.
        if step.state.settings.scan and (picked := scanning.pick(step)):
            take(step, picked)
    elif intent is None or decide(intent, step.state.context(step.sender)) == "ignore":
        if not step.spoken:
            _miss(step, was_question)
    elif isinstance(intent, Several) and (
        step.seat in step.state.asides or not command(step, intent)
    ):
        _take_each(step, intent)
    else:
        _take_one(step, intent)


def _take_from_afar(step: Step, intent: Intent | None) -> None:
    """Someone who has left can only come back: the hand is no longer theirs to see."""
    if intent and intent.verb in (Verb.JOIN, Verb.CONTINUE):
        attendance.take(step, Attendance(Verb.JOIN))
    else:
        step.remark("attendance.you_are_away")


def _take_each(step: Step, several: Several) -> None:
    for intent in several.intents:
        take(step, replace(intent, sure=intent.sure and several.sure))
        if isinstance(step.state.asides.get(step.seat), Guess):
            break  # What follows would sweep away the question that has just been put.


def _take_one(step: Step, said: Intent) -> None:
    step.state = replace(step.state, silences=0)
    paused = step.state.pause and step.state.pending(step.sender) is step.state.pause
    if not (intent := _take_in_pause(step, said) if paused else said):
        return
    has_own_check = isinstance(intent, AskFor | Lineup) or intent.verb in ALWAYS_CONFIRMED
    if not (intent.sure or has_own_check or intent.verb in HARMLESS):
        _check(step, intent)
    else:
        _route(step, intent)


def press_enter(step: Step) -> None:
    """An empty line moves on where that is harmless, and otherwise puts the question again."""
    wait = step.state.pending(step.sender)
    if step.state.settings.scan and step.device is None:
        take(step, Command(Verb.PICK))
    elif wait.expecting in (Expecting.READY, Expecting.OPPONENTS):
        take(step, Command(Verb.CONTINUE))
    else:
        step.prompt(wait)
        step.repeatable = False


def mind_silence(step: Step) -> None:
    wait, silences = step.state.pending(step.sender), step.state.silences + 1
    step.state = replace(step.state, silences=silences)
    if silences > _NUDGES:
        pausing.pause(step, "pause.resting")
    elif nudge := exits(wait).nudge:
        nudge(step, wait, silences)
    elif silences == 1:
        step.prompt(wait)
    else:
        _retry(step, wait, 1)


def _take_in_pause(step: Step, intent: Intent) -> Intent | None:
    """A pause ends at any sure word for the game, but the room cannot make a move in it."""
    if step.spoken and not intent.sure:
        return None
    if intent.verb in HARMLESS - {Verb.DONT_KNOW}:
        return intent
    if intent.verb in REPLIES - {Verb.YES} and not answer(step, step.state.waiting, intent):
        if not step.spoken:
            _miss(step)
        return None
    carry_on = answer(step, step.state.pending(step.sender), intent)
    step.state = replace(step.state, pause=None, misses=0)
    if carry_on:
        carry_on()
        return None
    return replace(intent, sure=False) if step.spoken and isinstance(intent, AskFor) else intent


def _route(step: Step, intent: Intent) -> None:
    state, aside = step.state, step.state.asides.get(step.seat)
    reply = answer(step, state.pending(step.sender), intent) or answer(step, state.waiting, intent)
    action = reply or command(step, intent)
    # A question about the game keeps half an ask alive, but a later "yes" must not land on a
    # question that the player has stopped thinking about.
    changes_subject = action and intent.verb not in _SAME_SUBJECT
    if aside and (reply or (changes_subject and aside.expecting == Expecting.YES_NO)):
        step.drop_aside()
    if action:
        action()
    elif isinstance(intent, AskFor) and (intent.sure or not step.spoken):
        _out_of_turn(step)
    elif not step.spoken or (
        intent.verb in REPLIES | {Verb.DONT_KNOW} and (state.current.kids or not state.game)
    ):
        _miss(step)


def _out_of_turn(step: Step) -> None:
    wait = step.state.waiting
    if isinstance(wait, SeatWait) and wait.seat != step.seat:
        step.say("turn.not_yours", step.device, name=step.narrator.name(wait.seat))
    elif isinstance(wait, Answer):
        _miss(step)
    else:
        step.say("turn.not_now", step.device)
        step.prompt()


def _check(step: Step, intent: Intent) -> None:
    match intent:
        case Several((Command(Verb.UNDO) as undo, AskFor() as instead)):
            _route(step, Several((undo, replace(instead, sure=False))))
            return
    wording: Words | None = usual_wording(intent, step.state.language_of(step.device))
    if isinstance(intent, Attendance):
        wording = (
            step.narrator.phrase(f"attendance.say_{intent.verb}", name=intent.name)
            if intent.name
            else None
        )
    if intent.verb in REPLIES | {Verb.CONTINUE} or wording is None:
        step.say("pause.again", step.device)
    else:
        prompt = step.narrator.line("pause.did_you_say", step.device, phrase=wording)
        step.ask_aside(Guess(prompt, intent))


def _miss(step: Step, was_question: bool = False) -> None:
    wait = step.state.pending(step.sender)
    if step.state.pause:
        step.say("pause.still", step.device)
    elif was_question and wait.expecting not in (Expecting.NAMES, Expecting.OPPONENTS):
        step.say("retry.question", step.device)
    elif not wait.is_for(step.seat):
        step.say("retry.other", step.device)
    elif pausing.count_miss(step):
        _retry(step, wait, step.state.misses)


def _retry(step: Step, wait: Wait, misses: int) -> None:
    if retry := exits(wait).retry:
        retry(step, wait, misses)
    elif wait.expecting in (Expecting.YES_NO, Expecting.READY):
        step.say(f"retry.{wait.expecting}", step.device)
    else:
        step.say("retry.other", step.device)
