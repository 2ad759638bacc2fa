"""The browser is one front end among three: the terminal and the microphone share its table."""

from contextlib import closing

import pytest
from support.browser import deck
from support.models import model
from support.terminal import CTRL_C, MODES, Terminal
from support.voice_game import VoiceGame

from gofish_voice.frontends.web.server import WebServer

GAME = ("--players=Ada,Ben", "--seed=1", *deck("7H 7S 9C", "7D 2C QC", pond="KD"))


@pytest.mark.slow
def test_the_terminal_gives_the_codes_and_plays_but_shows_no_hand(clients):
    flags = ("serve", "--lan", "--port=0", *GAME, *MODES["rich"])
    with Terminal(*flags, columns=200, GOFISH_ADDRESS="127.0.0.1") as terminal:
        url, token = terminal.expect(r"code for Ada .*? (http\S+)#seat=(\S+) ").groups()
        ada = clients.visit(url, token)
        terminal.expect("your turn")
        terminal.type("Ben, any sevens?")
        assert ada.receive()["scene"]["hand"][0]["label"] == "three sevens"

        clients.visit(url).send("renew", name="Ben")
        terminal.expect(r"sevens.*code for Ben")
        terminal.press(CTRL_C)
        ada.receive_until(lambda message: message["scene"]["phase"] == "closed")
        assert "a nine" not in terminal.since(0)


def test_an_ask_made_aloud_shows_on_the_page(card, clients):
    model("whisper")
    game = VoiceGame(card, "--no-speak", "--hands=open", *GAME)
    server = WebServer(game.table, game.interpreter, print, 0, None)
    with closing(server), game:
        page = clients.visit(server.url)
        game.say("Ben, do you have any sevens?")
        page.receive_until(lambda message: message["scene"]["hand"][0]["label"] == "three sevens")
    assert game.asks() == ["seven"]
