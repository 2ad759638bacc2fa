import argparse
import json

import pytest

from gofish_voice.cli import simulate
from gofish_voice.engine import Rules, SetupError
from gofish_voice.language import load_language


@pytest.fixture
def run(capsys):
    def run(players="easy,expert", games=30, as_json=True, **options):
        args = argparse.Namespace(players=players, games=games, seed=1, json=as_json)
        args.rules, args.language = Rules(**options), load_language()
        assert simulate.run(args) == 0
        printed = capsys.readouterr().out
        return json.loads(printed) if as_json else printed

    return run


def test_json_has_the_promised_fields(run):
    report = run(" Easy, EXPERT")
    assert list(report) == ["games", "players", "mean_asks", "max_asks", "seconds"]
    assert [player["level"] for player in report["players"]] == ["easy", "expert"]
    assert report["games"] == 30
    assert 45 < report["mean_asks"] < report["max_asks"] < 80


def test_a_seed_repeats_the_games(run):
    assert run() | {"seconds": 0} == run() | {"seconds": 0}


def test_tied_wins_are_split(run):
    report = run("easy,easy,easy,easy", ranks=4)
    assert sum(player["win_rate"] for player in report["players"]) == pytest.approx(1)


def test_seats_rotate(run):
    # In Authors at two seats, whoever starts takes nearly every book.
    assert [player["win_rate"] for player in run(authors=True)["players"]] == [0.5, 0.5]


def test_a_game_is_a_whole_match(run):
    assert run(match_to=20)["mean_asks"] > 2.5 * run()["mean_asks"]


def test_plain_output_is_sentences(run):
    lines = run(games=1, as_json=False).splitlines()
    assert lines[0].startswith("Played 1 game in ")
    assert lines[2].startswith("Player 2, expert, won ")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"players": "easy,genius"}, "'genius' is not a level"),
        ({"players": "easy"}, "2 to 6 levels, not 1"),
        ({"games": 0}, "from 1 to 1,000,000"),
        ({"games": 10**9}, "from 1 to 1,000,000"),
        ({"players": "easy,easy,easy", "hand_size": 20}, "deal 17 or fewer"),
    ],
)
def test_a_bad_value_is_refused(run, options, reason):
    with pytest.raises(SetupError, match=reason):
        run(**options)
