"""Answers to questions about the game on the table. None of them changes the game."""

from ...engine import Drew, advise, review, sure_asks
from ...saved import word_totals
from ..intents import Command, Topic, Verb
from ..narration import analysis, hands, reports
from ..narration.narrator import lineup
from ..narration.words import Cards
from ..step import Step
from ..waiting import Hinted, Turn
from . import plans, records

_RECENT_ASKS = 3


def hand(step: Step, asked: Command) -> None:
    if not _may_look(step):
        return
    seating, to = step.state.seating, step.device
    owner = step.seat if asked.target is None else asked.target
    is_secret = seating.secret and not step.state.is_split
    if owner is None:
        step.say("hand.nobody", to)
    elif owner != step.seat and (is_secret or owner not in seating.humans or to is not None):
        step.say("hand.secret", to, name=step.narrator.name(owner))
        counts(step, asked)
    else:
        hands.read_hand(step.narrator, step.view(owner), asked.rank)


def hint(step: Step, asked: Command) -> None:
    if not _may_look(step):
        return
    if step.seat is not None and step.table.hand_sizes[step.seat]:
        view, wait = step.view(step.seat), step.state.waiting
        advice = advise(view)
        hands.give_hint(step.narrator, view, advice)
        step.update(hinted=step.state.hinted | {view.seat})
        if isinstance(wait, Turn) and wait.seat == view.seat and not step.state.pause:
            step.ask_aside(Hinted(wait.prompt, view.seat, advice.ask), aloud=False)
    else:
        turn(step, asked)


def why(step: Step, _: Command) -> None:
    """People say "why?" to each other too, so with no hint to explain, speech gets no reply."""
    if step.viewing is not None and step.viewing in step.state.hinted:
        view = step.view(step.viewing)
        analysis.explain_advice(step.narrator, view, advise(view))
    elif not step.spoken:
        step.remark("why.no_hint")


def how_it_was_played(step: Step, asked: Command) -> None:
    """A shared keyboard or microphone cannot tell who "I" is, so each person hears their own."""
    seats = step.state.seating.humans if step.device is None else [step.device]
    if not step.table.is_over:
        step.say("review.not_yet", step.device)
    elif not seats or asked.target not in (None, *seats):
        step.say("review.own_only", step.device)
    else:
        for seat in seats if asked.target is None else [asked.target]:
            found = review(step.state.match.rounds, seat)
            analysis.tell_review(step.reply, found, seat)


def how_it_is_going(step: Step, asked: Command) -> None:
    """The score and, for "how am I doing?", the record of earlier games."""
    with_record = asked.topic == Topic.PROGRESS and records.results(step)
    if not (step.state.game or with_record):
        step.refuse("turn.no_game")
    elif step.state.in_mid_game or not with_record:
        _books(step, asked)
    if with_record:
        records.report(step, asked)


def _books(step: Step, asked: Command) -> None:
    reports.tell_books(step.reply, step.table, asked.target)
    match = step.state.match
    if not match.rules.match_to:
        reports.tell_head_start(step.reply, "end.head_start_", match.head_starts, match.scores)
    reports.tell_match_points(step.reply, "end.match", match.scores)


def counts(step: Step, asked: Command) -> None:
    reports.tell_counts(step.reply, step.table, asked.target)


def turn(step: Step, asked: Command) -> None:
    if asked.topic == Topic.RECAP:
        _recap(step, asked)
    elif step.table.turn is None:
        step.reply.say("turn.over")
    else:
        step.reply.say_of(step.table.turn, "turn.whose_")


def _recap(step: Step, asked: Command) -> None:
    _books(step, asked)
    for exchange in step.table.exchanges()[-1:]:
        reports.recall(step.reply, exchange)
    if step.viewing is not None and not step.table.is_over:
        hands.read_hand(step.narrator, step.view(step.viewing))
    step.prompt()


def players(step: Step, _: Command) -> None:
    step.reply.say("report.players", players=lineup(step.state.current.players, levels=True))


def last_draw(step: Step, _: Command) -> None:
    if not _may_look(step):
        return
    events = reversed(step.state.match.game.events)
    if drew := next((e for e in events if isinstance(e, Drew) and e.audience == step.seat), None):
        step.say("hand.last_draw", drew.audience, card=Cards.of([drew.card]))
    else:
        step.say("hand.no_draw", step.device)


def remaining(step: Step, _: Command) -> None:
    made, ranks = any(step.table.books), step.table.ranks_in_play()
    key = "report.remaining" if made and ranks else "report.all_remain" if ranks else "turn.over"
    step.reply.say(key, cards=ranks)


def known(step: Step, asked: Command) -> None:
    # Where people share a keyboard or a microphone, any of them may be the one who asks.
    me = step.state.seating.you if step.device is None else step.device
    others = [at for at, size in enumerate(step.table.hand_sizes) if size and at != me]
    whose = step.seat if asked.topic == Topic.OWN else asked.target
    if asked.rank is not None:
        analysis.tell_holders(step.reply, step.table, asked.rank, others)
        if step.viewing is not None and not step.table.is_over:
            view = step.view(step.viewing)
            analysis.tell_deduced_holders(step.narrator, view, asked.rank, sure_asks(view))
    elif seats := others if whose is None else [whose]:
        reports.tell_known(step.reply, step.table, seats)
    else:
        counts(step, asked)


def words_asked(step: Step, asked: Command) -> None:
    """In this game. Until they have asked in it, in their last game."""
    state = step.state
    names = plans.names_of(state.current.players or state.settings.players)
    if asked.target is not None:
        names = list(state.seating.seats[asked.target].owner.members)
    now = [state.game.result] if state.game else []
    for result in (*now, *reversed(records.results(step))):
        totals = word_totals([result], state.language_of(step.device))
        if counts := {key: words for key, words in totals.items() if key[0] in names}:
            key = "practice.words" if now and result is now[0] else "practice.last_words"
            analysis.tell_word_counts(step.reply, counts, key)
            return
    step.say("history.empty", step.device)


def history(step: Step, asked: Command) -> None:
    asker, target = asked.target, asked.other
    if asked.topic == Topic.OWN:
        asker, target = step.seat, asked.target
    elif asked.topic in (Topic.ASKED_OF, Topic.REFUSED):
        asker, target = None, step.seat if asked.target is None else asked.target
        if asked.rank is None and target is not None:
            tell = analysis.tell_refusals if asked.topic == Topic.REFUSED else analysis.tell_asks_of
            tell(step.reply, step.table, target)
            return
    everything = step.table.exchanges()
    matching = [
        (event, rest)
        for event, rest in everything
        if asker in (None, event.seat)
        and target in (None, event.ask.target)
        and asked.rank in (None, event.ask.rank)
    ]
    if not matching:
        step.say("history.no_match" if everything else "history.empty", step.device)
    shown = asked.count or _RECENT_ASKS
    if matching == everything and not asked.count:
        # At a big table, go back as far as the speaker's own last ask.
        own = [at for at, (event, _) in enumerate(everything) if event.seat == step.seat]
        shown = max(shown, len(everything) - own[-1]) if own else shown
    for exchange in matching[-shown:]:
        reports.recall(step.reply, exchange)


def step_through_history(step: Step, asked: Command) -> None:
    everything, places, to = step.table.exchanges(), step.state.history_places, step.device
    place = places.get(to, len(everything)) + (-1 if asked.verb == Verb.EARLIER else 1)
    if not everything:
        step.say("history.empty", to)
    elif 0 <= place < len(everything):
        step.update(history_places={**places, to: place})
        reports.recall(step.reply, everything[place])
    else:
        step.say("history.first" if place < 0 else "history.last", to)


def _may_look(step: Step) -> bool:
    """Whether there is a hand that the speaker may hear of now. If not, they are told why."""
    if step.table.is_over:
        step.say("turn.over", step.device)
    elif step.seat is not None and step.viewing != step.seat:
        step.say("turn.covered", name=step.narrator.name(step.seat))
    else:
        return True
    return False
