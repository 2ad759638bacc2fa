"""A server that is started again comes back to the table as it was."""

import pytest

from gofish_voice import Player
from gofish_voice.cli.arguments import parse
from gofish_voice.cli.play import open_table
from gofish_voice.dialogue import Origin, Phase
from gofish_voice.storage import Store
from gofish_voice.table import Frontend, Said

FLAGS = ["serve", "--text", "--players", "Ada,Ben", "--ranks", "4", "--seed", "1"]
WHOLE_GAME = [(rank, seat) for seat in (0, 1) for rank in ("twos", "threes", "fours", "fives")] * 9


class Page(Frontend):
    """Keeps what Ben's phone showed before the server said goodbye."""

    def __init__(self):
        self.keys = []

    def present(self, lines, scene):
        if scene.phase != Phase.CLOSED:
            self.keys += [line.key for line in lines]
            self.scene = scene


def served(*inputs, flags=FLAGS):
    table = open_table(parse(flags), True, Store(served=str(flags)))
    table.attach(page := Page(), 1)
    for text, sender in inputs:
        table.submit(Said(text, sender))
    table.stop()
    table.run()
    return page


@pytest.fixture
def finished():
    """An abandoned game that fits the flags, and then one that is played to its end."""
    new_game = [("new game", Origin.HOST), ("yes", Origin.HOST)]
    page = served(*WHOLE_GAME[:4], *new_game, *WHOLE_GAME, ("be brief", 1), ("speak French", 1))
    assert (len(Store().unfinished_games()), len(Store().results())) == (1, 1)
    return page


def test_a_restart_at_play_again_tells_the_result_and_asks_again(finished):
    page = served()
    assert (page.scene.phase, page.scene.seats) == (finished.scene.phase, finished.scene.seats)
    assert page.keys[-1] == "setup.rematch"
    assert (page.scene.settings.detail, page.scene.language.code) == ("brief", "fr")
    assert (len(Store().unfinished_games()), len(Store().results())) == (1, 1)


def test_the_next_line_up_outlives_a_restart(finished):
    served(("Cy wants to play", Origin.HOST))
    served(("yes", Origin.HOST))
    players = Store(served=str(FLAGS)).table_game().match.players
    assert players == (Player("Ada"), Player("Ben"), Player("Cy"))


def test_an_abandoned_game_is_offered_and_not_resumed():
    flags = ["serve", "--text", "--ranks", "4", "--seed", "1"]
    served(*WHOLE_GAME[:4])
    assert "setup.resumed" in served(flags=flags).keys
    served(("change the players", Origin.HOST), ("yes", Origin.HOST), flags=flags)
    assert served(flags=flags).keys[-1] == "setup.continue_it"


def test_a_seat_s_own_settings_come_back_with_a_game_that_is_resumed():
    served(*WHOLE_GAME[:4], ("speed 300", 1))
    assert served(flags=["serve", "--text", "--resume"]).scene.settings.rate == 300


def test_a_children_s_game_that_was_sized_at_the_deal_is_the_one_that_the_flags_describe():
    flags = ["serve", "--text", "--kids", "--players", "Mia,Ben,Cy", "--head-start", "Mia"]
    served(*[("yes", seat) for seat in (0, 0, 1, 2)], flags=flags)
    assert "setup.resumed" in served(flags=[*flags, "--seed", "1"]).keys
