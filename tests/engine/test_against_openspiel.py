"""The standard game, move for move against an independent implementation: OpenSpiel's go_fish.

Where the two differ by design, a test here shows the difference. docs/rules.md lists them.
"""

import random
from collections import Counter

import pytest
from support import missing
from support.stacked import stacked_game

from gofish_voice.engine import RANKS, Ask, Dealt, Drew, Game, Rank, Rules, shuffled_deck

GAMES_AT_EACH_SIZE = 200


@pytest.fixture(scope="module")
def pyspiel():
    try:
        import pyspiel
    except ImportError:
        missing("open-spiel")
    return pyspiel


class Mirror:
    """An OpenSpiel game that is dealt, and draws, the same cards as one of ours."""

    def __init__(self, pyspiel, game, **options):
        self.game = game
        hands = [event.cards for event in game.events if type(event) is Dealt]
        options |= {"players": game.seats, "initial_cards": len(hands[0])}
        self.state = pyspiel.load_game("go_fish", options).new_initial_state()
        for hand in hands:
            for card in hand:
                self._draw(card)

    def play(self, ask):
        self.state.apply_action_with_legality_check(action(ask))
        for event in self.game.play(ask):
            if type(event) is Drew:
                self._draw(event.card)

    def check(self):
        game, state = self.game, self.state
        for seat, theirs in enumerate(state.player_cards()):
            ours = Counter(card.rank for card in game.view(seat).hand)
            assert theirs == [ours[rank] for rank in RANKS]
        assert state.player_books() == list(map(len, game.books))
        assert (state.pool_size(), state.is_terminal()) == (game.pond_size, game.is_over)

    def _draw(self, card):
        self.state.apply_action_with_legality_check(RANKS.index(card.rank))


def action(ask):
    return ask.target * len(RANKS) + RANKS.index(ask.rank)


def nobody_to_ask(game):
    return sum(game.hand_sizes) == game.hand_sizes[game.turn]


def agrees_to_the_end(pyspiel, game, rng):
    """Compare after every move. False if the game runs into a known difference on the way."""
    if any(game.books):
        return False
    mirror = Mirror(pyspiel, game)
    while not game.is_over:
        if nobody_to_ask(game):
            return False
        mirror.check()
        asks = game.view(game.turn).legal_asks()
        assert mirror.state.current_player() == game.turn
        assert mirror.state.legal_actions() == sorted(map(action, asks))
        mirror.play(rng.choice(asks))
    mirror.check()
    books = list(map(len, game.books))
    assert [prize > 0 for prize in mirror.state.returns()] == [won == max(books) for won in books]
    return True


@pytest.mark.slow
@pytest.mark.parametrize("seats", range(2, 7))
def test_hands_turns_legal_asks_and_books_agree(pyspiel, seats):
    rng, whole = random.Random(seats), Counter()
    while whole[True] < GAMES_AT_EACH_SIZE:
        whole[agrees_to_the_end(pyspiel, Game(seats, shuffled_deck(13, rng)), rng)] += 1
        assert whole[False] < GAMES_AT_EACH_SIZE / 4


def test_known_difference_it_deals_five_at_three_seats(pyspiel):
    state = pyspiel.load_game("go_fish", {"players": 3}).new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.move_number() % len(RANKS))
    assert (52 - state.pool_size(), Rules().cards_dealt(3)) == (15, 21)


def test_known_difference_it_replaces_a_book_made_in_the_deal(pyspiel):
    game = stacked_game("2C 2D 2H 2S 9H", "3C 4C 5C 6C 7C")
    assert game.turn == 0
    assert Mirror(pyspiel, game).state.is_chance_node()


def test_known_difference_it_passes_the_turn_when_nobody_has_cards_to_ask_for(pyspiel):
    mirror = Mirror(pyspiel, stacked_game("9H", "9S"))
    mirror.play(Ask(1, Rank.NINE))
    mirror.state.apply_action(0)
    assert (mirror.game.turn, mirror.state.current_player()) == (0, 1)


def test_known_difference_its_early_end_ignores_giving_away_a_last_card(pyspiel):
    mirror = Mirror(pyspiel, stacked_game("9H", "9S", "2C", end="early"), end_on_first_out=True)
    mirror.play(Ask(1, Rank.NINE))
    assert (mirror.game.is_over, mirror.state.is_terminal()) == (True, False)
