"""Folders that earlier releases wrote. Each one's as-it-stood.json was made by that release too."""

import json
import shutil
from pathlib import Path

import pytest
from support.stacked import hand

from gofish_voice import Skip
from gofish_voice.decks import Decks
from gofish_voice.storage import Store, save_format

FIXTURES = Path(__file__).with_name("fixtures")


def standing(match):
    hands = [hand(match.game, seat) for seat in range(len(match.players))]
    return {"hands": hands, "scores": list(match.scores), "turn": match.game.turn}


@pytest.mark.parametrize("folder", ["played-at-1d857c1", "played-at-e875937", "version-3"])
def test_every_game_stands_as_it_stood_and_goes_on_in_the_same_file(home, folder):
    shutil.copytree(FIXTURES / folder, home)
    stood = json.loads((home / "as-it-stood.json").read_bytes())
    store = Store()
    games = store.unfinished_games()
    assert {game.key: standing(game.match) for game in games} == stood
    assert len(store.results()) == len(list(home.glob("results/*"))) > 0
    assert all(result.finished for result in store.results())
    assert (store.settings.rate, store.take_notices()) == (250, [])
    for game in games:
        game.match.play(Skip(game.match.game.turn))
        store.keep(game, store.settings)
    store.close()
    again = {game.key: standing(game.match) for game in Store().unfinished_games()}
    assert again == {game.key: standing(game.match) for game in games}
    versions = {json.loads(path.read_bytes())["version"] for path in home.glob("games/*")}
    assert versions == {save_format.VERSION}


def test_a_game_with_an_own_deck_keeps_its_words_and_photos(home):
    shutil.copytree(FIXTURES / "played-at-e875937", home)
    (deck,) = (game.cards for game in Store().unfinished_games() if game.cards)
    assert [card.word for card in deck.cards] == ["ball", "biscuit", "poppy", "teddy"]
    assert all(Decks().picture(card.picture) for card in deck.cards)
    assert [own.name for own in Store().own_decks()] == ["Our things"]
