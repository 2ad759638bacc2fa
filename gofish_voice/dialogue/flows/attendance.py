"""People who leave, come back, join or miss a turn. Only what is possible now is offered."""

from collections.abc import Sequence
from dataclasses import replace

from ...engine import Join, Leave, Move, Player, Return, SetupError, Skip
from .. import permissions
from ..intents import Attendance, Command, Verb
from ..narration import moves
from ..state import LEFT_TABLE, State
from ..step import Step
from ..understanding import check_names
from ..waiting import Answer, Consent, Guess
from . import answering, lobby, plans, play, rematch


def handle(step: Step, said: Attendance) -> None:
    state = step.state
    if state.game is None or (state.lesson and state.in_mid_game):
        step.refuse("turn.not_now")
    elif said.name is not None:
        handlers = {Verb.LEAVE: _leave, Verb.JOIN: _join, Verb.SKIP_PLAYER: _skip}
        handlers[said.verb](step, said.name, said)
    elif len(names := _speakers(step, said)) != 1:
        step.offer(Guess, [("attendance.who", {"name": n}, replace(said, name=n)) for n in names])
    elif permissions.allows(step, named := replace(said, name=names[0])):
        handle(step, named)


def quit_or_leave(step: Step, said: Command) -> None:
    """Only the room and the host can end the evening. For a seat, to quit is to leave."""
    if step.device is None:
        lobby.quit_game(step, said)
    else:
        handle(step, Attendance(Verb.LEAVE))


def possible(state: State, device: int | None) -> tuple[Attendance, ...]:
    """All that a sender could ask for now. A seat can skip others, but remove only itself."""
    match, seating = state.game and state.match, state.seating
    if not match or (state.lesson and state.in_mid_game):
        return ()
    if match.is_over:
        left_out = state.earlier_players.union(seating.absent) - {*rematch.next_players(state)}
        return tuple(Attendance(Verb.JOIN, name) for name in sorted(left_out) if device is None)
    own = None if device is None else seating.seats[device].owner.members
    awaited = state.waiting.seat if isinstance(state.waiting, Answer) else match.game.turn
    skips = [
        Attendance(Verb.SKIP_PLAYER, seating.seats[s].present[0], s)
        for s in seating.humans
        if s == awaited
    ]
    offers = []
    for name in seating.people if seating.people[1:] else ():
        offers += [_as_said(state, name, way) for way in _ways_to_leave(state, name)]
    offers += [
        Attendance(Verb.JOIN, name) for name in seating.absent if not match.refusal(Return(name))
    ]
    return (
        *skips,
        *(each for each in offers if own is None or each.name in own),
        *[Attendance(Verb.JOIN)] * (own is None),
    )


def _speakers(step: Step, said: Attendance) -> Sequence[str]:
    """Who "I" may be, likeliest first. One microphone or keyboard cannot tell."""
    seating, seat = step.state.seating, step.seat
    own = seating.seats[seat] if seat is not None else None
    if said.verb == Verb.JOIN:
        return own.absent if own and step.device is not None else seating.absent
    names = own.present if own else ()
    if step.device is not None or said.verb == Verb.SKIP_PLAYER:
        return names[:1] if said.verb == Verb.SKIP_PLAYER else names
    return list(dict.fromkeys([*names, *seating.people]))


def _skip(step: Step, name: str, _: Attendance) -> None:
    seat, wait = step.state.match.seat_of(name), step.state.waiting
    if isinstance(wait, Answer) and wait.seat == seat:
        answering.look_together(step, wait)
    elif seat is None or step.state.match.refusal(Skip(seat)):
        step.say("attendance.not_on_turn", step.device, name=name)
    else:
        _make(step, Skip(seat))


def _leave(step: Step, name: str, said: Attendance) -> None:
    state, match = step.state, step.state.match
    if match.is_over:
        rematch.vote(step, [name], stays=False)
    elif state.seating.people == [name]:
        lobby.quit_game(step, Command(Verb.QUIT))
    else:
        _choose(step, name, said, _ways_to_leave(state, name))


def _ways_to_leave(state: State, name: str) -> list[Leave]:
    """One computer does not stand in for another."""
    ways = state.match.ways_to_leave(name, _stand_in(state))
    return [way for way in ways if name in state.seating.people or not way.stand_in]


def _stand_in(state: State) -> Player:
    taken = plans.names_of([*state.match.players, *(seat.owner for seat in state.match.seats)])
    level = state.level or plans.usual_level(state.current)
    return Player(plans.free_character(taken, state.language), level)


def _join(step: Step, name: str, said: Attendance) -> None:
    state, match = step.state, step.state.match
    if match.is_over:
        rematch.add_player(step, name)
    elif match.seat_of(name) is None:
        check_names([*(seat.owner for seat in match.seats), Player(name)], state.language)
        _choose(step, name, said, match.ways_to_join(Player(name)))
    elif name not in state.seating.absent:
        step.say("attendance.here_already", step.device, name=name)
    elif refusal := match.refusal(Return(name)):
        raise SetupError(f"wording.attendance.{refusal.name}", name=name)
    else:
        _make(step, Return(name))


def _choose(step: Step, name: str, said: Attendance, ways: Sequence[Leave | Join | Return]) -> None:
    """Go the way that was asked for or agreed to, or else offer each in turn."""
    options = {_as_said(step.state, name, way): way for way in ways}
    wanted = [
        way
        for option, way in options.items()
        if said.way in (None, option.way) and (said.target in (None, option.target))
    ]
    # Others who approved a plain "deal Gran in" did not agree to show her a hand.
    is_plain = (
        step.agreed and wanted and not (isinstance(wanted[0], Join) and wanted[0].seat is not None)
    )
    if wanted and (is_plain or (said.way and len(wanted) == 1)):
        _make(step, wanted[0])
        return
    if not wanted:
        key = "attendance.not_that_way" if ways else f"attendance.cannot_{said.verb}"
        step.say(key, step.device, name=name)
    offers = []
    for option, way in options.items():
        if way in (wanted or ways):
            other = "" if option.target is None else step.narrator.addressed(option.target)
            key = f"attendance.{said.verb}_{option.way}"
            offers.append((key, {"name": name, "other": other}, option))
    if offers:
        step.offer(Consent, offers)


def _as_said(state: State, name: str, way: Leave | Join | Return) -> Attendance:
    """The intent that asks for this very way."""
    seats = state.seating.seats
    if isinstance(way, Leave):
        seat = state.match.seat_of(name)
        if seat is not None and len(seats[seat].present) > 1:
            return Attendance(Verb.LEAVE, name, seat, "team")
        return Attendance(Verb.LEAVE, name, seat, "computer" if way.stand_in else "pond")
    if isinstance(way, Return) or way.seat is None:
        return Attendance(Verb.JOIN, name, None, "pond")
    is_computer = state.seating.players[way.seat].is_computer
    return Attendance(Verb.JOIN, name, way.seat, "computer" if is_computer else "team")


def _make(step: Step, move: Move) -> None:
    before, between_rounds = step.state, step.table.is_over
    events = step.play(move)
    state = step.state
    step.state = replace(
        state,
        plan=replace(state.plan, players=state.current.players),
        attending=next(iter(state.seating.humans), None),
        books_told=None,
        run=(),
    )
    if state.uses_cover and not before.uses_cover:
        step.state = replace(step.state, shown_to=LEFT_TABLE)
    moves.tell(step.narrator, step.table, events)
    ask, asker = before.open_ask, before.match.game.turn
    if between_rounds:
        step.prompt_everyone()
    elif ask and asker == step.table.turn and asker is not None and not state.match.refusal(ask):
        play.make_ask(step, asker, ask)  # Coming and going is no way out of answering it.
    else:
        play.advance(step)
