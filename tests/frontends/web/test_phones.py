"""A browser for each seat, with what each one is sent checked against the engine's own game."""

import random
import re

from support.browser import PHONE, deck

from gofish_voice.engine import Ask, Match, Rank, Rules, parse_players

PEOPLE = ("Ada", "Ben", "Cy")
HANDS = deck("7H 7S 9C", "QD 2C 3C", pond="KD")

# A headless browser has no voices, so these stand in for one on the device and one online.
VOICES = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
    { name: "online", lang: "en-US", localService: false, default: true },
    { name: "offline", lang: "en-GB", localService: true },
];
speechSynthesis.speak = ({ voice, text }) => said.push(`${voice.name}: ${text}`);
"""


def cards(scene):
    return sorted((group["rank"], suit) for group in scene["hand"] for suit in group["suits"])


def lines(device, private):
    told = [line for message in device.heard for line in message["lines"]]
    return [line["text"] for line in told if line["private"] == private]


def test_three_phones_play_a_whole_game_and_each_is_sent_only_its_own_cards(serve, visit):
    players = ",".join(PEOPLE)
    server = serve("--lan", f"--players={players}", "--ranks=6", "--seed=5")
    phones = [visit(server.link(name), **PHONE) for name in PEOPLE]
    table = visit(f"{server.phone_url}#table")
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
    for device in (*phones, table):
        assert not any(server.token(name) in str(device.heard) for name in PEOPLE)


def test_a_code_seats_a_phone_until_the_host_renews_it(serve, visit):
    server = serve("--lan", "--players=Ada,Ben", *HANDS)
    host, phone = visit(server.url), visit(server.phone_url, **PHONE)
    assert host.page.get_by_alt_text("QR code for Ben's seat").evaluate("qr => qr.decode()") is None
    assert host.page.get_by_text(server.code("Ben")).is_visible()
    assert host.scene["hand"] == []
    assert "scene" not in phone.heard[0]

    for code, shown in (("12", "#join-fault"), (server.code("Ben"), "#hand")):
        phone.page.get_by_label("Your seat's code").fill(code)
        phone.button("Sit down").tap()
        phone.page.locator(shown).wait_for()
    assert phone.button("a queen").is_visible()
    assert phone.page.evaluate("document.activeElement.matches('#hand button')")
    host.page.get_by_text("Ben: joined").click()

    host.button("New code for Ben").click()
    phone.page.locator("#join").wait_for()
    assert "queen" not in phone.page.locator("#log").text_content()


def test_a_reload_a_sleep_and_a_restart_return_to_the_same_seat(serve, visit):
    server = serve("--lan", "--players=Ada,Ben", *HANDS)
    ada, ben = visit(server.link("Ada"), **PHONE), visit(server.link("Ben"), **PHONE)
    with ada.moving_on(), ben.moving_on():
        ada.button("two sevens").dblclick()
    hand, log = cards(ada.scene), ada.log
    assert len(hand) == 4

    def comes_back(cause):
        count = len(ada.heard)
        cause()
        ada.wait_until(lambda: len(ada.heard) > count)
        assert cards(ada.scene) == hand

    for cause in (
        ada.page.reload,
        lambda: ada.page.goto(server.phone_url),
        lambda: ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))"),
    ):
        comes_back(cause)
        assert ada.log == log

    server.kill()
    ada.page.locator("#connection", has_text="out of reach").wait_for()
    comes_back(lambda: serve(*server.flags, port=server.port))
    ben.page.locator("#log", has_text="The table is back.").wait_for()
    with ben.moving_on():
        ben.button("a queen").dblclick()
    assert len(cards(ben.scene)) == 4


def test_a_phone_reads_aloud_offline_and_keeps_its_cards_quiet_until_asked(serve, visit):
    server = serve("--lan", "--players=Ada,Ben", *HANDS)
    phone = visit(server.link("Ada"), **PHONE)
    phone.page.evaluate(f"() => {{ {VOICES} }}")
    phone.page.get_by_label("Read aloud").check()
    phone.type("my hand")
    with phone.moving_on():
        phone.button("two sevens").dblclick()
    said = phone.page.evaluate("said")
    assert any("sevens" in sentence for sentence in said)
    assert all(re.match(r"offline: (?!.*(nine|\bking|two sevens))", sentence) for sentence in said)

    phone.page.get_by_label("Read my cards aloud too").check()
    phone.type("my hand")
    assert "a king" in phone.page.evaluate("said.at(-1)")
