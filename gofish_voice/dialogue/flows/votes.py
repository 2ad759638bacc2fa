"""One seat's wish for the table, put to the others. One yes carries it."""

from dataclasses import replace
from typing import Any

from ..beats import Priority
from ..intents import Attendance, Intent, Verb
from ..narration.phrases import Words
from ..step import Step
from ..waiting import Proposal


def propose(step: Step, seat: int, intent: Intent, wish: Words) -> None:
    """A second wish must wait, or a yes that is on its way to the first would carry it."""
    state, narrator = step.state, step.narrator
    if state.proposal:
        step.say("votes.yours_open" if state.proposal.by == seat else "votes.one_open", step.device)
        step.prompt()
        return
    voters = state.seating.others_than(seat)
    about = None
    if isinstance(intent, Attendance) and intent.name and intent.verb != Verb.JOIN:
        about = state.match.seat_of(intent.name)
    prompt = narrator.line(
        "votes.ask" if voters else "votes.ask_host",
        priority=Priority.PROMPT,
        name=narrator.name(seat),
        wish=wish,
        others=narrator.listed(map(narrator.name, voters), "or"),
    )
    proposal = step.last_put = step.numbered(
        Proposal(prompt, intent, seat, frozenset(voters), about)
    )
    step.state = replace(state, proposal=proposal, asides={})
    step.script.add(prompt)


def refuse(step: Step, proposal: Proposal) -> None:
    """A no ends the vote, unless it is about the one who says it and others have yet to answer."""
    narrator, seat = step.narrator, step.device
    who = narrator.phrase("votes.host") if seat is None else narrator.name(seat)
    others = proposal.voters - {seat}
    if seat is not None and seat == proposal.about and others:
        step.state = replace(step.state, proposal=replace(proposal, voters=others))
        whom = narrator.listed(map(narrator.name, sorted(others)), "or")
        step.say("votes.objects", who=who, others=whom)
        step.prompt()
    else:
        _close(step, "votes.refused", who=who, name=narrator.name(proposal.by))


def withdraw(step: Step, proposal: Proposal) -> None:
    _close(step, "votes.withdrawn", name=step.narrator.name(proposal.by))


def _close(step: Step, key: str, **details: Any) -> None:
    step.state = replace(step.state, proposal=None)
    step.say(key, **details)
    step.prompt_everyone()
