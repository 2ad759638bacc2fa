"""Builds the scene for one viewer from the state of the conversation."""

from dataclasses import replace
from itertools import islice

from ..engine import SUITS, Ask, View
from ..settings import LIMITS
from . import scanning
from .flows import attendance, taking_back
from .intents import Origin
from .narration import moves
from .narration.narrator import Narrator
from .scene import Group, Learning, Place, Scene, SeatScene, Viewer
from .state import State
from .understanding import Expecting
from .waiting import Answer, Cover, SeatWait, Take, Turn

_KIDS_PACE = 0.85
_MOST_FORESEEN = 26


def stage(state: State, viewer: Viewer) -> Scene:
    device = None if isinstance(viewer, Place) else viewer
    if device is not None and device not in state.seating.humans:
        viewer = Place.PUBLIC
    sender = Origin.ROOM if isinstance(viewer, Place) else viewer
    seat, context, wait = state.speaker(sender), state.context(sender), state.pending(sender)
    if viewer == Place.PUBLIC:
        seat, context = None, replace(context, expecting=Expecting.ASK)
        wait = state.pause or state.waiting
    if not state.may_see(viewer, wait.prompt.audience):
        wait = state.waiting
    game = state.match.game if state.game else None
    # A paused screen may be left unwatched.
    hidden = not state.may_see(viewer, seat) or (state.pause and state.uses_cover)
    view = game.view(seat) if game and seat is not None and not hidden else None
    main, at_machine = state.waiting, viewer == Place.MACHINE
    scanning_here = state.settings.scan and at_machine
    narrator, rate = state.narrator(), state.style.rate
    cards = narrator.cards
    choices = wait.choices if wait.is_for(seat) else ()
    asking = isinstance(state.waiting, Turn) and state.waiting.seat == seat
    return Scene(
        phase=state.phase,
        moment=state.moment,
        settings=state.style,
        plan=state.current,
        context=context,
        prompt=str(wait.prompt),
        choices=tuple(scanning.choice(state, name) for name in choices),
        seats=tuple(_seat(state, narrator, at) for at in range(len(state.seating.players))),
        pond=game.pond_size if game else 0,
        turn=game.turn if game else None,
        seat=view.seat if view else None,
        hand=_hand(narrator, view) if view else (),
        targets=tuple(view.targets()) if view and asking else (),
        rank_names=tuple((rank, cards.singular(rank)) for rank in narrator.rules.ranks_in_deck),
        suit_names=tuple((suit, state.deck.suit(suit)) for suit in SUITS),
        secret=state.seating.secret,
        headphones=state.headphones,
        asleep=state.asleep and viewer != Place.PUBLIC,
        rate=max(LIMITS["rate"][0], round(rate * _KIDS_PACE)) if state.current.kids else rate,
        likely=_likely_lines(state, narrator) if game and at_machine else (),
        key=state.game.key if state.game else None,
        waiting_for=main.seat
        if isinstance(main, SeatWait)
        else main.holder
        if isinstance(main, Cover)
        else None,
        question=(main.asker, main.ask) if isinstance(main, Answer) else None,
        offers=() if viewer == Place.PUBLIC else attendance.possible(state, device),
        free_take_back=taking_back.is_free(state),
        learning=Learning(wait.player, wait.word) if isinstance(wait, Take) else None,
        word_counts=_word_counts(state) if game and not state.in_mid_game else (),
        scanning=scanning_here,
        scan=scanning.on_offer(state) if scanning_here else None,
    )


def _hand(narrator: Narrator, view: View) -> tuple[Group, ...]:
    cards = narrator.cards
    return tuple(
        Group(rank, tuple(held), cards.group(held), cards.plural(rank))
        for rank, held in view.groups().items()
    )


def _seat(state: State, narrator: Narrator, seat: int) -> SeatScene:
    match, name = state.match, narrator.name(seat)
    size, books = match.game.hand_sizes[seat], match.game.books[seat]
    cards, made = state.language.counted(size, "card"), narrator.cards.books(len(books))
    summary = narrator.phrase("report.seat", name=name, cards=cards, books=made)
    place = match.seats[seat]
    return SeatScene(
        name=name,
        level=match.players[seat].level,
        cards=size,
        books=books,
        score=match.scores[seat],
        summary=summary,
        won=seat in match.winners,
        owner=place.owner.name,
        away=place.absent,
        empty=place.player is None,
    )


def _word_counts(state: State) -> tuple[tuple[str, str, int], ...]:
    return tuple(
        (name, state.deck.card(rank).word, count)
        for name, ranks in state.word_counts().items()
        for rank, count in ranks.most_common()
    )


def _likely_lines(state: State, narrator: Narrator) -> tuple[str, ...]:
    table = state.match.game.tabletop
    if table.turn is None or table.turn not in state.seating.humans or table.rules.exact:
        return ()
    # A voice that is quick only for the cards in hand would give a secret hand away.
    view = state.match.game.view(table.turn)
    ranks = table.rules.ranks_in_deck if state.seating.secret else view.groups()
    asks = islice((Ask(seat, rank) for rank in ranks for seat in view.targets()), _MOST_FORESEEN)
    return tuple(filter(None, (moves.opening(narrator, table, view.seat, a).text for a in asks)))
