"""The end of a round, of a match and of the conversation."""

from dataclasses import replace

from ...engine import RoundEnded, SetupError
from ..beats import SILENCE
from ..narration import reports
from ..step import Step
from ..waiting import Closed, LevelOffer, NextRound, Rematch
from . import plans, records


def sum_up_round(step: Step) -> None:
    table, match = step.table, step.state.match
    # The scene names no winner until the counting is done.
    ended = next(event for event in table.history if isinstance(event, RoundEnded))
    narrator = step.narrator.before(ended)
    step.update(holder=None)
    early = any(table.hand_sizes) or table.pond_size
    narrator.say("end.early" if early else "end.last")
    reports.tell_standing(narrator, table)
    if match.is_over and not table.rules.match_to:
        reports.tell_head_start(narrator, "end.head_start_", match.head_starts, match.scores)
    key = "end.match" if max(match.scores) < (table.rules.match_to or 0) else "end.match_tied"
    reports.tell_match_points(narrator, "end.match_final" if match.is_over else key, match.scores)
    if match.is_over:
        reports.tell_winners(step.narrator, match.winners, with_remark=not step.state.lesson)
    elif not table.rules.match_to:
        step.say("end.tie_break")


def close_round(step: Step) -> None:
    sum_up_round(step)
    if not step.state.match.is_over:
        step.wait_for(NextRound(step.narrator.line("end.next_round")))
    elif step.state.lesson:
        step.say("lesson.done")
        offer_rematch(step, "setup.real_game")
    else:
        _pass_the_start_on(step)
        if step.state.settings.practice:
            step.say("practice.tip")
        elif step.state.seating.humans and step.script.count("review tip") == 1:
            step.say("review.tip")
        _offer_level(step, *records.add_result(step))


def answer_level(step: Step, wait: LevelOffer, yes: bool) -> None:
    if yes:
        plans.adopt(step, plans.changed(step, step.state.plan, {"level": wait.level}))
    offer_rematch(step)


def offer_rematch(step: Step, key: str = "setup.rematch") -> None:
    step.wait_for(Rematch(step.narrator.line(key)))


def close(step: Step) -> None:
    state = step.state
    unfinished = state.game and state.game.has_begun and state.in_mid_game and not state.lesson
    step.say("setup.goodbye_unfinished" if unfinished else "setup.goodbye")
    step.update(holder=None, waiting=Closed(SILENCE), asides={}, proposal=None, pause=None)


def _pass_the_start_on(step: Step) -> None:
    """In the kids' game, the people take turns to start."""
    state, seating = step.state, step.state.seating
    later = [seat for seat in seating.humans if seat > state.match.first_seat] or seating.humans
    first = seating.players[later[0]].members[0] if state.current.kids and later else None
    step.update(plan=replace(state.plan, first=first))


def _offer_level(step: Step, by: int, run: int) -> None:
    try:
        level = plans.shifted_level(step.state.match.players, by)
    except SetupError:
        by = 0
    if by:
        key = "setup.level_up" if by > 0 else "setup.level_down"
        step.wait_for(LevelOffer(step.narrator.line(key, count=run), level))
    else:
        offer_rematch(step)
