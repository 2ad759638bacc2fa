"""Between games: dealing, the lesson, and changing the rules."""

from dataclasses import replace
from typing import Any

from ...engine import Match, Player
from ...language import deck_for
from ...plan import Plan, first_seat
from ...saved import SavedGame
from ..intents import Command, RuleChange, Verb
from ..narration import reports, rules
from ..narration.narrator import lineup
from ..state import LEFT_TABLE, State
from ..step import Step
from ..waiting import Consent, Names, Rematch, SameNames
from . import decks, ending, hidden_hands, lesson, pausing, plans, play


def ask_who(step: Step, offer_last: bool = True) -> None:
    state, narrator = step.state, step.narrator
    step.update(form=None, plan=replace(state.plan, players=(), first=None))
    if offer_last and state.settings.players:
        last = lineup(state.settings.players)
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
    step.update(deals=state.deals + 1, top_cards=())
    game = SavedGame(match, plan.kids, plan.hands or "private", state.deals, cards=plan.cards)
    sit_down(step, game)
    plans.adopt(step, state.plan)
    if not announced:
        step.say("setup.deal", players=lineup(plan.players, levels=True))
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
    if not step.state.in_mid_game or step.has_consent(asked, "setup.new_game"):
        deal(step)


def change_players(step: Step, asked: Command) -> None:
    if not step.state.in_mid_game or step.has_consent(asked, "setup.new_players"):
        _clear_table(step)


def quit_game(step: Step, asked: Command) -> None:
    if step.device is not None:
        pausing.rest(step)
    elif isinstance(step.state.waiting, Rematch) or step.has_consent(asked, "setup.quit"):
        ending.close(step)


def teach(step: Step, asked: Command) -> None:
    if step.state.in_mid_game and not step.has_consent(asked, "lesson.confirm"):
        return
    plan, language = step.state.plan, step.state.language
    people = [player for player in plan.players if not player.is_computer]
    learner = people[0] if people else Player(language.text("wording.words.nameless"))
    teacher = Player(plans.free_character(learner.members, language), "easy")
    match = lesson.stacked_match(learner, teacher, plan.rules, step.state.seed)
    cards = decks.for_lesson(step.state, match.rules.ranks)
    game = SavedGame(match, plan.kids, key=-1 - step.state.moment, cards=cards)
    sit_down(step, game, is_lesson=True)
    step.say("lesson.intro")
    play.open_round(step)


def shift_level(step: Step, by: int) -> None:
    change(step, RuleChange((("level", plans.shifted_level(step.state.plan.players, by)),)))


def change(step: Step, said: RuleChange) -> None:
    state, changes = step.state, dict[str, Any](said.changes)
    plan = plans.changed(step, state.plan, changes)
    described = plans.describe(step, changes)
    step.update(level=changes.get("level", state.level))
    if not (state.in_mid_game and plan.players):
        plans.adopt(step, plan)
        step.conclude("setup.changed", changes=described)
        return
    is_untouched = len(state.seating.people) < 2 and not state.match.rounds[0].asks
    if _is_in_play(state, plan):
        step.say("setup.unchanged")
    elif is_untouched or step.has_consent(said, "setup.change_now", changes=described):
        plans.adopt(step, plan)
        deal(step)


def _is_in_play(state: State, plan: Plan) -> bool:
    """Whether a deal of `plan` would be a game like this one, whichever words it drew."""
    now = state.current
    dealt = plans.as_dealt(replace(plan, hands=plan.hands or now.hands), state.own_devices)
    same_deck = deck_for(state.language, plan.rules, plan.cards).name == state.deck.name
    return same_deck and replace(dealt, cards=now.cards) == now


def _clear_table(step: Step) -> None:
    sit_down(step, None)
    step.update(plan=replace(step.state.plan, hands=None))
    ask_who(step, offer_last=False)


def sit_down(step: Step, game: SavedGame | None, is_lesson: bool = False) -> None:
    """Put `game` on the table. Seats may change hands, so all that was kept by seat is cleared."""
    earlier = step.state.earlier_players.union(step.state.seating.people, step.state.seating.absent)
    step.update(game=game, lesson=is_lesson, earlier_players=earlier)
    step.update(
        attending=next(iter(step.state.seating.humans), None),
        form=None,
        holder=None,
        run=(),
        books_told=None,
        replies=(),
        held_beats=(),
        pause=None,
        shown_to=None if step.state.shown_to is None else LEFT_TABLE,
    )


def introduce(step: Step) -> None:
    state = step.state
    for seat, player in enumerate(state.match.players if state.current.kids else ()):
        if player.is_computer and step.script.count(f"hi {player.name}") == 1:
            step.say("character.hello", by=seat, name=player.name)
    is_private = state.headphones or state.settings.private_device
    if state.uses_cover and state.equipment.voices and not is_private:
        step.say("setup.secret_speech")
