"""A person's turn: from half an ask, a doubtful one or none at all, to one legal ask.

What is said here can depend on the hand ("you have no kings"), so all of it goes to that seat.
"""

from dataclasses import replace

from ...engine import SUITS, Ask, Refusal, advise, possible_asks
from ..intents import AskFor
from ..narration import hands
from ..narration.phrases import Words
from ..step import Step
from ..waiting import AskCheck, AskOffer, HalfAsk, HalfAskSuit, HalfAskWhom, Hinted, SeatWait, Turn
from . import lesson, play
from .pausing import count_miss, runs_out_of_tries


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
    if _refused(step, wait, ask):
        return
    if _models_sentence(step, wait, new, ask):
        return
    if ask.rank is None or ask.target is None or (step.table.rules.exact and not ask.suit):
        step.ask_aside(_missing_part(step, seat, ask))
    elif ask.sure:
        _commit(step, seat, Ask(ask.target, ask.rank, ask.suit))
    else:
        _put(step, AskCheck, "asking.confirm", seat, Ask(ask.target, ask.rank, ask.suit))


def confirm(step: Step, wait: AskCheck) -> None:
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
    step.state = replace(step.state, offers_declined=declined)
    (offer if declined % len(_offers(step, wait.seat)) else drop)(step, wait)


def play_as_taught(step: Step) -> None:
    play.make_move(step, lesson.next_ask(step.table))


def early_go_fish(step: Step, wait: SeatWait) -> None:
    if count_miss(step):
        step.say("asking.early_go_fish", wait.seat)
        if runs_out_of_tries(step, step.state.misses):
            offer(step, wait)


def retry(step: Step, wait: SeatWait, misses: int) -> None:
    if runs_out_of_tries(step, misses):
        step.say("asking.not_understood", wait.seat)
        offer(step, wait)
    elif misses == 1:
        step.say("asking.retry", wait.seat)
    else:
        hands.give_example(step.narrator, step.view(wait.seat), "asking.example", _scripted(step))


def nudge(step: Step, wait: SeatWait, silences: int) -> None:
    if silences > 1 or step.state.lesson:
        offer(step, wait)
        return
    step.say("asking.nudge", wait.seat)
    ranks = step.narrator.cards.plurals(step.view(wait.seat).groups(), "or")
    step.say("asking.nudge_hand", wait.seat, cards=ranks)


def _refused(step: Step, wait: SeatWait, ask: AskFor) -> bool:
    narrator, view, seat = step.narrator, step.view(wait.seat), wait.seat
    details, prompt = {"targets": _targets(step, seat)}, step.state.waiting.prompt
    good_half: HalfAsk
    if ask.target is not None and (refusal := view.target_refusal(ask.target)):
        good_half = HalfAskWhom(prompt, seat, replace(ask, target=None))
        if refusal != Refusal.NO_SUCH_SEAT:
            details["target"] = narrator.name(ask.target)
    elif ask.rank is not None and (refusal := view.rank_refusal(ask.rank)):
        good_half = HalfAsk(prompt, seat, replace(ask, rank=None, suit=None))
        details["cards"] = narrator.cards.plural(ask.rank)
        details["card"] = narrator.cards.some(1, ask.rank)
    else:
        return False
    if count_miss(step):
        step.say(f"refusal.{refusal.name}", seat, **details)
        if runs_out_of_tries(step, step.state.misses):
            offer(step, wait)
            return True
        if "cards" in details:
            hands.read_hand(narrator, view)
        step.ask_aside(good_half, aloud=False)
    return True


def _models_sentence(step: Step, wait: SeatWait, said: AskFor, ask: AskFor) -> bool:
    """In practice, a bare word is said back as a sentence, once: the next try always counts."""
    wanted = step.state.settings.practice and isinstance(wait, Turn) and not said.in_sentence
    if not wanted or ask.rank is None or not ask.sure or (step.table.rules.exact and not ask.suit):
        return False
    narrator, target = (
        step.narrator,
        step.view(wait.seat).targets()[0] if ask.target is None else ask.target,
    )
    model = Ask(target, ask.rank, ask.suit)
    prompt = narrator.line(
        "practice.model", wait.seat, example=narrator.example(model), about=model
    )
    step.ask_aside(HalfAsk(prompt, wait.seat, ask))
    return True


def _missing_part(step: Step, seat: int, half: AskFor) -> HalfAsk:
    narrator, cards = step.narrator, step.narrator.cards
    if half.rank is None:
        key = "asking.both" if half.target is None else "asking.what"
        target = "" if half.target is None else narrator.name(half.target)
        return HalfAsk(narrator.line(key, seat, target=target), seat, half)
    if half.target is None:
        ranks, targets = cards.plural(half.rank), _targets(step, seat)
        return HalfAskWhom(
            narrator.line("asking.who", seat, cards=ranks, targets=targets), seat, half
        )
    rank, suits = (
        cards.singular(half.rank),
        narrator.listed(map(cards.suit, SUITS), "or"),
    )
    return HalfAskSuit(narrator.line("asking.suit", seat, rank=rank, suits=suits), seat, half)


def _put(step: Step, kind: type[AskCheck], key: str, seat: int, ask: Ask) -> None:
    narrator = step.narrator
    target, cards = narrator.name(ask.target), narrator.cards.wanted(ask)
    step.ask_aside(kind(narrator.line(key, seat, target=target, cards=cards, about=ask), seat, ask))


def _commit(step: Step, seat: int, ask: Ask) -> None:
    scripted = _scripted(step)
    if scripted is None or scripted == ask:
        play.make_ask(step, seat, ask)
    elif count_miss(step):
        step.say("lesson.steer", seat, cards=step.narrator.cards.wanted(scripted))


def _offers(step: Step, seat: int) -> list[Ask]:
    """The advised ask, and then each other rank in the hand."""
    if scripted := _scripted(step):
        return [scripted]
    view = step.view(seat)
    first = advise(view).ask
    others = {ask.rank: ask for ask in possible_asks(view) if ask.target == first.target}
    return [first, *(other for rank, other in others.items() if rank != first.rank)]


def _scripted(step: Step) -> Ask | None:
    return lesson.next_ask(step.table) if step.state.lesson else None


def _targets(step: Step, seat: int) -> Words:
    narrator = step.narrator
    return narrator.listed(map(narrator.name, step.view(seat).targets()), "or")
