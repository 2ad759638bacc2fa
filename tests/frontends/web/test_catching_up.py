"""Each line comes with the table as it then stood, and a page is told what it missed."""

import pytest
from support.browser import PHONE, deck

pytestmark = pytest.mark.slow

HANDS = deck("7H 7S 9C", "7D 2C 3C", pond="KD")


def hand_at(line, update):
    return [group["label"] for group in (update["scene"] | line.get("scene", {}))["hand"]]


def missed(updates):
    return [line for update in updates for line in update["lines"] if line.get("missed")]


def kinds(lines):
    return [line["picture"]["kind"] for line in lines if line["picture"]]


def test_a_card_is_in_the_hand_only_from_the_line_that_draws_it(serve, clients):
    server = serve("--lan", "--players=Ada,Ben", *HANDS)
    ada, host = clients.visit(server.phone_url, server.token("Ada")), clients.visit(server.url)
    ada.ask(9, target=1)
    update = ada.receive()
    holds_king = {
        kinds([line])[0]: "a king" in hand_at(line, update)
        for line in update["lines"]
        if line["picture"]
    }
    assert holds_king == {"ask": False, "miss": False, "draw": True}
    assert not missed(ada.heard)
    update = host.receive()
    assert [hand_at(line, update) for line in update["lines"]] == [[]] * len(update["lines"])


@pytest.mark.parametrize("absence", ["offline", "reload", "restart"])
def test_a_phone_that_was_away_is_told_once_which_card_has_gone(serve, visit, clients, absence):
    server = serve("--lan", "--players=Ada,Ben", *HANDS)
    ada = clients.visit(server.phone_url, server.token("Ada"))
    ben = visit(server.link("Ben"), **PHONE)
    if absence == "reload":
        ben.page.goto(f"{server.phone_url}art/icon.svg")
    else:
        ben.page.route("**/events", lambda route: route.abort())
        ben.page.evaluate("dispatchEvent(new Event('online'))")
        ben.page.locator("#connection").wait_for()
    ada.ask(7, target=1)
    ada.receive()
    if absence == "restart":
        assert (
            "seven" in ada.say("my hand")["lines"][0]["text"]
        )  # So the ask has been written down.
        server.kill()
        serve(*server.flags, port=server.port)
    if absence == "reload":
        ben.page.goto(server.phone_url)
    ben.page.unroute("**/events")

    ben.wait_until(lambda: missed(ben.heard))
    assert kinds(missed(ben.heard)) == ["ask", "hit"]
    told = next(line["text"] for line in missed(ben.heard) if kinds([line]) == ["hit"])
    ben.page.locator("#log", has_text=told).wait_for(state="attached")
    assert ben.text("#news").startswith("While you were away")
    assert told in ben.text("#news") and told in ben.text("#announcer")

    count = len(ben.heard)
    ben.page.reload()
    ben.wait_until(lambda: len(ben.heard) > count)
    assert not missed(ben.heard[count:])
