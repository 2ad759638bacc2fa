"""What the server refuses, and what it keeps from each seat, tried without the page."""

import asyncio
import json
import re
from dataclasses import asdict

import aiohttp
import pytest
from support.browser import deck

from gofish_voice.engine import STANDARD
from gofish_voice.frontends.web.guards import MAX_PAGES_EACH, MESSAGES_A_SECOND

HANDS = deck("7H 7S 9C", "7D 2C 3C", pond="KD")


def plan(host, *names, **changes):
    players = [{"name": name, "level": None} for name in names]
    form = {"players": players, "rules": asdict(STANDARD), "kids": False, "hands": None}
    return form | {"moment": host.scene["moment"]} | changes


def told(message):
    return message.get("text") or " ".join(line["text"] for line in message["lines"])


@pytest.fixture
def server(serve):
    return serve("--lan", "--players=Ada,Ben", *HANDS)


@pytest.fixture
def seats(server, clients):
    return [clients.visit(server.phone_url, server.token(name)) for name in ("Ada", "Ben")]


def test_only_our_own_host_and_origin_are_served(server, clients):
    status, headers, _ = clients.get(server.url)
    assert status == 200
    assert "default-src 'none'; script-src 'self';" in headers["Content-Security-Policy"]
    assert clients.get(server.url, Host=f"localhost:{server.port}")[0] == 200
    assert clients.get(server.url, Host=f"other.example:{server.port}")[0] == 403
    assert clients.get(server.url, Origin="http://other.example")[0] == 403
    assert clients.get(f"{server.url}scripts/%2e%2e/%2e%2e/keys.py")[0] == 404
    address = f"{server.url}messages/{clients.visit(server.url).id}"
    for origin in ("null", "http://other.example", "http://127.0.0.1:1"):
        assert clients.get(f"{server.url}events", Origin=origin)[0] == 403
        assert clients.fetch("POST", address, '{"type": "hush"}', Origin=origin)[0] == 403
    assert clients.get(f"{server.url}events", **{"Sec-Fetch-Site": "cross-site"})[0] == 403
    assert clients.fetch("POST", f"{address}x", '{"type": "hush"}')[0] == 410

    crowd = [clients.visit(server.phone_url) for _ in range(MAX_PAGES_EACH - 1)]
    with pytest.raises(aiohttp.ClientResponseError, match="503"):
        clients.visit(server.phone_url)
    assert "No seat" in told(crowd[0].request("join", code=""))


def test_bad_messages_are_refused_and_change_nothing(server, clients, seats):
    ada, before = seats[0], seats[0].scene
    ask = {"type": "ask", "moment": before["moment"], "rank": 7, "suit": None, "target": 1}
    wrong = [{"rank": 99}, {"rank": "7"}, {"target": True}, {"target": -1}]
    wrong += [{"suit": 0}, {"seat": 1}, {"moment": None}, {"type": "peek"}, {"type": []}]
    junk = ["", "{", "[]", "7", "null", "{}", "[" * 4000, b"\xff"]
    junk += ['{"type": "say", "moment": 1, "text": "\\ud800"}']
    for data in [*junk, *(json.dumps(ask | change) for change in wrong)]:
        ada.send_raw(data)
        assert "could not read" in told(ada.receive()), data
    ada.ask(7, target=2)
    assert "cannot be done" in told(ada.receive())
    assert "could not read" in told(ada.request("language", code="xx"))
    assert "too big" in told(ada.say("sevens " * 1000))
    assert "1,000" in told(ada.say("sevens " * 200))
    assert "cannot do that" in told(ada.request("renew", name="Ben"))
    assert "cannot do that" in told(ada.request("deal", **plan(ada, "Ada", "Cy")))

    assert clients.visit(server.phone_url, server.token("Ada")).scene == before


def test_a_flood_is_refused(clients, seats):
    async def flood():
        return await asyncio.gather(*(seats[0].post("") for _ in range(MESSAGES_A_SECOND * 3)))

    assert any("too many" in told(reply) for reply in clients.run(flood()))
    assert "You have" in told(seats[1].say("my hand"))


def test_a_doubled_or_out_of_turn_ask_is_refused_to_its_sender_alone(seats):
    ada, ben = seats
    ben.ask(7, target=0)
    assert "Ada" in told(ben.receive())
    assert ben.scene == ben.heard[0]["scene"]

    ada.ask(7, target=1)
    ada.ask(7, target=1)
    ada.send("say", text="my hand", moment=-1)
    ada.receive_until(lambda _: " ".join(map(told, ada.heard)).count("moved on") == 2)
    assert [seat["cards"] for seat in ada.scene["seats"]] == [4, 2]
    assert ada.scene["turn"] == 0
    assert "moved on" not in told(ben.receive()) + told(ben.say("counts"))


def test_only_a_seat_plays_and_only_the_host_has_the_codes(server, clients):
    host = clients.visit(server.url)
    watcher = clients.visit(server.phone_url, server.token(None))
    for client in (host, watcher):
        client.ask(7, target=1)
        assert "only watches" in told(client.receive_until(lambda m: m["type"] == "refused"))
        assert client.scene["hand"] == []
    codes = {seat["name"]: seat["code"] for seat in host.view["invitations"]}
    assert codes == {"Ada": server.code("Ada"), "Ben": server.code("Ben"), None: codes[None]}
    assert not watcher.scene["choices"]
    assert "invitations" not in watcher.view

    stranger = clients.visit(server.phone_url, server.token("Ada")[:-1] + "é")
    assert stranger.view.keys() == {"type", "role", "name", "lines", "keyFault"}
    for _ in range(5):
        assert "No seat has" in told(stranger.request("join", code="x"))
    assert "too many" in told(
        clients.visit(server.phone_url).request("join", code=server.code("Ada"))
    )


def test_watching_needs_a_code_that_any_number_may_use_until_it_is_renewed(server, clients):
    host, stranger = clients.visit(server.url), clients.visit(server.phone_url)
    assert "Ada" not in str(stranger.heard)
    television = clients.visit(server.phone_url, server.token(None))
    assert stranger.request("join", code=host.view["invitations"][-1]["code"])["role"] == "watcher"
    assert (stranger.view["name"], stranger.scene) == (None, television.scene)

    host.send("renew", name=None)
    for watcher in (stranger, television):
        assert "scene" not in watcher.receive_until(lambda message: message["role"] == "stranger")


def test_a_seat_follows_its_name_into_a_new_game(server, clients, seats):
    (ada, ben), host = seats, clients.visit(server.url)
    assert "called Cy" in told(host.request("deal", **plan(host, "Cy", "Cy")))
    for _ in range(2):
        host.send("deal", **plan(host, "Ben", "Cy"))
    host.receive_until(lambda message: "moved on" in told(message))

    ben.receive_until(lambda message: message["scene"]["seat"] == 0)
    ada.receive_until(lambda message: message["scene"]["seats"][1]["name"] == "Cy")
    cy = clients.visit(server.phone_url, server.token("Cy"))
    assert (cy.scene["seat"], ada.view["role"]) == (1, "watcher")
    assert "You have" in told(cy.say("my hand"))
    ada.ask(7, target=1)
    ada.receive_until(lambda message: message["type"] == "refused")
    for message in ada.heard[1:-1]:
        assert message["scene"]["hand"] == []
        assert not any(line["private"] for line in message["lines"])
    assert cy.scene["hand"] not in [message["scene"]["hand"] for message in ben.heard]


def test_swapping_hidden_cards_changes_nothing_that_another_seat_is_sent(
    serve, clients, tmp_path, monkeypatch
):
    def traffic(hand, drawn):
        monkeypatch.setenv("GOFISH_HOME", str(tmp_path / drawn))
        server = serve("--lan", "--players=Ada,Ben", "--seed=1", *deck(hand, "QD 2C", pond=drawn))
        ada, ben = (clients.visit(server.phone_url, server.token(n)) for n in ("Ada", "Ben"))
        watcher = clients.visit(server.phone_url, server.token(None))
        for words in ("my hand", "hint", "kings", "no", "repeat", "history", "sevens"):
            ada.say(words)
        for client in (ben, watcher):
            client.receive_until(lambda message: message["scene"]["turn"] == 1)
        return [
            message | dict.fromkeys(["feed", "game", "token"])
            for message in (*ben.heard, *watcher.heard)
        ]

    def without_times(messages):
        return re.sub(r'"id": \d+', "", json.dumps(messages))

    assert without_times(traffic("7H 9C", "4D")) == without_times(traffic("7S 5H", "JC"))
