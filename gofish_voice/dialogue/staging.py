"""Builds the scene for one viewer from the state of the conversation."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ..engine import Ask, Tabletop, View
from ..settings import LIMITS
from . import scanning
from .beats import Beat
from .flows import attendance, taking_back
from .intents import Origin
from .narration import moves
from .narration.wording import Wording
from .narration.words import Cards, book_noun
from .scene import Group, Phase, Place, Scene, SeatScene, Viewer
from .state import State
from .understanding import Expecting
from .waiting import Answer, Cover, Rematch, SeatWait, Turn, WordToSay

_KIDS_PACE = 0.85
_MOST_FORESEEN = 26


def stage(state: State, viewer: Viewer) -> Scene:
    device = None if isinstance(viewer, Place) else viewer
    if device is not None and device not in state.seating.humans:
        viewer = Place.PUBLIC
    sender = Origin.ROOM if isinstance(viewer, Place) else viewer
    seat, context = state.speaker(sender), state.context(sender)
    wait = state.pending(Origin.HOST if sender == Origin.ROOM else sender)
    if viewer == Place.PUBLIC:
        seat, context = None, replace(context, expecting=Expecting.ASK)
        wait = state.pause or state.waiting
    if not state.may_see(viewer, wait.prompt.audience):
        wait = state.waiting
    game = state.match.game if state.game else None
    view = game.view(seat) if game and seat is not None and state.may_see(viewer, seat) else None
    main, at_machine = state.waiting, viewer == Place.MACHINE
    scanning_here = viewer != Place.PUBLIC and device in scanning.devices(state)
    offer = scanning.on_offer(state, device) if scanning_here else None
    wording, settings = state.wording(device), state.settings_of(device)
    rate = settings.rate
    # Someone who has left is asked nothing but whether they will play the next game.
    may_answer = viewer != Place.PUBLIC or (
        device in state.seating.owned_by_people and isinstance(wait, Rematch)
    )
    choices = wait.choices if may_answer and wait.is_for(seat) else ()
    asking = isinstance(state.waiting, Turn) and state.waiting.seat == seat
    holder = main.holder if isinstance(main, Cover) else None
    return Scene(
        phase=state.phase,
        moment=state.moment,
        settings=settings,
        plan=state.current,
        context=context,
        prompt=str(wording.line(wait.prompt)),
        prompt_id=wait.id,
        choices=tuple(scanning.choice(state, name, device) for name in choices),
        seats=tuple(_seats(state, wording, game.tabletop)) if game else (),
        pond=game.pond_size if game else 0,
        turn=game.turn if game else None,
        seat=view.seat if view else None,
        hand=_hand(wording, view) if view else (),
        targets=tuple(view.targets()) if view and asking else (),
        secret=state.seating.secret,
        hidden_seats=state.hidden_seats,
        headphones=state.headphones,
        asleep=state.asleep and viewer != Place.PUBLIC,
        rate=max(LIMITS["rate"][0], round(rate * _KIDS_PACE)) if state.current.kids else rate,
        likely=_likely_lines(state, wording) if game and at_machine else (),
        key=state.game.key if state.game else None,
        waiting_for=main.seat if isinstance(main, SeatWait) else holder,
        question=(main.asker, main.ask) if isinstance(main, Answer) else None,
        offers=() if viewer == Place.PUBLIC else attendance.possible(state, device),
        free_take_back=taking_back.is_free(state),
        learning=wait if isinstance(wait, WordToSay) else None,
        word_counts=_word_counts(state, wording) if game and not state.in_mid_game else (),
        scanning=scanning_here,
        scan=offer,
        scan_id=state.scan_of(device).count if offer else 0,
        scan_stopped=viewer != Place.PUBLIC and state.scan_of(device).stopped,
    )


def stage_earlier(beat: Beat, then: State, viewer: Viewer, last: Scene) -> Scene:
    """The scene at a beat in the middle of a reply, where `last` is the scene at its end.

    It offers nothing to do, and shows no secret hand but the one that `last` shows.
    """
    last = replace(last, prompt="", choices=(), targets=(), waiting_for=None, question=None)
    if then.game is None or then.game.key != last.key:
        return last
    game, wording = then.match.game, then.wording(viewer if isinstance(viewer, int) else None)
    follows_play = viewer == Place.MACHINE and not (then.seating.secret or last.secret)
    seat = then.attending if follows_play else last.seat
    game = game.before(beat.before) if beat.before else game
    table = game.tabletop
    view = game.view(seat) if seat in then.seating.humans and seat < game.seats else None
    return replace(
        last,
        word_counts=(),
        phase=Phase.OVER if table.is_over else Phase.PLAYING,
        seats=tuple(_seats(then, wording, table)),
        pond=table.pond_size,
        turn=table.turn,
        seat=view.seat if view else None,
        hand=_hand(wording, view) if view else (),
    )


def _hand(wording: Wording, view: View) -> tuple[Group, ...]:
    return tuple(
        Group(rank, tuple(held), wording.words.some(Cards.of(held)), wording.words.plural(rank))
        for rank, held in view.groups().items()
    )


def _seats(state: State, wording: Wording, table: Tabletop) -> Iterator[SeatScene]:
    match, language = state.match, wording.words.language
    for at, size in enumerate(table.hand_sizes):
        seat, books, player = match.seats[at], table.books[at], match.players[at]
        name = wording.words.name(player)
        cards = language.counted(size, "card")
        made = language.counted(len(books), book_noun(table.rules))
        yield SeatScene(
            name=name,
            level=player.level,
            cards=size,
            books=books,
            score=match.scores[at] - len(match.game.books[at]) + len(books),
            summary=language.text("wording.report.seat", name=name, cards=cards, books=made),
            won=table.is_over and at in match.winners,
            owner=seat.owner.name,
            away=seat.absent,
            empty=seat.player is None,
        )


def _word_counts(state: State, wording: Wording) -> tuple[tuple[str, str, int], ...]:
    asked = sorted(state.game.result.asked if state.game else (), key=lambda each: -each[2])
    return tuple((name, wording.words.deck.card(rank).word, times) for name, rank, times in asked)


def _likely_lines(state: State, wording: Wording) -> tuple[str, ...]:
    table = state.match.game.tabletop
    if table.turn is None or table.turn not in state.seating.humans or table.rules.exact:
        return ()
    # A voice that is quick only for the cards in hand would give a secret hand away.
    view = state.match.game.view(table.turn)
    ranks = table.rules.ranks_in_deck if state.seating.secret else view.groups()
    asks = islice((Ask(seat, rank) for rank in ranks for seat in view.targets()), _MOST_FORESEEN)
    narrator = state.narrator()
    lines = (wording.line(moves.opening(narrator, table, view.seat, ask)) for ask in asks)
    return tuple(line.text for line in lines if line.text)
