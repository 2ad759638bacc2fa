"""The opening offers: a better recognizer to download, and unfinished games, newest first."""

from collections.abc import Sequence
from dataclasses import replace

from ...saved import SavedGame
from ..equipment import Errand
from ..intents import Command
from ..narration.narrator import phrase
from ..narration.words import Count, book_noun
from ..step import Step
from ..waiting import DownloadOffer, OtherGameOffer, ResumeOffer
from . import decks, ending, lobby, plans, play


def greet(step: Step, resume_at_once: SavedGame | bool) -> None:
    """A game that needs no set-up starts anyway, and a move may be made in place of an answer."""
    offers_download = step.state.equipment.offers_download
    if offers_download and not (resume_at_once or step.state.plan.players):
        step.wait_for(DownloadOffer(step.narrator.line("download.question")))
        return
    _begin(step, resume_at_once)
    if offers_download and not step.state.asides:  # Otherwise it waits for the next game.
        step.ask_aside(DownloadOffer(step.narrator.line("download.question")))


def answer_download(step: Step, wait: DownloadOffer, yes: bool) -> None:
    step.errands.append(Errand("download", yes))
    step.say("download.accepted" if yes else "download.declined")
    if step.state.waiting is wait:
        _begin(step, False)
    else:
        step.prompt()


def _begin(step: Step, resume_at_once: SavedGame | bool) -> None:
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
        _offer(step, ResumeOffer, saved)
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
        _offer(step, ResumeOffer if isinstance(wait, ResumeOffer) else OtherGameOffer, saved)
    else:
        step.say("setup.no_saved_for" if name else "setup.no_saved", name=name)


def resume(step: Step, wait: ResumeOffer) -> None:
    _resume(step, wait.games[0])


def decline(step: Step, wait: ResumeOffer) -> None:
    if wait.games[1:]:
        _offer(step, type(wait), wait.games[1:], "setup.recap_another")
    elif isinstance(wait, OtherGameOffer):
        step.conclude("setup.carry_on")
    else:
        lobby.ask_who(step)


def _unfinished(step: Step) -> Sequence[SavedGame]:
    return step.archive.unfinished_games() if step.archive else ()


def _names(game: SavedGame) -> set[str]:
    return {name.casefold() for name in plans.names_of(seat.owner for seat in game.match.seats)}


def _offer(
    step: Step, kind: type[ResumeOffer], games: Sequence[SavedGame], key: str = "setup.recap"
) -> None:
    _recap(step, key, games[0])
    if kind is OtherGameOffer:
        step.ask_aside(kind(step.narrator.line("setup.continue_it"), tuple(games)))
    else:
        # With several old games, also offer a new one, or each would have to be declined.
        key = "setup.continue_or_new" if games[1:] else "setup.continue_it"
        step.wait_for(kind(step.narrator.line(key), tuple(games)))


def _recap(step: Step, key: str, game: SavedGame) -> None:
    match = game.match
    in_points = match.rules.match_to or any(match.head_starts)
    noun = "point" if in_points else book_noun(match.rules)
    scores = [
        phrase("setup.has", name=[*seat.owner.members], books=Count(score, noun))
        for seat, score in zip(match.seats, match.scores, strict=True)
    ]
    step.say(key, books=scores)


def _resume(step: Step, saved: SavedGame) -> None:
    if step.state.game is None and step.state.plan.hands:
        saved = replace(saved, hands=step.state.plan.hands)
    step.update(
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
