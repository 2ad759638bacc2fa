"""What must hold in every game, over random mixes of options at every table size."""

import random
from collections import Counter
from contextlib import suppress
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.strategies import NAMES, any_other_move, levels, seeds, tables

from gofish_voice.engine import (
    LEVELS,
    RANKS,
    SUITS,
    Ask,
    Asked,
    Booked,
    Computer,
    Dealt,
    Drew,
    HandReturned,
    IllegalAskError,
    IllegalMoveError,
    Match,
    Player,
    Reason,
    advise,
    new_deck,
)
from gofish_voice.engine.computers.odds import Odds
from gofish_voice.engine.computers.tally import Tally

# Far beyond the longest games, which are those of six easy players under exact Authors.
MOST_ASKS = 50_000
LONG_ENOUGH = 120

every_table_size = pytest.mark.parametrize("seats", range(2, 7))


def deal(data, seats):
    _, rules = data.draw(tables(seats))
    players = [Player(name, data.draw(st.none() | levels)) for name in NAMES[:seats]]
    seed = data.draw(seeds)
    return Match(players, rules, seed), random.Random(seed)


def positions(match, rng):
    """The game before each ask, in any round.

    Half the asks are any legal one, bluffs and blunders included. In most matches people also
    skip, come, go and take back, between rounds too.
    """
    computer, unrest = Computer("hard"), rng.choice([0, 0.2, 0.6])
    for _ in range(LONG_ENOUGH):
        if rng.random() < unrest:
            if not match.refusal(move := any_other_move(match, rng)):
                match.play(move)
        elif match.is_over:
            return
        elif match.game.is_over:
            match.next_round()
        else:
            game = match.game
            view = game.view(game.turn)
            yield game, view
            match.play(rng.choice([computer.choose(view, rng), rng.choice(view.legal_asks())]))


def counts(game, seat):
    return Counter(card.rank for card in game.view(seat).hand)


@every_table_size
@settings(max_examples=25)
@given(data=st.data())
def test_cards_are_conserved_and_books_go_down_at_once(seats, data):
    match, rng = deal(data, seats)
    for game, view in positions(match, rng):
        every_seat = range(game.seats)
        held = [card for seat in every_seat for card in game.view(seat).hand]
        booked = [card for event in game.events if type(event) is Booked for card in event.cards]
        assert tuple(sorted([*held, *booked, *game._pond])) == new_deck(game.rules.ranks)
        assert len(booked) == game.rules.book_size * sum(map(len, game.books))
        assert all(n < game.rules.book_size for s in every_seat for n in counts(game, s).values())
        assert view.hand
        assert game.away == {seat for seat in every_seat if not match.seats[seat].player}
        assert not any(game.hand_sizes[seat] for seat in game.away)
        assert game.seats - len(game.away) >= 2
        names = [name for player in match.players for name in player.members]
        assert len(names) == len(set(names))


@pytest.mark.slow
@every_table_size
@pytest.mark.parametrize("level", [*LEVELS, "mixed"])
@settings(max_examples=12)
@given(data=st.data())
def test_computers_play_legally_to_the_end(seats, level, data):
    match, rng = deal(data, seats)
    list(islice(positions(match, rng), rng.choice([0, 10])))
    game = match.game
    computers = [Computer(data.draw(levels) if level == "mixed" else level) for _ in match.seats]
    for _ in range(MOST_ASKS):
        if game.is_over:
            break
        game.play(computers[game.turn].choose(game.view(game.turn), rng))
    assert game.is_over
    if game.rules.end == "last-book":
        assert (game.pond_size, sum(game.hand_sizes)) == (0, 0)


@every_table_size
@settings(max_examples=15)
@given(data=st.data())
def test_a_move_that_is_not_legal_is_refused_and_changes_nothing(seats, data):
    match, rng = deal(data, seats)
    for game, view in positions(match, rng):
        ask = Ask(rng.randint(-1, seats), rng.choice(RANKS), rng.choice([None, rng.choice(SUITS)]))
        assert (game.refusal(ask) is None) == (ask in view.legal_asks())
        for move, error in (ask, IllegalAskError), (any_other_move(match, rng), IllegalMoveError):
            if match.refusal(move):
                before = game.events, game.moves, game.turn, match.seats
                with pytest.raises(error):
                    match.play(move)
                assert (game.events, game.moves, game.turn, match.seats) == before
                assert game.view(view.seat) == view


def with_hidden_cards_swapped(match, rng):
    """A game with the same moves and answers, but other cards where the seat on turn cannot see."""
    game, earlier = match.game, [(each.deck, each.moves) for each in match.rounds[:-1]]
    seen = {card for event in game.events if event.audience == game.turn for card in cards(event)}
    hidden = [place for place, card in enumerate(game.deck) if card not in seen]
    for _ in range(20 if len(hidden) > 1 else 0):
        deck, (one, other) = list(game.deck), rng.sample(hidden, 2)
        deck[one], deck[other] = deck[other], deck[one]
        with suppress(IllegalMoveError):
            rounds = [*earlier, (deck, game.moves)]
            twin = Match.replay(match.first_players, match.rules, match.seed, rounds).game
            if visible(twin, game.turn) == visible(game, game.turn):
                return twin
    return None


def cards(event):
    return event.cards if type(event) is Dealt else [event.card] if type(event) is Drew else []


def visible(game, seat):
    return [event for event in game.events if event.audience in (None, seat)]


@pytest.mark.slow
@every_table_size
@settings(max_examples=15)
@given(data=st.data())
def test_computers_and_hints_see_nothing_hidden(seats, data):
    match, rng = deal(data, seats)
    for game, view in positions(match, rng):
        assert not any(type(event) in (Dealt, Drew) for event in view.history)
        if len(game.moves) in (0, 4, 9, 15) and (twin := with_hidden_cards_swapped(match, rng)):
            # Suits are not announced in a hand-over of a whole rank, so those may differ.
            other = twin.view(view.seat)
            assert counts(twin, view.seat) == counts(game, view.seat)
            assert other == view or not game.rules.exact
            assert twin.tabletop == game.tabletop
            assert advise(other) == advise(view)
            for level in LEVELS:
                first, second = (Computer(level).choose(v, random.Random(1)) for v in (view, other))
                assert first == second


@every_table_size
@settings(max_examples=15)
@given(data=st.data())
def test_a_replayed_match_carries_on_as_the_original_does(seats, data):
    match, rng = deal(data, seats)
    for number, (game, view) in enumerate(positions(match, rng)):
        ask = match.players[view.seat].level and match.computer_ask()
        if number % 13 == 0:
            rounds = [(each.deck, each.moves) for each in match.rounds]
            twin = Match.replay(match.first_players, match.rules, match.seed, rounds)
            assert twin == match
            assert (twin.game.events, twin.scores, twin.seats) == (
                game.events,
                match.scores,
                match.seats,
            )
            assert not ask or twin.computer_ask() == match.computer_ask() == ask


@pytest.mark.slow
@every_table_size
@settings(max_examples=20)
@given(data=st.data())
def test_what_is_remembered_as_certain_is_true(seats, data):
    match, rng = deal(data, seats)
    tally = Tally()
    for game, view in positions(match, rng):
        tally.catch_up(view.history)
        odds = Odds(view, tally)
        assert not any(tally.holds[seat] for seat in game.away)
        for seat in odds.others:
            hand, held = game.view(seat).hand, counts(game, seat)
            assert Counter(tally.holds[seat]) <= held
            assert not tally.lacks[seat] & held.keys()
            assert all(tally.may_hold(seat, card) for card in hand)
            assert all(card in hand for card, place in tally.places.items() if place == seat)
            for card in hand:
                if card.rank in odds.held:
                    ask = Ask(seat, card.rank, card.suit if game.rules.exact else None)
                    assert 0 < odds.hit(ask) <= 1


def asked_and_kept(history, seat, rank):
    kept = False
    for event in history:
        if type(event) is Asked and event.ask.rank == rank:
            gave = event.ask.target == seat and event.given
            kept = event.seat == seat or (kept and not gave)
        elif type(event) in (Booked, HandReturned) and event.seat == seat:
            kept = kept and type(event) is Booked and event.rank != rank
    return kept


@pytest.mark.slow
@every_table_size
@settings(max_examples=12)
@given(data=st.data())
def test_hints_are_legal_and_their_reasons_are_true(seats, data):
    match, rng = deal(data, seats)
    for game, view in positions(match, rng):
        advice = advise(view)
        ask, held = advice.ask, counts(game, view.seat)
        there = ask.rank in counts(game, ask.target)
        asked = {(event.seat, event.ask.rank) for event in view.history if type(event) is Asked}
        assert game.refusal(ask) is None
        assert {
            Reason.ASKED_FOR: there and asked_and_kept(view.history, ask.target, ask.rank),
            Reason.WAS_SEEN: there and (ask.target, ask.rank) in asked,
            Reason.MUST_HAVE: there,
            Reason.ONLY_RANK: len(held) == 1,
            Reason.MOST_HELD: held[ask.rank] == max(held.values()) > 1,
            Reason.ALREADY_SHOWN: (view.seat, ask.rank) in asked,
            Reason.BEST_GUESS: not asked_and_kept(view.history, ask.target, ask.rank),
        }[advice.reason]
