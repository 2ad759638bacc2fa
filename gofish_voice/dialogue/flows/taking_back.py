"""Takes back a person's last ask and all that followed it, and perhaps makes another instead."""

from dataclasses import replace

from ...engine import Ask, Asked, Refusal, TakeBack, TookBack
from ..beats import SILENCE, Beat
from ..intents import AskFor, Command, Intent, Several, Verb
from ..narration.narrator import phrase
from ..state import State
from ..step import Step
from ..waiting import AskCheck, Consent, Guess, Turn
from . import asking, play, votes


def is_free(state: State) -> bool:
    """Whether an ask could be taken back with nobody's consent."""
    return not (state.lesson or state.seating.secret)


def correction_in(said: Intent) -> AskFor | None:
    """The new ask in "scratch that, nines"."""
    match said:
        case Several((Command(Verb.UNDO), AskFor() as instead)):
            return instead
    return None


def may_only_deny(instead: AskFor) -> bool:
    """Whether the words could as well deny the card as ask for it."""
    return instead.rank is not None and instead.rank == instead.instead_of


def undo(step: Step, said: Intent) -> None:
    state, instead = step.state, correction_in(said)
    if isinstance(said, Command) and (said.rank is not None or said.target is not None):
        instead = AskFor(said.rank, target=said.target)
    seats = state.seating.humans if step.device is None else [step.device]
    old = _last_ask(step, seats)
    if instead and may_only_deny(instead):  # Only a card that was played can be denied.
        instead = None if old and old.rank == instead.rank else replace(instead, instead_of=None)
    if instead and not _is_sure_correction(step, old, instead):
        return
    if state.lesson:
        step.refuse("undo.in_lesson")
        return
    if state.open_ask and (asker := step.table.turn) in state.seating.humans:
        # No card has moved yet. An earlier ask is out of reach, as a person has asked since.
        if asker is not None and asker in seats:
            step.say("undo.withdrawn")
            _ask_again(step, asker, state.open_ask, instead)
        else:
            step.say("undo.moved_on", step.device)
        return
    refusals = {seat: state.match.refusal(TakeBack(seat)) for seat in seats}
    seat = next((seat for seat, refusal in refusals.items() if not refusal), None)
    if seat is None:
        moved_on = Refusal.PLAY_MOVED_ON in refusals.values()
        step.say("undo.moved_on" if moved_on else "undo.nothing", step.device)
        return
    asked = [event for event in step.table.asked() if event.seat == seat][-1]
    others = state.seating.others_than(seat)
    # Even with open hands, a phone may not change the cards under another person's turn.
    if step.agreed or (is_free(state) and not (others and step.device is not None)):
        _rewind(step, asked, instead)
    elif not others:
        step.say("undo.away", step.device, name=[*state.seating.absent])
    else:
        _ask_the_others(step, asked, Several((Command(Verb.UNDO), instead)) if instead else said)


def _is_sure_correction(step: Step, old: Ask | None, instead: AskFor) -> bool:
    """Whether to replace the last ask at once. If not, this checks, or makes a new ask."""
    state, wait = step.state, step.state.waiting
    if old and not (instead.instead_of or state.open_ask or step.agreed):
        # "No, I said sevens" objects to the last reply, which may not be about that ask.
        told = state.last_reply(None, step.seat)
        if not any(_is_about(beat, old) for beat in told):
            is_cleared = any(map(_starts_afresh, told))
            old, instead = (None, instead) if is_cleared else (old, replace(instead, sure=False))
    is_new = old is None or state.lesson or instead.instead_of not in (None, old.rank)
    if is_new and isinstance(wait, Turn) and wait.is_for(step.seat):
        asking.add_to_ask(step, wait, replace(instead, sure=instead.sure and old is None))
    elif old and (is_new or not instead.sure):
        new = Ask(old.target, instead.rank or old.rank, instead.suit)
        prompt = step.narrator.line("undo.instead", step.seat, old=old, cards=new)
        meant = replace(instead, sure=True, instead_of=None)
        step.ask_aside(Guess(prompt, Several((Command(Verb.UNDO), meant))))
    else:
        return True
    return False


def _is_about(beat: Beat, ask: Ask) -> bool:
    return beat.key == "undo.instead" or (isinstance(beat.event, Asked) and beat.event.ask == ask)


def _starts_afresh(beat: Beat) -> bool:
    return beat.key == "asking.dropped" or isinstance(beat.event, TookBack)


def _last_ask(step: Step, seats: list[int]) -> Ask | None:
    if step.state.open_ask and step.table.turn in seats:
        return step.state.open_ask
    asks = [event.ask for event in step.table.asked() if event.seat in seats]
    return asks[-1] if asks else None


def _ask_the_others(step: Step, asked: Asked, intent: Intent) -> None:
    narrator = step.narrator
    wish = phrase("wishes.undo", cards=asked.ask)
    if step.state.own_devices:
        votes.propose(step, asked.seat, intent, wish)
    else:
        whom = [*map(narrator.name, narrator.seating.others_than(asked.seat))]
        prompt = narrator.line("votes.ask", name=narrator.name(asked.seat), wish=wish, others=whom)
        step.ask_aside(Consent(prompt, intent))


def _rewind(step: Step, asked: Asked, instead: AskFor | None) -> None:
    state = step.state
    if state.match.is_over and state.results:
        step.update(results=state.results[:-1])
    play.change_table(step, TakeBack(asked.seat))
    # A draw that was waiting behind the cover has been undone, unless it came before the ask.
    standing = step.state.match.game.events
    held = tuple(line for line in state.held_beats if any(line.event is e for e in standing))
    step.update(held_beats=held)
    _ask_again(step, asked.seat, asked.ask, instead)


def _ask_again(step: Step, seat: int, old: Ask, instead: AskFor | None) -> None:
    step.update(books_told=None, run=(), attending=seat)
    if instead is None:
        play.advance(step)
        return
    # What was not said again stays as it was: "Scratch that, eights" asks the same player.
    # The words were read as the next player's, so the only opponent that they imply is the asker.
    target = old.target if instead.target is None or instead.target == seat else instead.target
    instead = replace(instead, target=target)
    whole = instead.sure and instead.rank and Ask(target, instead.rank, instead.suit)
    checked = step.spoken and step.state.settings.check_asks
    if whole and not checked and not step.state.match.refusal(whole):
        play.make_ask(step, whole)
        return
    play.advance(step)
    if isinstance(step.state.waiting, Turn):
        asking.add_to_ask(step, AskCheck(SILENCE, seat, old), instead)
