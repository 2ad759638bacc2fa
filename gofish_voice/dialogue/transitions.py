"""Every state of the conversation and all that leads out of it, in one place.

A reply is looked up in STATES, under what the game is waiting for. Anything else is looked up in
COMMANDS, which hold in every state. A handler either names the next wait or leaves the present
one standing. The `waiting` module says what each state holds.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

from . import delivery, permissions
from . import waiting as w
from .flows import (
    adjustments,
    answering,
    asking,
    attendance,
    download_offer,
    ending,
    lobby,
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
)
from .intents import (
    AskFor,
    Attendance,
    Command,
    Intent,
    Lineup,
    RuleChange,
    SettingChange,
    Several,
    Verb,
)
from .step import Step

W = TypeVar("W", bound=w.Wait)
Said = TypeVar("Said", bound=AskFor | Lineup | RuleChange)
P = ParamSpec("P")


@dataclass(frozen=True, slots=True)
class Exits:
    """`retry` and `nudge` are told how many misses or silences there have been in a row."""

    kind: type[w.Wait]
    on: Mapping[Verb, Callable[[Step, Any], None]]
    takes: tuple[type, Callable[[Step, Any, Any], None]] | None
    retry: Callable[[Step, Any, int], None] | None
    nudge: Callable[[Step, Any, int], None] | None


def _state(
    kind: type[W],
    on: Mapping[tuple[Verb, ...], Callable[[Step, W], None]],
    takes: tuple[type[Said], Callable[[Step, W, Said], None]] | None = None,
    retry: Callable[[Step, W, int], None] | None = None,
    nudge: Callable[[Step, W, int], None] | None = None,
) -> Exits:
    """One row of the table. Its signature has mypy check each handler against its state."""
    by_verb = {verb: handler for verbs, handler in on.items() for verb in verbs}
    return Exits(kind, by_verb, takes, retry, nudge)


def _do(
    handler: Callable[Concatenate[Step, P], None], *args: P.args, **kwargs: P.kwargs
) -> Callable[[Step, object], None]:
    """For a handler that needs nothing from the wait or the command."""
    return lambda step, _: handler(step, *args, **kwargs)


def _agree(step: Step, wait: w.Guess | w.Proposal) -> None:
    step.agreed = isinstance(wait, w.Consent | w.Proposal)
    if isinstance(wait, w.Proposal):
        step.state, step.sender = replace(step.state, proposal=None), wait.by
    intent = replace(wait.intent, sure=True)
    if action := command(step, intent) if step.agreed else resolve(step, intent):
        action()


def _disagree(step: Step, wait: w.Guess | w.Proposal) -> None:
    if isinstance(wait, w.Proposal):
        step.state = replace(step.state, proposal=None)
    if isinstance(wait, w.Guess) and wait.otherwise:
        step.ask_aside(wait.otherwise)
    elif type(wait) is w.Guess:
        step.prompt()
    else:
        lobby.carry_on(step)


YES, NO, READY = (Verb.YES,), (Verb.NO,), (Verb.YES, Verb.CONTINUE)
DONT_KNOW, GO_FISH, CANCEL = (Verb.DONT_KNOW,), (Verb.GO_FISH,), (Verb.NO, Verb.UNDO)

_ROWS = (
    # Before a deal.
    _state(
        w.DownloadOffer,
        {
            YES: partial(download_offer.answer, wanted=True),
            NO: partial(download_offer.answer, wanted=False),
        },
    ),
    _state(w.Names, {}, (Lineup, setup.take_lineup), setup.retry_who),
    _state(
        w.SameNames,
        {(*READY, Verb.SAME_PLAYERS): setup.same_players, NO: _do(lobby.ask_who, offer_last=False)},
        (Lineup, setup.take_lineup),
        setup.retry_who,
    ),
    _state(
        w.Opponents,
        {(*READY, Verb.DONT_KNOW, Verb.ADD_COMPUTER): setup.one_computer, NO: setup.no_computer},
        (Lineup, setup.take_lineup),
        setup.retry_opponents,
    ),
    _state(w.HandStyle, {}, (RuleChange, setup.choose_hands), setup.retry_hands),
    _state(
        w.SetupOffer,
        {
            YES: partial(setup.answer_offer, accepted=True),
            NO: partial(setup.answer_offer, accepted=False),
        },
    ),
    _state(
        w.ResumeOffer,
        {READY: saved_games.resume, NO: saved_games.decline, (Verb.NEW_GAME,): _do(lobby.ask_who)},
        retry=lambda step, _, __: step.say("setup.continue_retry"),
    ),
    # In a round.
    _state(w.Cover, {READY: play.uncover}),
    _state(w.Turn, {DONT_KNOW: asking.offer}, (AskFor, asking.take), asking.retry, asking.nudge),
    _state(
        w.ChildTurn,
        {(Verb.DONT_KNOW, Verb.YES, Verb.HAND_OVER): asking.offer, GO_FISH: asking.early_go_fish},
        (AskFor, asking.take),
        asking.retry,
        asking.nudge,
    ),
    _state(
        w.LessonTurn,
        {
            YES: _do(asking.play_as_taught),
            (Verb.DONT_KNOW, Verb.HINT, Verb.HAND_OVER): asking.offer,
            GO_FISH: asking.early_go_fish,
        },
        (AskFor, asking.take),
        asking.retry,
        asking.nudge,
    ),
    _state(
        w.Answer,
        {
            (Verb.YES, Verb.HAND_OVER): answering.have_it,
            (Verb.NO, Verb.GO_FISH): answering.go_fish,
            (Verb.DONT_KNOW, Verb.SKIP): answering.look_together,
        },
        retry=answering.retry,
        nudge=answering.nudge,
    ),
    _state(w.NextAsk, {READY: _do(play.advance), (Verb.SKIP,): _do(play.advance, skipping=True)}),
    # After a round.
    _state(w.NextRound, {READY: _do(play.next_round)}),
    _state(w.LevelOffer, {YES: ending.accept_level, NO: _do(ending.offer_rematch)}),
    _state(w.Rematch, {(*READY, Verb.NEW_GAME): rematch.accept, NO: rematch.decline}),
    _state(w.Closed, {}),
    # Asides.
    _state(w.HalfAsk, {CANCEL: asking.drop}, (AskFor, asking.take), asking.retry, asking.nudge),
    _state(
        w.AskCheck,
        {YES: asking.confirm, CANCEL: asking.drop},
        (AskFor, asking.take),
        asking.retry,
        asking.nudge,
    ),
    _state(
        w.AskOffer,
        {YES: asking.confirm, NO: asking.offer_next},
        (AskFor, asking.take),
        asking.retry,
        asking.nudge,
    ),
    _state(
        w.Hinted,
        {YES: asking.confirm, NO: asking.drop},
        (AskFor, asking.take),
        asking.retry,
        asking.nudge,
    ),
    _state(w.Guess, {YES: _agree, NO: _disagree}),
    _state(w.OtherGameOffer, {YES: saved_games.resume, NO: saved_games.decline}),
    _state(
        w.Take,
        {
            (Verb.TAKE,): voice_lessons.take,
            (Verb.SKIP,): voice_lessons.skip,
            (Verb.STOP, Verb.QUIT): _do(voice_lessons.stop),
        },
    ),
    _state(
        w.KeepLearningOffer,
        {
            YES: partial(voice_lessons.keep_learning, allowed=True),
            NO: partial(voice_lessons.keep_learning, allowed=False),
        },
    ),
    _state(
        w.HeadphonesCheck,
        {YES: _do(adjustments.use_headphones, True), NO: _do(adjustments.use_headphones, False)},
    ),
    # Over all the rest.
    _state(w.Proposal, {YES: _agree, NO: _disagree}),
    # Any other sure word for the game ends a pause too, and is then taken as usual.
    _state(w.Pause, {(*READY, Verb.RESUME): _do(pausing.carry_on)}),
)
STATES = {row.kind: row for row in _ROWS}

COMMANDS: Mapping[Verb, Callable[[Step, Command], None]] = {
    # Questions.
    Verb.HAND: questions.hand,
    Verb.HINT: questions.hint,
    Verb.WHY: questions.why,
    Verb.REVIEW: questions.how_it_was_played,
    Verb.BOOKS: questions.how_it_is_going,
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
    Verb.CONTINUE: lambda step, _: step.prompt(step.state.pending(step.sender)),
    Verb.SKIP: _do(play.recall_run),
    Verb.PAUSE: _do(pausing.pause),
    Verb.SLEEP: _do(pausing.set_asleep, True),
    Verb.WAKE: _do(pausing.set_asleep, False),
    # The table.
    Verb.UNDO: taking_back.undo,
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
    Verb.HEADPHONES: _do(adjustments.ask_about_headphones),
    Verb.NO_HEADPHONES: _do(adjustments.use_headphones, False),
}


def exits(wait: w.Wait) -> Exits:
    """A state with no row of its own shares its parent's."""
    return next(STATES[kind] for kind in type(wait).__mro__ if kind in STATES)


def answer(step: Step, wait: w.Wait, intent: Intent) -> Callable[[], None] | None:
    """What happens if `intent` answers `wait`; None if it does not, or not from this sender."""
    row = exits(wait)
    if not wait.is_for(step.seat) or isinstance(intent, Several):
        return None
    if row.takes and isinstance(intent, row.takes[0]):
        return partial(row.takes[1], step, wait, intent)
    return partial(row.on[intent.verb], step, wait) if intent.verb in row.on else None


def command(step: Step, intent: Intent) -> Callable[[], None] | None:
    """What happens if `intent` holds in every state, provided that its sender is allowed it."""
    action: Callable[[], None]
    match intent:
        case RuleChange(changes):
            action = partial(lobby.change, step, dict(changes))
        case SettingChange(changes):
            action = partial(adjustments.change, step, dict(changes))
        case Attendance():
            action = partial(attendance.take, step, intent)
        case Several((Command(Verb.UNDO), AskFor() as instead)):
            action = partial(taking_back.take_back, step, instead)
        case Command(verb) if verb in COMMANDS:
            action = partial(COMMANDS[verb], step, intent)
        case _:
            return None
    return lambda: action() if permissions.allows(step, intent) else None


def resolve(step: Step, intent: Intent) -> Callable[[], None] | None:
    return answer(step, step.state.waiting, intent) or command(step, intent)
