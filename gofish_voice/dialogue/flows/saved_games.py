"""Unfinished games: each is offered in turn, newest first."""

from collections.abc import Sequence
from dataclasses import replace

from ...saved import SavedGame
from ..intents import Command
from ..step import Step
from ..waiting import OtherGameOffer, ResumeOffer
from . import decks, ending, lobby, plans, play


def greet(step: Step, resume_at_once: SavedGame | bool) -> None:
    """`resume_at_once` is the game to continue, or True for the latest."""
    planned = step.state.plan.players
    saved = [resume_at_once] if isinstance(resume_at_once, SavedGame) else _unfinished(step)
    if resume_at_once:
        if saved:
            _resume(step, saved[0])
            return
        step.say("setup.nothing_to_resume")
    # The same seed and players are that very game again, and must give the same lines.
    elif planned and any(
        (g.match.seed, g.plan.players) != (step.state.seed, planned) for g in saved
    ):
        step.say("setup.other_kept")
    if planned:
        lobby.deal(step)
        return
    step.say("setup.welcome")
    if saved:
        offer(step, saved)
        return
    if not step.state.settings.players:
        step.say("setup.first")
    lobby.ask_who(step)


def offer_others(step: Step, asked: Command) -> None:
    wait = step.state.waiting
    if isinstance(wait, ResumeOffer) and not asked.name:
        resume(step, wait)
        return
    name = asked.name or (asked.target is not None and step.state.seating.owner(asked.target))
    if saved := [game for game in _unfinished(step) if not name or name.casefold() in _names(game)]:
        offer(step, saved, aside=not isinstance(wait, ResumeOffer))
    else:
        step.say("setup.no_saved_for" if name else "setup.no_saved", name=name)


def resume(step: Step, wait: ResumeOffer) -> None:
    _resume(step, wait.games[0])


def decline(step: Step, wait: ResumeOffer) -> None:
    aside = isinstance(wait, OtherGameOffer)
    if wait.games[1:]:
        offer(step, wait.games[1:], aside, "setup.recap_another")
    elif aside:
        lobby.carry_on(step)
    else:
        lobby.ask_who(step)


def _unfinished(step: Step) -> Sequence[SavedGame]:
    return step.archive.unfinished_games() if step.archive else ()


def _names(game: SavedGame) -> set[str]:
    return {name.casefold() for name in plans.names_of(seat.owner for seat in game.match.seats)}


def offer(
    step: Step, games: Sequence[SavedGame], aside: bool = False, key: str = "setup.recap"
) -> None:
    _recap(step, key, games[0])
    # With a shelf of old games, a new one must not be many noes away.
    prompt = step.narrator.line(
        "setup.continue_or_new" if games[1:] and not aside else "setup.continue_it"
    )
    if aside:
        step.ask_aside(OtherGameOffer(prompt, tuple(games)))
    else:
        step.wait_for(ResumeOffer(prompt, tuple(games)))


def _recap(step: Step, key: str, game: SavedGame) -> None:
    match, narrator = game.match, step.narrator
    in_points = match.rules.match_to or any(match.head_starts)
    noun = "point" if in_points else "pair" if match.rules.pairs else "book"
    books = narrator.listed(
        narrator.phrase(
            "setup.has",
            name=narrator.group(seat.owner.members),
            books=narrator.counted(score, noun),
        )
        for seat, score in zip(match.seats, match.scores, strict=True)
    )
    step.say(key, books=books)


def _resume(step: Step, saved: SavedGame) -> None:
    if step.state.game is None and step.state.plan.hands:
        saved = replace(saved, hands=step.state.plan.hands)
    step.state = replace(
        step.state,
        plan=saved.next_plan or decks.with_whole_deck(step, saved.plan),
        hidden_hands=tuple(dict.fromkeys((*saved.hidden_hands, *step.state.hidden_hands))),
        own_settings={**saved.own_settings, **step.state.own_settings},
    )
    lobby.sit_down(step, saved)
    if saved.match.is_over:
        ending.sum_up_round(step)
        ending.offer_rematch(step)
        return
    _recap(step, "setup.resumed", saved)
    lobby.introduce(step)
    play.advance(step)
