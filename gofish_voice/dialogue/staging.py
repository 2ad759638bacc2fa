"""Builds the scene for one viewer from the state of the conversation."""

from ..engine import SUITS
from ..settings import RATES
from .floor import Floor, Question
from .scene import Choice, Group, Phase, Scene, SeatScene, Viewer
from .understanding import Context, Expecting
from .wording import counted, entry, phrase

_KIDS_PACE = 0.85


def stage(
    floor: Floor,
    viewer: Viewer,
    phase: Phase,
    seat: int | None,
    context: Context,
    question: Question | None,
    likely: list[str],
) -> Scene:
    """`seat` is the one that this viewer speaks for, whether or not it may see that hand."""
    game = floor.game if floor.sitting else None
    view = game.view(seat) if game and seat is not None and floor.may_see(viewer, seat) else None
    cards, main = floor.cards, floor.question
    if question and not floor.may_see(viewer, question.prompt.audience):
        question = main
    answers = question is not None and question.seat in (None, seat)
    asking = main is not None and main.expecting == Expecting.ASK and main.seat == seat
    rate = floor.settings.rate
    return Scene(
        phase=phase,
        moment=floor.moment,
        settings=floor.settings,
        plan=floor.current,
        context=context,
        prompt=str(question.prompt) if question else "",
        choices=tuple(Choice(*entry(f"choices.{c}")) for c in question.choices)
        if question and answers
        else (),
        seats=tuple(_seat(floor, at) for at in range(len(floor.players))),
        pond=game.pond_size if game else 0,
        turn=game.turn if game else None,
        seat=view.seat if view else None,
        hand=tuple(
            Group(rank, tuple(held), cards.group(held), cards.plural(rank))
            for rank, held in (view.groups() if view else {}).items()
        ),
        targets=tuple(view.targets()) if view and asking else (),
        rank_names=tuple((rank, cards.singular(rank)) for rank in floor.rules.ranks_in_deck),
        suit_names=tuple((suit, cards.suit(suit)) for suit in SUITS),
        secret=floor.secret,
        headphones=floor.headphones,
        asleep=context.expecting == Expecting.WAKE,
        rate=max(RATES[0], round(rate * _KIDS_PACE)) if floor.kids else rate,
        likely=tuple(likely),
    )


def _seat(floor: Floor, seat: int) -> SeatScene:
    assert floor.sitting is not None
    match, name = floor.sitting.match, floor.name(seat)
    size, books = match.game.hand_sizes[seat], match.game.books[seat]
    summary = phrase(
        "report.seat", name=name, cards=counted(size, "card"), books=floor.cards.books(len(books))
    )
    level = match.players[seat].level
    return SeatScene(name, level, size, books, match.scores[seat], summary, seat in match.winners)
