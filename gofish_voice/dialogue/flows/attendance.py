"""People who leave, come back, join or miss a turn. Only what is possible now is offered."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...engine import Join, Leave, Move, Player, Return, SetupError, Skip
from .. import permissions
from ..intents import Attendance, Command, Verb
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
        line = step.narrator.line
        step.offer(Guess, [(line("attendance.who", name=n), replace(said, name=n)) for n in names])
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
    may_leave = seating.people if seating.people[1:] else ()
    offers = [each for name in may_leave for each in _ways(state, Verb.LEAVE, name)]
    offers += [Attendance(Verb.JOIN, n) for n in seating.absent if not match.refusal(Return(n))]
    offers = [each for each in offers if own is None or each.name in own]
    if awaited is not None and awaited in seating.humans:
        offers.insert(0, Attendance(Verb.SKIP_PLAYER, seating.seats[awaited].present[0], awaited))
    return (*offers, Attendance(Verb.JOIN)) if own is None else tuple(offers)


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
        answering.reply(step, wait)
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
        _choose(step, name, said)


def _join(step: Step, name: str, said: Attendance) -> None:
    state, match = step.state, step.state.match
    if match.is_over:
        rematch.add_player(step, name)
    elif match.seat_of(name) is None:
        check_names([*(seat.owner for seat in match.seats), Player(name)], state.language)
        _choose(step, name, said)
    elif name not in state.seating.absent:
        step.say("attendance.here_already", step.device, name=name)
    elif refusal := match.refusal(Return(name)):
        raise SetupError(f"wording.attendance.{refusal.name}", name=name)
    else:
        _make(step, Return(name))


def _choose(step: Step, name: str, said: Attendance) -> None:
    """Go the way that was asked for or agreed to, or else offer each in turn."""
    ways = _ways(step.state, said.verb, name)
    wanted = [w for w in ways if said.way in (None, w.way) and said.target in (None, w.target)]
    # Others who approved a plain "deal Gran in" did not agree to show her a hand.
    is_plain = step.agreed and wanted and (said.verb == Verb.LEAVE or wanted[0].target is None)
    if is_plain or (said.way and len(wanted) == 1):
        _make(step, ways[wanted[0]])
        return
    if not wanted:
        key = "attendance.not_that_way" if ways else f"attendance.cannot_{said.verb}"
        step.say(key, step.device, name=name)
    offers = []
    for way in wanted or ways:
        other = "" if way.target is None else step.narrator.addressed(way.target)
        key = f"attendance.{said.verb}_{way.way}"
        offers.append((step.narrator.line(key, name=name, other=other), way))
    if offers:
        step.offer(Consent, offers)


def _ways(state: State, verb: Verb, name: str) -> dict[Attendance, Move]:
    """Each legal way to leave or to join, by the intent that asks for that very way."""
    ways = _ways_to_join(state, name) if verb == Verb.JOIN else _ways_to_leave(state, name)
    return {said: move for said, move in ways if not state.match.refusal(move)}


def _ways_to_join(state: State, name: str) -> Iterator[tuple[Attendance, Move]]:
    """A new hand, then a computer's seat, then a team."""
    yield Attendance(Verb.JOIN, name, None, "pond"), Join(Player(name))
    for seat, player in sorted(enumerate(state.match.players), key=lambda each: not each[1].level):
        said = Attendance(Verb.JOIN, name, seat, "computer" if player.is_computer else "team")
        yield said, Join(Player(name), seat)


def _ways_to_leave(state: State, name: str) -> Iterator[tuple[Attendance, Move]]:
    match, seat = state.match, state.match.seat_of(name)
    is_in_team = seat is not None and len(match.seats[seat].present) > 1
    if name in state.seating.people and not is_in_team:  # No computer stands in for another.
        taken = plans.names_of([*match.players, *(each.owner for each in match.seats)])
        level = state.level or plans.usual_level(state.current)
        stand_in = Player(plans.free_character(taken, state.language), level)
        yield Attendance(Verb.LEAVE, name, seat, "computer"), Leave(name, stand_in)
    yield Attendance(Verb.LEAVE, name, seat, "team" if is_in_team else "pond"), Leave(name)


def _make(step: Step, move: Move) -> None:
    before, ask = step.state, step.state.open_ask
    play.change_table(step, move)
    step.update(attending=next(iter(step.state.seating.humans), None))
    if step.state.uses_cover and not before.uses_cover:
        step.update(shown_to=LEFT_TABLE)
    if before.match.game.is_over:
        step.prompt_everyone()
        return
    # Coming and going is no way out of answering an ask.
    stands = ask and before.match.game.turn == step.table.turn and not step.state.match.refusal(ask)
    play.play_on(step, ask if stands else None)
