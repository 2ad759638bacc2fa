"""Between games: dealing, the lesson, and changing the rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...engine import Match, Player
from ...language import deck_for
from ...plan import Plan, first_seat
from ...saved import SavedGame
from ..intents import Command, Intent, RuleChange, Verb
from ..narration import reports, rules
from ..state import LEFT_TABLE, State
from ..step import Step
from ..waiting import Consent, Names, Rematch, SameNames
from . import decks, ending, hidden_hands, lesson, pausing, plans, play


def ask_who(step: Step, offer_last: bool = True) -> None:
    state, narrator = step.state, step.narrator
    step.state = replace(state, form=None, plan=replace(state.plan, players=(), first=None))
    if offer_last and state.settings.players:
        last = narrator.lineup(state.settings.players)
        step.wait_for(SameNames(narrator.line("setup.who_again", players=last)))
    else:
        step.wait_for(Names(narrator.line("setup.who")))


def deal(step: Step, announced: bool = False) -> None:
    """`announced` is for a table that has just been read back."""
    state, plan = step.state, plans.as_dealt(step.state.plan, step.state.own_devices)
    if not plan.players:
        _clear_table(step)
        return
    plan = decks.draw(step, plan, state.seed + state.deals)
    # The deck may have been shortened since these cards were named.
    top = [card for card in state.top_cards if card.rank in plan.rules.ranks_in_deck]
    match = Match(plan.players, plan.rules, state.seed + state.deals, top, first_seat(plan))
    step.state = replace(step.state, deals=state.deals + 1, top_cards=())
    sit_down(
        step, SavedGame(match, plan.kids, plan.hands or "private", state.deals, cards=plan.cards)
    )
    plans.adopt(step, state.plan)
    if not announced:
        step.say("setup.deal", players=step.narrator.lineup(plan.players, levels=True))
        if options := rules.describe_options(step.narrator):
            step.say("setup.variants", options=options)
    reports.tell_head_start(step.narrator, "deal.head_start_", match.head_starts, match.scores)
    if len(step.state.seating.humans) > 1 and plan.hands == "open" and not announced:
        step.say("setup.hands_open")
    decks.tell_words_in_play(step)
    introduce(step)
    play.open_round(step)
    hidden_hands.offer(step)
    if plan.rules.authors and len(plan.players) == 2 and step.state.in_mid_game:
        name = plans.free_character(plans.names_of(plan.players), state.language)
        offer = step.narrator.line("setup.authors_two", name=name)
        step.ask_aside(Consent(offer, Command(Verb.ADD_COMPUTER)))


def new_game(step: Step, asked: Command) -> None:
    if _may_leave_game(step, asked, "setup.new_game"):
        deal(step)


def change_players(step: Step, asked: Command) -> None:
    if _may_leave_game(step, asked, "setup.new_players"):
        _clear_table(step)


def quit_game(step: Step, asked: Command) -> None:
    if step.device is not None:
        pausing.rest(step)
    elif step.agreed or isinstance(step.state.waiting, Rematch):
        ending.close(step)
    else:
        step.ask_aside(Consent(step.narrator.line("setup.quit"), asked))


def carry_on(step: Step) -> None:
    step.say("setup.carry_on")
    step.prompt()


def teach(step: Step, asked: Command) -> None:
    if not _may_leave_game(step, asked, "lesson.confirm"):
        return
    plan, language = step.state.plan, step.state.language
    people = [player for player in plan.players if not player.is_computer]
    learner = people[0] if people else Player(language.text("wording.words.nameless"))
    teacher = Player(plans.free_character(learner.members, language), "easy")
    match = lesson.stacked_match(learner, teacher, plan.rules, step.state.seed)
    sit_down(
        step,
        SavedGame(
            match,
            plan.kids,
            key=-1 - step.state.moment,
            cards=decks.for_lesson(step.state, match.rules.ranks),
        ),
        is_lesson=True,
    )
    size = step.narrator.spell(plan.rules.book_size)
    step.say("lesson.intro", books=step.narrator.cards.books(), size=size)
    play.open_round(step)


def shift_level(step: Step, by: int) -> None:
    change(step, {"level": plans.shifted_level(step.state.plan.players, by)})


def change(step: Step, changes: Mapping[str, Any]) -> None:
    state, game = step.state, step.state.game
    deck = decks.find(step, changes["cards"]) if "cards" in changes else None
    plan = plans.changed(
        state.plan, {**changes, "cards": deck} if deck else changes, state.language
    )
    described = rules.describe_changes(
        step.narrator, {**changes, "cards": deck.title} if deck else changes
    )
    step.state = replace(state, level=changes.get("level", state.level))
    if not (game and state.in_mid_game and plan.players):
        plans.adopt(step, plan)
        step.say("setup.changed", changes=described)
        step.prompt()
    elif _is_in_play(state, plan):
        step.say("setup.unchanged")
    elif step.agreed or (len(state.seating.people) < 2 and not game.match.rounds[0].asks):
        plans.adopt(step, plan)
        deal(step)
    else:
        prompt = step.narrator.line("setup.change_now", changes=described)
        step.ask_aside(Consent(prompt, RuleChange(tuple(changes.items()))))


def _is_in_play(state: State, plan: Plan) -> bool:
    """Whether a deal of `plan` would be a game like this one, whichever words it drew."""
    now = state.current
    dealt = plans.as_dealt(replace(plan, hands=plan.hands or now.hands), state.own_devices)
    same_deck = deck_for(state.language, plan.rules, plan.cards).name == state.deck.name
    return same_deck and replace(dealt, cards=now.cards) == now


def _may_leave_game(step: Step, asked: Intent, key: str) -> bool:
    """Whether to go ahead. If a game would be left unfinished, that is first checked."""
    if step.agreed or not step.state.in_mid_game:
        return True
    step.ask_aside(Consent(step.narrator.line(key), asked))
    return False


def _clear_table(step: Step) -> None:
    sit_down(step, None)
    step.state = replace(step.state, plan=replace(step.state.plan, hands=None))
    ask_who(step, offer_last=False)


def sit_down(step: Step, game: SavedGame | None, is_lesson: bool = False) -> None:
    """Seats mean other people now, so nothing that was kept for a seat may reach it."""
    state = replace(step.state, game=game, lesson=is_lesson)
    step.state = replace(
        state,
        attending=next(iter(state.seating.humans), None),
        form=None,
        holder=None,
        run=(),
        books_told=None,
        replies=(),
        held_beats=(),
        pause=None,
        earlier_players=state.earlier_players.union(
            step.state.seating.people, step.state.seating.absent
        ),
        shown_to=None if state.shown_to is None else LEFT_TABLE,
    )


def introduce(step: Step) -> None:
    state = step.state
    for seat, player in enumerate(state.match.players):
        if (
            player.is_computer
            and state.current.kids
            and step.script.count(f"hi {player.name}") == 1
        ):
            step.say("character.hello", by=seat, name=player.name)
    if (
        state.uses_cover
        and state.equipment.voices
        and not (state.headphones or state.settings.private_device)
    ):
        step.say("setup.secret_speech")
