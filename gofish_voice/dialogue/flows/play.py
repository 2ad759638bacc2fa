"""The flow of a round: makes moves, runs the computers, and stops wherever a person is needed."""

from dataclasses import replace

from ...engine import Ask, Event, Move, Reason, Refilled, View, advise
from ..narration import hands, moves, reports
from ..narration.narrator import Narrator
from ..step import Step
from ..waiting import Answer, ChildTurn, Cover, NextAsk, Turn
from . import ending, lesson

_TURNS_WITH_TEACHING_TIP = 3


def open_round(step: Step) -> None:
    _announce_deal(step)
    advance(step)


def next_round(step: Step) -> None:
    step.copy_match().next_round()
    open_round(step)


def make_ask(step: Step, ask: Ask) -> None:
    """A person's ask, which is first put to the other player if they answer for themselves."""
    if _must_be_answered(step, ask):
        _put_ask(step, ask)
    else:
        make_move(step, ask)


def make_move(step: Step, ask: Ask, answered: bool = False) -> None:
    """Play an ask that a person has made or `answered`, tell it, and play on."""
    seating = step.state.seating
    if step.spoken and not answered and seating.you is not None and len(seating.seats) > 2:
        # A brief miss does not name whom you asked, and that may have been misheard.
        step.say("ask.heard", ask=ask)
    events = step.copy_match().play(ask)
    step.update(run=tuple(events) if answered else ())
    moves.tell(step.narrator, step.table, events, answered)
    if step.state.lesson:
        lesson.explain(step, events)
    advance(step)


def advance(step: Step, skipping: bool = False) -> None:
    """Play on until a person is needed, or the match is over."""
    humans = step.state.seating.humans
    ask = _run_computers(step, skipping)
    # With nobody to say "ready", a match of computers goes straight on to its next round.
    while not humans and not step.state.match.is_over:
        ending.sum_up_round(step)
        step.copy_match().next_round()
        _announce_deal(step)
        _run_computers(step, skipping)
    turn = step.table.turn
    if turn is None:
        ending.close_round(step)
    elif ask and _must_be_answered(step, ask) and not skipping:
        _put_ask(step, ask)
    elif ask:
        key = "run.next_first" if step.script.count("step") == 1 else "run.next"
        step.wait_for(NextAsk(step.narrator.line(key)))
    elif _has_attention_of(step, turn):
        _begin_turn(step, turn)


def change_table(step: Step, move: Move) -> None:
    """Play and tell a move that is not an ask. The hand is read again at the next turn."""
    events = step.copy_match().play(move)
    plan = replace(step.state.plan, players=step.state.current.players)
    step.update(plan=plan, books_told=None, run=())
    moves.tell(step.narrator, step.table, events)


def play_on(step: Step, ask: Ask | None) -> None:
    """After an interruption, an ask that was still to be answered is put again."""
    if ask:
        make_ask(step, ask)
    else:
        advance(step)


def uncover(step: Step, wait: Cover) -> None:
    step.update(holder=wait.holder)
    play_on(step, wait.ask)


def recall_run(step: Step) -> None:
    """For someone who cut the computers' turns short: only what matters, then the prompt."""
    if step.state.run:
        moves.sum_up(step.narrator, step.table, step.state.run)
    step.prompt()


def _run_computers(step: Step, skipping: bool) -> Ask | None:
    """Play the computers' asks. If one has to wait for a person, it is returned unplayed."""
    humans, stepping = step.state.seating.humans, step.state.settings.turns == "step"
    untold: list[Event] = []
    played, ask = False, None
    while step.table.turn not in (None, *humans):
        ask = lesson.next_ask(step) or step.state.match.computer_ask()
        if (_must_be_answered(step, ask) and not skipping) or (played and stepping and humans):
            break
        events, ask, played = step.copy_match().play(ask), None, not skipping
        step.update(run=(*step.state.run, *events))
        untold += events
        if not skipping:
            moves.tell(step.narrator.unless("summary"), step.table, events)
    narrator = step.narrator if skipping else step.narrator.unless("all", "step")
    moves.sum_up(narrator, step.table, untold)
    return ask


def _must_be_answered(step: Step, ask: Ask) -> bool:
    state = step.state
    answers = state.settings_of(ask.target).answer
    return (state.coached if answers is None else answers) and ask.target in state.seating.humans


def _put_ask(step: Step, ask: Ask) -> None:
    if not _has_attention_of(step, ask.target, ask):
        return
    narrator, asker = step.narrator, step.table.turn
    assert asker is not None
    has_played = any(ask.target in (each.seat, each.ask.target) for each in step.table.asked())
    if narrator.kids and not has_played:
        # A child's hand is not read at the deal, and this is the first time that it is needed.
        hands.read_hand(narrator, step.view(ask.target))
        step.update(hand_read=step.view(ask.target).hand)
    is_person, name = asker in narrator.seating.humans, moves.member(narrator, step.table, asker)
    key, by = ("ask.put_by_person", None) if is_person else ("ask.put", asker)
    prompt = narrator.line(key, by=by, asker=name, about=ask)
    step.wait_for(Answer(prompt, ask.target, asker, ask))
    if step.script.count("answer") == 1:
        step.say("answering.tip")


def _has_attention_of(step: Step, seat: int, ask: Ask | None = None) -> bool:
    """Turn to a person. If the shared screen must first be passed to them, wait for that."""
    step.update(attending=seat)
    if must_pass := step.state.uses_cover and step.state.holder != seat:
        cover(step, seat, ask)
    return not must_pass


def cover(step: Step, seat: int, ask: Ask | None, aloud: bool = True) -> None:
    step.update(holder=None)
    prompt = step.narrator.line("turn.cover", name=step.narrator.addressed(seat), sound="turn")
    step.wait_for(Cover(prompt, seat, ask), aloud)


def _announce_deal(step: Step) -> None:
    state, narrator, table = step.state, step.narrator, step.table
    number = len(state.match.rounds)
    if number > 1 or table.rules.match_to:
        step.say("deal.round", number=number)
    moves.tell_deal(narrator, table, state.match.game.events)
    step.update(run=(), hand_read=(), books_told=sum(map(len, table.books)))
    for seat in state.seating.humans:
        if seat != table.turn and not state.uses_cover and not state.current.kids:
            hands.read_hand(narrator, step.view(seat))


def _begin_turn(step: Step, seat: int) -> None:
    """Tell the hand, the score and a tip, as far as each is news, and wait for an ask."""
    state, narrator, table, view = step.state, step.narrator, step.table, step.view(seat)
    kids = state.current.kids
    askers = [asked.seat for asked in table.asked()]
    just_resumed = state.books_told is None
    if just_resumed:
        hands.read_hand(narrator, view)
    elif table.history[-1] != Refilled(seat) and view.hand != state.hand_read:
        hands.read_hand(narrator.unless("brief") if seat in askers else narrator, view)
    if scripted := lesson.next_ask(step):
        lesson.prompt(step, scripted)
        return

    books = sum(map(len, table.books))
    books_changed = state.books_told not in (None, books)
    for_teaching = narrator.unless("brief", "normal")
    if books and not kids:
        reports.tell_standing(narrator.unless("brief") if books_changed else for_teaching, table)
    step.update(books_told=books, hand_read=())
    if seat in askers or not kids:  # A child's first turn has enough to take in.
        _teach_trick(step, narrator if kids else for_teaching, view)

    # A team's members take turns, so its next go is somebody else's.
    is_team = len(state.seating.players[seat].members) > 1
    again = askers[-1:] == [seat] and not just_resumed and not is_team
    key = f"turn.{'you' if state.seating.is_alone(seat) else 'other'}{'_again' if again else ''}"
    name = moves.member(narrator, table, seat)
    prompt = narrator.line(key, sound=None if again else "turn", name=name)
    step.wait_for((ChildTurn if kids else Turn)(prompt, seat))
    if (turns := _times_told(step, "ask", seat)) <= _TURNS_WITH_TEACHING_TIP:
        hands.give_example(narrator if turns == 1 else for_teaching, view, "turn.tip")


def _teach_trick(step: Step, narrator: Narrator, view: View) -> None:
    """Once in a game, at the first chance to use it."""
    advice, game = advise(view), step.state.game
    useful = advice.reason == Reason.ASKED_FOR and len(view.groups()) > 1
    if game and useful and _times_told(step, f"trick {game.key}", view.seat) == 1:
        narrator.say("turn.trick", view.seat, about=advice.ask)


def _times_told(step: Step, tip: str, seat: int) -> int:
    """Where hands are open at one machine, a tip to one person is heard by all."""
    alone = step.state.seating.secret or step.state.own_devices
    return step.script.count(tip, seat if alone else None)
