"""A person's turn: from half an ask, a doubtful one or none at all, to one legal ask.

What is said here can depend on the hand ("you have no kings"), so all of it goes to that seat.
"""

from dataclasses import replace
from typing import Any

from ...engine import SUITS, Ask, Player, advise, possible_asks
from ..intents import AskFor
from ..narration import hands
from ..step import Step
from ..understanding import Expecting
from ..waiting import AskCheck, AskOffer, HalfAsk, Hinted, LessonTurn, SeatWait, Turn
from . import lesson, play
from .pausing import count_miss


def add_to_ask(step: Step, wait: SeatWait, new: AskFor) -> None:
    """Add what was just said to what `wait` holds. A new part replaces the old one."""
    seat, known = wait.seat, wait.half if isinstance(wait, HalfAsk) else AskFor()
    if isinstance(wait, AskCheck) and not isinstance(wait, Hinted):
        # Naming only a player does not vouch for a rank that was never confirmed.
        known = AskFor(wait.ask.rank, wait.ask.suit, wait.ask.target, sure=new.rank is not None)
    targets = step.view(seat).targets()
    target = known.target if new.target is None else new.target
    ask = AskFor(
        rank=new.rank or known.rank,
        suit=new.suit or (known.suit if new.rank in (None, known.rank) else None),
        target=targets[0] if target is None and len(targets) == 1 else target,
        sure=new.sure and known.sure and not (step.spoken and step.state.settings.check_asks),
    )
    if _refused(step, wait, ask) or _models_sentence(step, wait, new, ask):
        return
    if ask.rank is None or ask.target is None or (step.table.rules.exact and not ask.suit):
        _ask_for_the_rest(step, seat, ask)
    elif ask.sure:
        _commit(step, seat, Ask(ask.target, ask.rank, ask.suit))
    else:
        _put(step, AskCheck, "asking.confirm", seat, Ask(ask.target, ask.rank, ask.suit))


def confirm(step: Step, wait: AskCheck | LessonTurn) -> None:
    _commit(step, wait.seat, wait.ask)


def drop(step: Step, wait: SeatWait) -> None:
    step.say("asking.dropped", wait.seat)


def offer(step: Step, wait: SeatWait) -> None:
    """Suggest an ask, so that a yes is enough to move."""
    offers = _offers(step, wait.seat)
    ask = offers[step.state.offers_declined % len(offers)]
    _put(step, AskOffer, "asking.offer", wait.seat, ask)


def offer_next(step: Step, wait: AskOffer) -> None:
    declined = step.state.offers_declined + 1
    step.update(offers_declined=declined)
    (offer if declined % len(_offers(step, wait.seat)) else drop)(step, wait)


def early_go_fish(step: Step, wait: SeatWait) -> None:
    if count_miss(step):
        step.say("asking.early_go_fish", wait.seat)
        if step.state.out_of_tries:
            offer(step, wait)


def retry(step: Step, wait: SeatWait) -> None:
    if step.state.out_of_tries:
        step.say("asking.not_understood", wait.seat)
        offer(step, wait)
    elif step.state.misses == 1:
        step.say("asking.retry", wait.seat)
    else:
        scripted = lesson.next_ask(step)
        hands.give_example(step.narrator, step.view(wait.seat), "asking.example", scripted)


def nudge(step: Step, wait: SeatWait) -> None:
    if step.state.silences > 1 or step.state.lesson:
        offer(step, wait)
        return
    step.say("asking.nudge", wait.seat)
    step.say("asking.nudge_hand", wait.seat, cards=[*step.view(wait.seat).groups()])


def _refused(step: Step, wait: SeatWait, ask: AskFor) -> bool:
    view, seat, prompt = step.view(wait.seat), wait.seat, step.state.waiting.prompt
    if ask.target is not None and (refusal := view.target_refusal(ask.target)):
        good_half = HalfAsk(prompt, seat, replace(ask, target=None), Expecting.TARGET)
    elif ask.rank is not None and (refusal := view.rank_refusal(ask.rank)):
        good_half = HalfAsk(prompt, seat, replace(ask, rank=None, suit=None))
    else:
        return False
    if count_miss(step):
        step.say(f"refusal.{refusal.name}", seat, **_details(step, seat, ask))
        if step.state.out_of_tries:
            offer(step, wait)
            return True
        if good_half.expecting == Expecting.RANK:
            hands.read_hand(step.narrator, view)
        step.ask_aside(good_half, aloud=False)
    return True


def _models_sentence(step: Step, wait: SeatWait, said: AskFor, ask: AskFor) -> bool:
    """In practice, a bare word is said back as a sentence, once: the next try always counts."""
    wanted = step.state.settings.practice and isinstance(wait, Turn) and not said.in_sentence
    if not wanted or ask.rank is None or not ask.sure or (step.table.rules.exact and not ask.suit):
        return False
    target = step.view(wait.seat).targets()[0] if ask.target is None else ask.target
    prompt = step.narrator.line("practice.model", about=Ask(target, ask.rank, ask.suit))
    step.ask_aside(HalfAsk(prompt, wait.seat, ask))
    return True


def _ask_for_the_rest(step: Step, seat: int, half: AskFor) -> None:
    if half.rank is None:
        lacks, key = Expecting.RANK, "asking.both" if half.target is None else "asking.what"
    elif half.target is None:
        lacks, key = Expecting.TARGET, "asking.who"
    else:
        lacks, key = Expecting.SUIT, "asking.suit"
    prompt = step.narrator.line(key, seat, **_details(step, seat, half))
    step.ask_aside(HalfAsk(prompt, seat, half, lacks))


def _details(step: Step, seat: int, half: AskFor) -> dict[str, Any]:
    """The parts of an ask that were said, and the choices that there are."""
    players = dict[int | None, Player](enumerate(step.state.seating.players))
    targets = [players[each] for each in step.view(seat).targets()]
    return {
        "cards": half.rank,
        "target": players.get(half.target),
        "targets": targets,
        "suits": [*SUITS],
    }


def _put(step: Step, kind: type[AskCheck], key: str, seat: int, ask: Ask) -> None:
    step.ask_aside(kind(step.narrator.line(key, seat, about=ask), seat, ask))


def _commit(step: Step, seat: int, ask: Ask) -> None:
    scripted = lesson.next_ask(step)
    if scripted is None or scripted == ask:
        play.make_ask(step, ask)
    elif count_miss(step):
        step.say("lesson.steer", seat, ask=scripted)


def _offers(step: Step, seat: int) -> list[Ask]:
    """The advised ask, and then each other rank in the hand."""
    if scripted := lesson.next_ask(step):
        return [scripted]
    view = step.view(seat)
    first = advise(view).ask
    others = {ask.rank: ask for ask in possible_asks(view) if ask.target == first.target}
    return [first, *(other for rank, other in others.items() if rank != first.rank)]
