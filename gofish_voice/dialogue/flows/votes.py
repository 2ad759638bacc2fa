"""One seat's wish for the table, put to the others. One yes carries it."""

from dataclasses import replace
from typing import Any

from ...message import Message
from ..beats import SILENCE
from ..intents import Attendance, Intent, Verb
from ..narration.narrator import phrase
from ..step import Step
from ..waiting import Proposal


def propose(step: Step, seat: int, intent: Intent, wish: Message) -> None:
    """Only one may be open, or a late yes to the first would approve the second."""
    state = step.state
    if state.proposal:
        step.refuse("votes.yours_open" if state.proposal.by == seat else "votes.one_open")
        return
    voters, about = frozenset(state.seating.others_than(seat)), None
    if isinstance(intent, Attendance) and intent.name and intent.verb != Verb.JOIN:
        about = state.match.seat_of(intent.name)
    proposal = step.numbered(Proposal(SILENCE, intent, seat, wish, voters, about))
    step.update(asides={})
    _ask(step, proposal)


def _ask(step: Step, proposal: Proposal) -> None:
    """If the only voter is the one whom it is about, who may have left, name the host too."""
    narrator, voters = step.narrator, sorted(proposal.voters)
    key = "ask_host" if not voters else "ask_or_host" if voters == [proposal.about] else "ask"
    others = [*map(narrator.name, voters)]
    name = narrator.name(proposal.by)
    prompt = narrator.line(f"votes.{key}", name=name, wish=proposal.wish, others=others)
    proposal = replace(proposal, prompt=prompt)
    step.update(proposal=proposal)
    step.put(proposal)


def refuse(step: Step, proposal: Proposal) -> None:
    """A no ends the vote, unless it is about the one who says it and others have yet to answer."""
    narrator, seat = step.narrator, step.device
    who = phrase("votes.host") if seat is None else narrator.name(seat)
    others = proposal.voters - {seat}
    if seat is not None and seat == proposal.about and others:
        step.say("votes.objects", who=who)
        _ask(step, replace(proposal, voters=others))
    else:
        _close(step, "votes.refused", who=who, name=narrator.name(proposal.by))


def remind(step: Step, proposal: Proposal) -> None:
    """A proposer's own yes carries nothing, so they hear whose would."""
    key = "votes.waiting" if proposal.voters else "votes.waiting_host"
    step.say(key, proposal.by, others=[*map(step.narrator.name, sorted(proposal.voters))])


def withdraw(step: Step, proposal: Proposal) -> None:
    _close(step, "votes.withdrawn", name=step.narrator.name(proposal.by))


def _close(step: Step, key: str, **details: Any) -> None:
    step.update(proposal=None)
    step.say(key, **details)
    step.prompt_everyone()
