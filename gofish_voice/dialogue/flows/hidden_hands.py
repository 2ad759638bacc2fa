"""Secret cards on headphones, and a hand that is heard or read in braille, and never shown.

The other hands are then shown and never spoken, so two people at one machine need no cover.
"""

from dataclasses import replace

from ..intents import Command, Verb
from ..state import LEFT_TABLE
from ..step import Step
from ..waiting import Answer, Consent, Cover, HeadphonesCheck, HideOffer, Turn
from . import play


def offer(step: Step) -> None:
    """Offer to hide a hand, once, if hands are secret and a screen reader is in use."""
    state, settings = step.state, step.state.settings
    is_read = settings.screen_reader or settings.reader_speech or settings.braille
    is_open = is_read and not (state.equipment.serving or state.hidden_seats)
    if is_open and isinstance(state.waiting, Cover) and step.script.count("hidden hand") == 1:
        choose(step, Command(Verb.HIDE_HAND))


def choose(step: Step, said: Command) -> None:
    """One keyboard cannot tell whose "my" it is, so each person is named in turn."""
    state, hides = step.state, said.verb == Verb.HIDE_HAND
    people = sorted(state.seating.humans, key=lambda seat: seat != step.seat)
    named = (seat for seat in people if said.target in (None, seat))
    seats = tuple(seat for seat in named if (seat in state.hidden_seats) != hides)
    if state.own_devices or state.equipment.serving:
        step.remark("hidden.not_on_pages")
    elif not state.seating.secret:
        step.remark("hidden.needs_secrets")
    elif not seats:
        step.remark("setup.unchanged")
    elif hides:
        _offer_to_hide(step, seats)
    elif step.agreed:
        _change(step, seats[0], hides=False)
    else:
        line, name = step.narrator.line, step.narrator.name
        offers = [(line("hidden.show-hand", name=name(s)), replace(said, target=s)) for s in seats]
        step.offer(Consent, offers)


def accept(step: Step, wait: HideOffer) -> None:
    _change(step, wait.seats[0], hides=True)


def decline(step: Step, wait: HideOffer) -> None:
    if wait.seats[1:]:
        _offer_to_hide(step, wait.seats[1:])
    else:
        step.conclude("setup.carry_on")


def _offer_to_hide(step: Step, seats: tuple[int, ...]) -> None:
    prompt = step.narrator.line("hidden.hide-hand", name=step.narrator.name(seats[0]))
    step.ask_aside(HideOffer(prompt, seats))


def ask_about_headphones(step: Step) -> None:
    """Always checked, and never saved: a mistake here would read a hand to the room."""
    key = "hidden.headphones" if step.state.hidden_seats else "setting.headphones"
    names = step.narrator.listed(map(step.narrator.name, sorted(step.state.hidden_seats)))
    step.ask_aside(HeadphonesCheck(step.narrator.line(key, name=names)))


def use_headphones(step: Step, _: object, yes: bool) -> None:
    step.update(headphones=yes)
    if step.state.hidden_seats:
        step.say("hidden.spoken" if yes else "hidden.braille")
        _play_on(step)
    else:
        step.say("setting.headphones_on" if yes else "setting.headphones_off")


def _change(step: Step, seat: int, hides: bool) -> None:
    name = step.state.seating.owner(seat)
    others = tuple(other for other in step.state.hidden_hands if other != name)
    step.update(hidden_hands=(*others, name) if hides else others, holder=None, shown_to=LEFT_TABLE)
    step.say("hidden.done" if hides else "hidden.undone", name=name)
    if hides and not step.state.headphones:
        ask_about_headphones(step)
    else:
        _play_on(step)


def _play_on(step: Step) -> None:
    """The screen has been wiped, and a cover may have come or gone."""
    step.update(books_told=None)
    if isinstance(step.state.waiting, Answer | Cover | Turn):
        play.play_on(step, step.state.open_ask)
    else:
        step.prompt()
