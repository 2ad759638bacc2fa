"""A browser for each seat, with what each one is sent checked against the engine's own game."""

import random
import re

import psutil
from support.browser import PATIENCE, PHONE, deck

from gofish_voice.engine import Ask, Match, Rank, Rules, parse_players

PEOPLE = ("Ada", "Ben", "Cy")
HANDS = deck("7H 7S 9C", "QD 2C 3C", pond="KD")
WATCH_WAKE_LOCK = """window.locks = [];
navigator.wakeLock.request = async (kind) => (locks.push(kind), { release() {} });"""


def cards(scene):
    return sorted((group["rank"], suit) for group in scene["hand"] for suit in group["suits"])


def lines(device, private):
    told = [line for message in device.heard for line in message["lines"]]
    return [line["text"] for line in told if line["private"] == private]


def test_three_phones_play_a_whole_game_and_each_is_sent_only_its_own_cards(serve, visit):
    players = ",".join(PEOPLE)
    server = serve("--lan", f"--players={players}", "--ranks=6", "--seed=5")
    phones = [visit(server.link(name), **PHONE) for name in PEOPLE]
    table = visit(server.link(None))
    game, rng = Match(parse_players(players), Rules(ranks=6), 5).game, random.Random(1)
    hands_at = {}
    while True:
        hands_at[moment := table.scene["moment"]] = [game.view(seat).hand for seat in range(3)]
        for phone in phones:
            phone.wait_until(lambda phone=phone: phone.scene["moment"] == moment)
        if game.is_over:
            break
        phone, view = phones[game.turn], game.view(game.turn)
        index, target = rng.randrange(len(view.groups())), rng.choice(view.targets())
        with table.moving_on():
            phone.cards.nth(index).tap()
            phone.button(f"Ask {PEOPLE[target]}").tap()
        game.play(Ask(target, list(view.groups())[index]))

    assert len(hands_at) > 8
    assert table.scene["phase"] == "over"
    assert not lines(table, private=True)
    assert all(not message["scene"]["hand"] for message in table.heard)
    for seat, phone in enumerate(phones):
        assert lines(phone, private=False) == lines(table, private=False)
        for message in phone.heard:
            hand = hands_at[message["scene"]["moment"]][seat]
            assert cards(message["scene"]) == sorted(hand)
            assert "invitations" not in message
            for line in message["lines"]:
                if line["private"] and line["text"].startswith("You have"):
                    named = re.findall(r"\b(?:an?|two|three) (\w+?)(?:(?<=x)es|s)?\b", line["text"])
                    assert {Rank[word.upper()] for word in named} == {card.rank for card in hand}
    for owner, device in zip((*PEOPLE, None), (*phones, table), strict=True):
        assert not any(server.token(name) in str(device.heard) for name in {*PEOPLE} - {owner})


def enter_code(phone, code):
    phone.page.get_by_label("Your seat's code").fill(code)
    phone.button("Sit down").tap()


def test_a_code_seats_one_phone_and_no_other_until_the_host_renews_it(serve, visit):
    server = serve("--lan", "--players=Ada,Ben", *HANDS)
    host, phone = visit(server.url), visit(server.phone_url, **PHONE)
    for name in ("Ada", "Ben"):
        host.button(f"Code for {name}").click()
        assert host.page.locator("#people-list .code").all_text_contents() == [server.code(name)]
    assert host.page.get_by_alt_text("QR code for Ben's seat").evaluate("qr => qr.decode()") is None
    assert host.scene["hand"] == []
    assert "scene" not in phone.heard[0]

    for code, shown in (("12", "#join-fault"), (server.code("Ben"), "#hand")):
        enter_code(phone, code)
        phone.page.locator(shown).wait_for()
    assert phone.button("a queen").is_visible()
    assert phone.page.evaluate("document.activeElement.matches('#hand button')")
    assert "You are playing as Ben." in phone.text("#announcer")
    host.page.locator("#announcer", has_text="Ben's phone has joined.").wait_for()
    assert host.page.locator("#people-list .code").count() == 0

    second = visit(server.link("Ben"), **PHONE)
    assert "in use on another phone" in second.text("#join-fault")
    enter_code(second, server.code("Ben"))
    second.wait_until(lambda: second.heard[-1]["type"] == "refused")
    assert not any("scene" in message for message in second.heard)
    phone.page.locator("#tip", has_text="Another phone tried your code").wait_for()

    host.page.get_by_text("Ben is here.").click()
    host.button("New code for Ben").click()
    phone.page.locator("#join-fault", has_text="has been replaced").wait_for()
    assert "queen" not in phone.text("body")

    enter_code(phone, server.code("Ada"))
    phone.button("a nine").wait_for()
    phone.open_menu()
    phone.button("Enter another code").tap()
    phone.page.locator("#join").wait_for()
    enter_code(second, server.code("Ada"))
    phone.page.locator("#join-fault", has_text="Another phone tried your code").wait_for()
    assert not any("scene" in message for message in second.heard)
    enter_code(phone, server.code("Ada"))
    phone.button("a nine").wait_for()

    enter_code(second, host.text("#people-list .code"))
    second.button("a queen").wait_for()
    second.page.goto(server.link("Ada"))
    second.page.locator("#tip", has_text="in use on another phone").wait_for()
    second.page.reload()
    second.button("a queen").wait_for()


def test_the_host_skips_replaces_and_deals_in_and_each_phone_follows_its_person(serve, visit):
    hands = deck("7H 7S 9C", "QD 2C 3C", "4D 5D 6D", pond="KD")
    server = serve("--lan", "--players=Ada,Ben,Cy", *hands)
    host, ada = visit(server.url), visit(server.link("Ada"), **PHONE)
    ben = visit(server.link("Ben"), **PHONE)
    ada.page.goto(f"{server.phone_url}art/icon.svg")
    ben.page.locator("#seats .away", has_text="Ada").wait_for()
    assert ben.page.locator("#seats .away .name").all_text_contents() == ["Ada", "Cy"]
    with host.moving_on():
        host.button("Skip Ada").click()
    assert host.scene["turn"] == 1

    host.button("A computer plays for Ada").click()
    host.page.get_by_text("Ada has left for now.").wait_for()
    assert "Ada's phone has joined." not in host.log[host.log.index("Ada's phone is away.") :]
    count = len(ada.heard)
    ada.page.goto(server.phone_url)
    ada.wait_until(lambda: ada.heard[-1]["role"] == "watcher")
    assert all(not message["scene"]["hand"] for message in ada.heard[count:])
    ada.button("Ada is back").tap()
    ada.button("two sevens").wait_for()

    host.page.get_by_text("Someone new").click()
    host.page.get_by_label("Their name").fill("Grandma")
    host.button("Deal in").click()
    host.page.locator("#prompt", has_text="Grandma").wait_for()
    host.button("Yes").click()
    grandma = visit(server.link("Grandma"), **PHONE)
    assert (grandma.scene["seat"], len(cards(grandma.scene))) == (3, 3)
    assert ben.button("a queen").is_visible()


def test_a_reload_a_sleep_and_a_restart_return_to_the_same_seat_and_history(serve, visit):
    server = serve("--lan", "--players=Ada,Ben", *HANDS)
    ada, ben = visit(server.link("Ada"), **PHONE), visit(server.link("Ben"), **PHONE)
    with ada.moving_on(), ben.moving_on():
        ada.button("two sevens").dblclick()
    hand, told = cards(ada.scene), [line["text"] for m in ada.heard for line in m["lines"]]
    assert len(hand) == 4

    def comes_back(cause):
        count = len(ada.heard)
        cause()
        ada.wait_until(lambda: len(ada.heard) > count)
        assert cards(ada.scene) == hand
        assert [line for line in ada.log if "phone" not in line][: len(told)] == told

    comes_back(ada.page.reload)
    comes_back(lambda: ada.page.goto(server.phone_url))
    comes_back(lambda: ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))"))

    server.kill()
    ada.page.locator("#connection", has_text="out of reach").wait_for()
    comes_back(lambda: serve(*server.flags, port=server.port))
    comes_back(ada.page.reload)
    ben.page.locator("#log", has_text="The table is back.").wait_for(state="attached")
    assert "king" not in ben.text("#log").split()
    with ben.moving_on():
        ben.button("a queen").dblclick()
    assert len(cards(ben.scene)) == 4


def test_the_same_command_goes_on_with_a_game_that_the_form_changed(serve, visit):
    server = serve("--players=Ada,Sam:easy", "--ranks=6")
    device = visit(server.url)
    device.button("New game").click()
    device.page.get_by_label("Player 1", exact=True).fill("Cy")
    device.page.get_by_role("radio", name="animals").check()
    with device.moving_on():
        device.button("Deal the cards").click()
    hand = cards(device.scene)

    for flags, name, news in (
        (server.flags, "Cy", "The table is back."),
        (("--players=Dee,Sam:easy",), "Dee", "The table is back, with another game."),
    ):
        server.kill()
        device.page.locator("#connection").wait_for()
        server = serve(*flags, port=server.port)
        device.page.locator("#connection").wait_for(state="hidden")
        assert (device.text("#mat-title"), device.log[-1]) == (f"{name}'s cards", news)
        assert (cards(device.scene) == hand) == (name == "Cy")


def test_a_silent_loss_shows_within_five_seconds_and_a_tap_shows_it_is_on_its_way(serve, visit):
    server = serve("--players=Ada,Sam:easy", *HANDS)
    phone = visit(server.url, WATCH_WAKE_LOCK, **PHONE)
    assert phone.page.evaluate("locks") == ["screen"]
    phone.page.clock.install(time=0)
    phone.page.reload()
    phone.button("two sevens").tap()
    phone.page.clock.pause_at(PATIENCE * 10)
    phone.page.locator("#connection").wait_for(state="hidden")

    process = psutil.Process(server.process.pid)
    process.suspend()
    phone.button("Ask Sam").tap()
    assert phone.page.evaluate("getComputedStyle(actions, '::after').content") != "none"
    phone.page.clock.run_for(5000)
    assert phone.out_of_view("#connection") == []
    with phone.moving_on():
        process.resume()
    assert not phone.page.locator("#connection").is_visible()
