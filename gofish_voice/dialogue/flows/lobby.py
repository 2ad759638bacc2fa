"""Between games: greeting, resuming, dealing and changing the rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...engine import Match, Player
from ...settings import SavedGame
from ..intents import Command, Intent, RuleChange, Verb
from ..narration import rules
from ..state import LEFT_TABLE
from ..step import Step
from ..waiting import Consent, Names, OtherGameOffer, ResumeOffer, SameNames
from . import ending, lesson, plans, play


def greet(step: Step, resume: bool) -> None:
    planned = step.state.plan.players
    saved = step.archive.unfinished() if step.archive and (resume or not planned) else None
    if saved and resume:
        _resume(step, saved)
        return
    if resume:
        step.say("setup.nothing_to_resume")
    if planned:
        deal(step)
        return
    step.say("setup.welcome")
    if saved:
        _recap(step, "setup.recap", saved)
        step.wait_for(ResumeOffer(step.narrator.line("setup.continue_it"), saved))
        return
    if not step.state.settings.players:
        step.say("setup.first")
    ask_who(step)


def ask_who(step: Step, offer_last: bool = True) -> None:
    state, narrator = step.state, step.narrator
    step.state = replace(state, plan=replace(state.plan, players=()))
    if offer_last and state.settings.players:
        last = narrator.lineup(state.settings.players)
        step.wait_for(SameNames(narrator.line("setup.who_again", players=last)))
    else:
        step.wait_for(Names(narrator.line("setup.who")))


def deal(step: Step, key: str | int | None = None) -> None:
    """With the `key` of the game on the table, the new one takes its place among the saves."""
    state, plan = step.state, step.state.plan
    if not plan.players:
        _clear_table(step)
        return
    # The deck may have been shortened since these cards were named.
    top = [card for card in state.top_cards if card.rank in plan.rules.ranks_in_deck]
    match = Match(plan.players, plan.rules, state.seed + state.deals, top)
    hands = plan.hands or ("open" if plan.kids and not state.own_devices else "private")
    step.state = replace(state, deals=state.deals + 1, top_cards=())
    _sit_down(step, SavedGame(match, plan.kids, hands, state.deals if key is None else key))
    plans.adopt(step, plan)
    step.say("setup.deal", players=step.narrator.lineup(plan.players, levels=True))
    if options := rules.describe_options(step.narrator):
        step.say("setup.variants", options=options)
    _introduce(step)
    play.open_round(step)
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
    if step.agreed:
        ending.close(step)
    else:
        step.ask_aside(Consent(step.narrator.line("setup.quit"), asked))


def offer_other_game(step: Step) -> None:
    if saved := step.archive and step.archive.unfinished():
        _recap(step, "setup.recap", saved)
        step.ask_aside(OtherGameOffer(step.narrator.line("setup.continue_it"), saved))
    else:
        step.say("setup.no_saved")


def resume(step: Step, offer: ResumeOffer | OtherGameOffer) -> None:
    _resume(step, offer.saved)


def carry_on(step: Step) -> None:
    step.say("setup.carry_on")
    step.prompt()


def teach(step: Step, asked: Command) -> None:
    if not _may_leave_game(step, asked, "lesson.confirm"):
        return
    plan, language = step.state.plan, step.state.language
    people = [player for player in plan.players if not player.is_computer]
    learner = people[0] if people else Player(step.narrator.phrase("words.nameless"))
    teacher = Player(plans.free_character(learner.members, language), "easy")
    match = lesson.stacked_match(learner, teacher, plan.rules, step.state.seed)
    _sit_down(step, SavedGame(match, plan.kids, key=-1 - step.state.moment), is_lesson=True)
    size = language.spell(plan.rules.book_size)
    step.say("lesson.intro", books=step.narrator.cards.books(), size=size)
    play.open_round(step)


def shift_level(step: Step, by: int) -> None:
    change(step, {"level": plans.shifted_level(step.state.plan.players, by)})


def change(step: Step, changes: Mapping[str, Any]) -> None:
    state, game = step.state, step.state.game
    plan = plans.changed(state.plan, changes, state.language)
    described = rules.describe_changes(step.narrator, changes)
    step.state = replace(state, level=changes.get("level", state.level))
    if not (game and state.in_mid_game and plan.players):
        plans.adopt(step, plan)
        step.say("setup.changed", changes=described)
        step.prompt()
    elif replace(plan, hands=plan.hands or game.hands) == game.plan:
        step.say("setup.unchanged")
    elif step.agreed or not game.match.rounds[0].asks:
        plans.adopt(step, plan)
        deal(step, None if game.match.rounds[0].asks else game.key)
    else:
        prompt = step.narrator.line("setup.change_now", changes=described)
        step.ask_aside(Consent(prompt, RuleChange(tuple(changes.items()))))


def _may_leave_game(step: Step, asked: Intent, key: str) -> bool:
    """Whether to go ahead. If a game would be left unfinished, that is first checked."""
    if step.agreed or not step.state.in_mid_game:
        return True
    step.ask_aside(Consent(step.narrator.line(key), asked))
    return False


def _clear_table(step: Step) -> None:
    _sit_down(step, None)
    step.state = replace(step.state, plan=replace(step.state.plan, hands=None))
    ask_who(step, offer_last=False)


def _sit_down(step: Step, game: SavedGame | None, is_lesson: bool = False) -> None:
    """Seats mean other people now, so nothing that was kept for a seat may reach it."""
    state = replace(step.state, game=game, lesson=is_lesson)
    step.state = replace(
        state,
        attending=next(iter(state.seating.humans), None),
        holder=None,
        run=(),
        books_told=None,
        tricks_told={},
        replies=(),
        held_lines=(),
        shown_to=None if state.shown_to is None else LEFT_TABLE,
    )


def _introduce(step: Step) -> None:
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
        and state.voices
        and not (state.headphones or state.settings.private_device)
    ):
        step.say("setup.secret_speech")


def _recap(step: Step, key: str, game: SavedGame) -> None:
    match, language = game.match, step.state.language
    noun = "point" if match.rules.match_to else "pair" if match.rules.pairs else "book"
    books = language.listed(
        step.narrator.phrase(
            "setup.has", name=language.listed(player.members), books=language.counted(score, noun)
        )
        for player, score in zip(match.players, match.scores, strict=True)
    )
    step.say(key, books=books)


def _resume(step: Step, saved: SavedGame) -> None:
    if step.state.game is None and step.state.plan.hands:
        saved = replace(saved, hands=step.state.plan.hands)
    step.state = replace(step.state, plan=saved.plan)
    _sit_down(step, saved)
    _recap(step, "setup.resumed", saved)
    _introduce(step)
    play.advance(step)
