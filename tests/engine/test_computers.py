import random

import pytest
from support.stacked import stacked_game

from gofish_voice.engine import (
    LEVELS,
    Advice,
    Ask,
    Computer,
    Rank,
    Reason,
    Rules,
    Suit,
    advise,
    known_hands,
    parse_cards,
)
from gofish_voice.engine.simulation import simulate

TWO, THREE, FOUR, NINE, KING = (Rank(value) for value in (2, 3, 4, 9, 13))


def choices(level, game):
    """Every ask that the level might make for the seat on turn."""
    view, rng = game.view(game.turn), random.Random(0)
    return {Computer(level).choose(view, rng) for _ in range(60)}


def after(game, *asks):
    for ask in asks:
        game.play(Ask(*ask))
    return game


def seat_zero_asked_for_nines():
    return after(stacked_game("9H 3C 4C", "2C 2D 9S", "KC KD KH", pond="5C"), (2, NINE))


def test_easy_asks_anyone_for_its_most_held_rank():
    assert choices("easy", seat_zero_asked_for_nines()) == {Ask(0, TWO), Ask(2, TWO)}


def test_medium_asks_anyone_for_anything():
    game = seat_zero_asked_for_nines()
    assert choices("medium", game) == set(game.view(1).legal_asks())


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_remembering_level_asks_for_what_a_seat_is_known_to_hold(level):
    assert choices(level, seat_zero_asked_for_nines()) == {Ask(0, NINE)}


@pytest.mark.parametrize(("level", "ranks"), [("hard", {TWO, THREE}), ("expert", {TWO})])
def test_a_rank_handed_over_is_known_to_be_lacked(level, ranks):
    game = after(stacked_game("9H 9C 2C 2D 3C", "9S KC KD 4C 5C"), (1, NINE))
    assert {ask.rank for ask in choices(level, game)} == ranks


def test_a_lack_is_forgotten_when_the_seat_draws():
    game = after(stacked_game("9H 9C", "KC KD", pond="2C 3C"), (1, NINE), (0, KING))
    assert choices("expert", game) == {Ask(1, NINE)}


def test_known_cards_are_followed_to_their_new_holder():
    game = stacked_game("9H 3C", "9S 4C", "9D 5C", pond="KC KD")
    after(game, (1, THREE), (0, NINE), (0, FOUR))
    assert choices("hard", game) == {Ask(1, NINE)}


def test_a_booked_pair_is_no_longer_known_to_be_held():
    game = after(stacked_game("9H 3C", "9S 4C", "9D 5C", pond="KC KD", pairs=True), (1, NINE))
    after(game, (1, THREE), (0, FOUR))
    assert choices("hard", game) == set(game.view(2).legal_asks())


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_wastes_an_exact_ask_on_its_own_card(level):
    game = stacked_game("9H 9C 9D", "2C 3C 4C", exact=True)
    assert choices(level, game) == {Ask(1, NINE, Suit.SPADES)}


@pytest.mark.parametrize("level", ["hard", "expert", "master"])
def test_an_unshown_exact_catch_is_given_away_by_the_extra_go(level):
    game = stacked_game("9H 3C", "9S 4C", pond="9D KC", exact=True, show_catch=False)
    after(game, (1, NINE, Suit.DIAMONDS), (1, THREE, Suit.HEARTS))
    assert choices(level, game) == {Ask(0, NINE, Suit.DIAMONDS)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("levels", "rules", "at_least"),
    [
        (["medium", "easy"], Rules(), 0.55),
        (["hard", "medium"], Rules(), 0.53),
        (["master", "expert"], Rules(), 0.55),
        (["master", "expert", "expert", "expert"], Rules(), 0.36),
    ],
)
def test_stronger_levels_win_more(levels, rules, at_least):
    assert simulate(levels, 300, rules, seed=1).win_rates[0] > at_least


def test_a_hint_names_the_seat_that_asked():
    assert advise(seat_zero_asked_for_nines().view(1)) == Advice(Ask(0, NINE), Reason.ASKED_FOR)


def test_a_hint_knows_of_cards_left_after_an_exact_hand_over():
    game = stacked_game("9H 3C", "9S 4C", pond="9D KC", exact=True)
    after(game, (1, NINE, Suit.DIAMONDS), (1, THREE, Suit.HEARTS), (0, NINE, Suit.DIAMONDS))
    advice = advise(game.view(1))
    assert (advice.ask.rank, advice.reason) == (NINE, Reason.WAS_SEEN)


def test_a_hint_works_by_elimination():
    game = stacked_game("2C 2D 2H 3C 3D 3H 4C 5C", "2S 3S 4D 4H 4S 5D 5H 5S", ranks=4)
    assert advise(game.view(0)).reason == Reason.MUST_HAVE


@pytest.mark.parametrize(
    ("cards", "reason"),
    [("9H 9C 9D", Reason.ONLY_RANK), ("9H 2C 3C", Reason.BEST_GUESS)],
)
def test_a_hint_owns_up_to_a_guess(cards, reason):
    assert advise(stacked_game(cards, "KC KD 4C").view(0)).reason == reason


def test_a_hint_is_never_a_known_miss_if_anything_else_might_hit():
    game = after(stacked_game("9H 9C 2C", "9S KC KD"), (1, NINE))
    assert advise(game.view(0)) == Advice(Ask(1, TWO), Reason.BEST_GUESS)


@pytest.mark.parametrize("theirs", ["KC KD 4C 4D", "KC KD 4C 9S"], ids=["missed", "handed over"])
def test_a_hint_does_not_return_to_a_rank_just_seen_to_be_absent(theirs):
    game = after(stacked_game("9H 9C 2C 3C", theirs, pond="5C 6C"), (1, NINE))
    after(game, *[(1, THREE)] * (game.turn == 0), (0, KING))
    assert advise(game.view(0)).ask.rank != NINE


def test_a_hint_returns_to_such_a_rank_once_it_is_asked_for():
    game = stacked_game("9H 2C", "KC KD", "4C 4D", pond="5C 9S 6C 7C 8C", go_again=False)
    after(game, (1, NINE), (0, KING), (0, FOUR), (2, TWO), (2, NINE), (1, FOUR))
    assert advise(game.view(0)) == Advice(Ask(1, NINE), Reason.ASKED_FOR)


def test_what_everyone_knows_of_each_hand():
    game = after(stacked_game("9H 9C 2C", "9S KC KD", pond="5C"), (1, NINE), (1, TWO))
    known = known_hands(game.tabletop)
    assert known.holds == {0: {TWO: 1, NINE: 2}, 1: {}}
    assert known.lacks == {0: set(), 1: {TWO, NINE}}


def test_single_cards_are_known_under_exact_rules_and_books_go_without_saying():
    game = stacked_game("9H 2C", "9S KC", pond="5C", exact=True)
    after(game, (1, NINE, Suit.SPADES), (1, TWO, Suit.HEARTS))
    known, (nine, two) = known_hands(game.tabletop), parse_cards("9S 2H")
    assert (known.places, known.lacks_cards[1]) == ({nine: 0}, {two})
    booked = after(stacked_game("9H 9C 9D 2C", "9S KC KD 3C"), (1, NINE))
    assert known_hands(booked.tabletop).lacks[1] == set()


def test_an_empty_hand_gets_no_hint():
    game = after(stacked_game("9H", "9S"), (1, NINE))
    with pytest.raises(ValueError, match="nothing to ask for"):
        advise(game.view(1))
