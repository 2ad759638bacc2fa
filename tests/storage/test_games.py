import json
import os
import random
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from support.strategies import seeds, tables

from gofish_voice import Match, Player, Rules, parse_players
from gofish_voice.settings import SavedGame
from gofish_voice.storage import Store, save_format

FIXTURES = Path(__file__).with_name("fixtures")


def advance(match, asks):
    for _ in range(asks):
        if match.is_over:
            return
        if match.game.is_over:
            match.next_round()
        else:
            match.game.play(match.computer_ask())


def kept(store, asks=3, seed=1):
    game = SavedGame(Match(parse_players("Zoë:hard,Sam:easy"), Rules(), seed))
    advance(game.match, asks)
    store.keep(game, store.settings)
    return game


def saves(home):
    return sorted((home / "games").glob("*.json"))


@settings(max_examples=40)
@given(tables(), seeds)
def test_a_loaded_game_goes_on_exactly_as_the_original(table, seed):
    seats, rules = table
    rng = random.Random(seed)
    players = [Player(f"P{at}", rng.choice(["medium", "hard", "master"])) for at in range(seats)]
    match = Match(players, rules, seed)
    advance(match, rng.randrange(60))
    loaded = save_format.decode_game(save_format.encode_game(SavedGame(match)).encode()).match
    advance(match, 30)
    advance(loaded, 30)
    assert [game.events for game in loaded.rounds] == [game.events for game in match.rounds]


def test_every_format_version_opens_whole(home):
    versions = sorted(FIXTURES.glob("version-*"))
    assert versions[-1].name == f"version-{save_format.VERSION}"
    for folder in versions:
        shutil.copytree(folder, home / folder.name)
        store = Store(home / folder.name)
        game, (result,) = store.unfinished(), store.results()
        assert store.take_notices() == []
        assert game.match.players == parse_players("Zoë,Ben+Mia,Sam:hard")
        assert game.match.rules == Rules(exact=True, ranks=4, match_to=10)
        assert (game.hands, len(game.match.rounds), len(game.match.game.asks)) == (
            "open",
            2,
            5,
        )
        assert sum(result.books) == 4
        assert (store.settings.rate, store.settings.detail) == (250, "brief")
        assert store.settings.rules == game.match.rules


def test_a_new_game_leaves_the_unfinished_one(home):
    store = Store()
    first = kept(store, seed=1)
    kept(store, seed=2)
    assert store.unfinished().match.game.events == first.match.game.events


def test_a_finished_game_becomes_one_result(home):
    store = Store()
    game = kept(store)
    advance(game.match, 1000)
    store.keep(game, store.settings)
    store.keep(game, store.settings)
    assert saves(home) == []
    assert Store().results() == [game.result]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:100], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[1]", "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: text.replace('"asks": [[1', '"asks": [[0'), "damaged"),
        (lambda text: text.replace("2C", "2D"), "damaged"),
        (lambda text: json.dumps(json.loads(text) | {"version": 99}), "newer"),
    ],
)
def test_a_bad_save_is_set_aside_untouched_and_an_older_one_offered(home, spoil, cause):
    store = Store()
    good = kept(store, seed=1)
    bad = home / "games" / f"{kept(store, seed=2).key}.json"
    store.close()
    spoiled = spoil(bad.read_text(encoding="utf-8"))
    bad.write_text(spoiled, encoding="utf-8")
    os.utime(home / "games" / f"{good.key}.json", (0, 0))
    store = Store()
    assert store.unfinished().key == good.key
    (aside,) = (home / "set-aside").iterdir()
    (notice,) = store.take_notices()
    assert cause in notice
    assert str(aside) in notice
    assert aside.read_text(encoding="utf-8") == spoiled


def test_a_game_in_play_is_not_offered_to_a_second_copy():
    first = Store()
    kept(first)
    assert Store().unfinished() is None
    first.close()
    assert Store().unfinished()


def test_two_copies_that_resume_one_game_each_keep_their_own(home):
    original = Store()
    kept(original)
    original.close()
    stores = [Store(), Store()]
    for asks, (store, game) in enumerate([(s, s.unfinished()) for s in stores], 1):
        advance(game.match, asks)
        store.keep(game, store.settings)
    loaded = [save_format.decode_game(path.read_bytes()) for path in saves(home)]
    assert sorted(len(game.match.game.asks) for game in loaded) == [4, 5]


def test_a_full_disk_warns_once_keeps_the_last_save_and_recovers(home, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    store = Store()
    game = kept(store)
    before = saves(home)[0].read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        for _ in range(3):
            advance(game.match, 1)
            store.keep(game, store.settings)
    (notice,) = store.take_notices()
    assert "No space left" in notice
    assert [path.read_bytes() for path in (home / "games").iterdir()] == [before]
    store.keep(game, store.settings)
    assert saves(home)[0].read_bytes() != before
