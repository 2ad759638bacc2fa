import json
import os
import random
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from support.stacked import hand
from support.strategies import any_other_move, seeds, tables

from gofish_voice import Match, Player, Rules, parse_players
from gofish_voice.engine import Leave, TakeBack, advise
from gofish_voice.saved import SavedGame
from gofish_voice.storage import Store, save_format

FIXTURES = Path(__file__).with_name("fixtures")


def advance(match, asks):
    for _ in range(asks):
        if match.is_over:
            return
        if match.game.is_over:
            match.next_round()
        else:
            person = not match.players[match.game.turn].level
            match.play(
                advise(match.game.view(match.game.turn)).ask if person else match.computer_ask()
            )


def kept(store, asks=3, seed=1):
    game = SavedGame(Match(parse_players("Zoë:hard,Sam:easy"), Rules(), seed), key=seed)
    advance(game.match, asks)
    store.keep(game, store.settings)
    return game


def latest(store):
    return next(iter(store.unfinished_games()), None)


def saves(home):
    return sorted((home / "games").glob("*.json"))


@settings(max_examples=40)
@given(tables(), seeds)
def test_a_loaded_game_goes_on_exactly_as_the_original(table, seed):
    seats, rules = table
    rng = random.Random(seed)
    players = [Player(f"P{at}", rng.choice(["medium", "hard", "master"])) for at in range(seats)]
    match = Match(players, rules, seed)
    for _ in range(rng.randrange(20)):
        advance(match, 3)
        if not match.refusal(move := any_other_move(match, rng)):
            match.play(move)
    loaded = save_format.decode_game(save_format.encode_game(SavedGame(match)).encode()).match
    assert (loaded, loaded.seats) == (match, match.seats)
    advance(match, 30)
    advance(loaded, 30)
    assert [game.events for game in loaded.rounds] == [game.events for game in match.rounds]


def opened(home, version):
    shutil.copytree(FIXTURES / f"version-{version}", home)
    store = Store(home)
    game, (result,) = latest(store), store.results()
    assert store.take_notices() == []
    assert (store.settings.rate, store.settings.detail, game.hands) == (250, "brief", "open")
    assert store.settings.rules == game.match.rules
    assert game.match.first_players == parse_players("Zoë,Ben+Mia,Sam:hard")
    return store, game, result


def test_every_version_has_its_files():
    assert len(list(FIXTURES.glob("version-*"))) == save_format.VERSION


def test_version_1_opens_whole_and_goes_on_in_the_same_file(home):
    store, game, result = opened(home, 1)
    match, files = game.match, saves(home)
    assert match.rules == Rules(exact=True, ranks=4, match_to=10)
    assert [len(each.asks) for each in match.rounds] == [50, 5]
    assert (result.books, result.winners, result.absent) == ((1, 1, 2), (2,), ())
    match.play(Leave("Zoë"))
    store.keep(game, store.settings)
    store.close()
    assert (latest(Store()), saves(home)) == (game, files)


def test_version_2_opens_whole_with_the_same_reshuffles(home):
    _, game, result = opened(home, 2)
    hands = [hand(game.match.game, seat) for seat in range(4)]
    assert hands == ["2C 5C 6C", "5H", "3C 7D", "5D 6S"]
    assert game.match.players == parse_players("Zoë,Mia,Sam:hard,Kim:easy")
    assert (game.match.scores, game.cards.name) == ((3, 1, 1, 1), "animals")
    assert (result.books, result.absent) == ((20, 17, 16, 21), ("Ben", "Gran"))


def test_a_new_game_leaves_the_unfinished_one(home):
    store = Store()
    first = kept(store, seed=1)
    kept(store, seed=2)
    assert latest(store).match.game.events == first.match.game.events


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
        (lambda text: text.replace('"moves": [[1', '"moves": [[0'), "damaged"),
        (lambda text: text.replace('"moves": [', '"moves": [{"move": "fly"}, '), "damaged"),
        (
            lambda text: text.replace('"moves": [', '"moves": [{"move": "leave", "name": 1}, '),
            "damaged",
        ),
        (lambda text: text.replace('"cards": null', '"cards": {"cards": 1}'), "damaged"),
        (lambda text: text.replace("2C", "2D"), "damaged"),
        (lambda text: text.replace('"kids": false', '"kids": "no"'), "damaged"),
        (lambda text: text.replace('"pairs": false', '"pairs": []'), "damaged"),
        (lambda text: text.replace('"private"', r'"private", "x": "\ud800"'), "damaged"),
        (lambda text: text.replace("Zoë", r"Zo\ud800"), "damaged"),
        (lambda text: text.replace("{}", '{"Zoë": {"rate": 0}}'), "damaged"),
        (lambda text: text.replace("{}", '{"Zoë": {"kids": true}}'), "damaged"),
        (lambda text: json.dumps(json.loads(text) | {"version": 0}), "damaged"),
        (lambda text: json.dumps(json.loads(text) | {"version": 99}), "newer"),
    ],
)
def test_a_bad_save_is_set_aside_untouched_and_an_older_one_offered(home, spoil, cause):
    store = Store()
    good = kept(store, seed=1)
    (older,) = saves(home)
    kept(store, seed=2)
    (bad,) = set(saves(home)) - {older}
    store.close()
    spoiled = spoil(bad.read_text(encoding="utf-8"))
    bad.write_text(spoiled, encoding="utf-8")
    os.utime(older, (0, 0))
    store = Store()
    assert latest(store).match == good.match
    (aside,) = (home / "set-aside").iterdir()
    (notice,) = store.take_notices()
    assert cause in str(notice)
    assert str(aside) in str(notice)
    assert aside.read_text(encoding="utf-8") == spoiled


def test_a_game_in_play_is_not_offered_to_a_second_copy():
    first = Store()
    kept(first)
    assert latest(Store()) is None
    first.close()
    assert latest(Store())


def test_two_copies_that_resume_one_game_each_keep_their_own(home):
    original = Store()
    kept(original)
    original.close()
    stores = [Store(), Store()]
    for asks, (store, game) in enumerate([(s, latest(s)) for s in stores], 1):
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
    assert store.failing
    (notice,) = store.take_notices()
    assert "No space left" in str(notice)
    assert [path.read_bytes() for path in (home / "games").iterdir()] == [before]
    store.keep(game, store.settings)
    assert saves(home)[0].read_bytes() != before
    assert not store.failing


def test_every_unfinished_game_is_reachable_latest_first(home):
    store = Store()
    for seed in range(5):
        kept(store, seed=seed)
        os.utime(home / "games" / f"{store.game_file}.json", (seed, seed))
    games = store.unfinished_games()
    assert [game.match.seed for game in games] == [3, 2, 1, 0]
    assert [listing.in_play for listing in Store().listings()] == [True] + [False] * 4


def test_a_deal_with_no_move_is_kept_only_on_a_served_table(home):
    kept(Store(), asks=0)
    server = Store(served="flags")
    for seed in 1, 2:
        game = kept(server, asks=0, seed=seed)
    name = server.game_file
    assert Store(served="flags").table_game() is None
    server.close()
    assert Store(served="flags").table_game() == replace(game, key=name)
    assert Store(served="other flags").table_game() is None
    assert saves(home) == []


@pytest.mark.parametrize("asks", [3, 1000], ids=["in play", "ended"])
def test_an_ask_that_is_taken_back_and_replaced_is_saved(home, asks):
    store = Store()
    game = kept(store, asks)
    game.match.play(TakeBack(game.match.game.tabletop.asked()[-1].seat))
    advance(game.match, asks == 3)
    store.keep(game, store.settings)
    store.close()
    assert (latest(Store()).match, Store().results(), len(saves(home))) == (game.match, [], 1)


def test_a_game_that_is_left_and_taken_up_again_keeps_its_one_file(home):
    store = Store()
    game = kept(store)
    store.keep(None, store.settings)
    advance(game.match, 1)
    store.keep(game, store.settings)
    assert len(saves(home)) == 1


def test_a_kill_s_drafts_are_swept_even_from_under_a_live_writer(home, monkeypatch):
    (home / "games").mkdir(parents=True)
    for name in "games/old.json.123.tmp", "settings.ini.9.tmp", "mine.tmp":
        (home / name).touch()
    starts = [Store]
    monkeypatch.setattr(os, "fsync", lambda _: starts and starts.pop()())
    kept(store := Store())
    assert (store.take_notices(), len(saves(home))) == ([], 1)
    assert list(home.rglob("*.tmp")) == [home / "mine.tmp"]


def test_a_kill_at_any_step_of_a_write_leaves_the_old_game_or_the_new(home, tmp_path, monkeypatch):
    remains = []

    def stop_around(call):
        def stopped(*args, **options):
            remains.append(
                {path.relative_to(home): path.read_bytes() for path in home.rglob("*.json*")}
            )
            return call(*args, **options)

        return stopped

    store = Store()
    game = SavedGame(Match(parse_players("Zoë:hard,Sam:easy"), Rules(ranks=4), 1), key=1)
    states, checks = [None], []
    with monkeypatch.context() as patch:
        for owner, name in (os, "fsync"), (Path, "replace"), (Path, "unlink"):
            patch.setattr(owner, name, stop_around(getattr(owner, name)))
        while not game.match.is_over:
            advance(game.match, 1)
            states.append(game.result if game.match.is_over else game.match.copy())
            store.keep(game, store.settings)
            checks += [(remains.pop(), states[-2:]) for _ in range(len(remains))]
    assert len(checks) >= 3 * len(game.match.game.asks)
    for number, (files, old_or_new) in enumerate(checks):
        for path, data in files.items():
            (copy := tmp_path / str(number) / path).parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(data[:50] if path.suffix == ".tmp" else data)
        after = Store(tmp_path / str(number))
        (found,) = [*after.results(), *(each.match for each in after.unfinished_games())] or [None]
        assert (found in old_or_new, after.take_notices()) == (True, [])
