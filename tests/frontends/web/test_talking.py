"""Speaking to a page, with the real recognizer behind it."""

import asyncio
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from support.browser import HURRIED, PHONE, Device, deck, launch
from support.models import model
from support.sound_card import sound_of
from support.spoken_page import SpokenPage, as_bytes, microphone_flags, speak, wait_for_recognizer
from support.voice_game import VoiceGame

from gofish_voice.frontends.web.guards import MAX_SOUND
from gofish_voice.frontends.web.server import WebServer

pytestmark = pytest.mark.slow

PAGES_ONLY = "--no-listen", "--recognizer=whisper"
HANDS = deck("7H 7S 9C", "7D 9D QC", pond="KD")


@pytest.fixture(scope="module")
def voice_file(tmp_path_factory):
    model("whisper")
    return tmp_path_factory.mktemp("microphone") / "voice.wav"


@pytest.fixture(scope="module")
def listening_browser(browser, voice_file):
    with closing(launch(browser.browser_type, *microphone_flags(voice_file))) as another:
        yield another


@pytest.fixture
def talk_to(visit, listening_browser, voice_file):
    def open_page(url, *scripts):
        return visit(url, voice_file, *scripts, kind=SpokenPage, browser=listening_browser)

    return open_page


def asks(updates):
    pictures = (line["picture"] or {} for update in updates for line in update.get("lines", ()))
    return [
        (each["seat"], each["rank"]) for each in pictures if each.get("kind") in ("hit", "miss")
    ]


def test_two_phones_play_a_whole_game_by_voice_and_no_sound_is_stored(serve, talk_to, home):
    hands = deck("2H 2S 3H 3S", "2D 2C 4H 4S", pond="3D 3C 4D 4C", ranks=4)
    server = serve(*PAGES_ONLY, "--lan", "--players=Ada,Ben", "--end=early", *hands)
    phones = [talk_to(server.link(name)) for name in ("Ada", "Ben")]
    meant = []
    while (scene := phones[0].scene)["phase"] != "over":
        phone = phones[scene["turn"]]
        phone.wait_until(lambda phone=phone: phone.scene["moment"] == scene["moment"])
        rank = phone.scene["hand"][0]["rank"]
        plural = scene["deck"]["cards"][str(rank)]["plural"]
        words = (
            f"Do you have any {plural}?"
            if phone.scene["targets"] and not phone.scene["choices"]
            else "Yes"
        )
        count = len(phone.heard)
        if (heard := phone.say(words))["state"] == "heard":
            phone.wait_until(lambda phone=phone, count=count: len(phone.heard) > count)
            phones[0].wait_until(
                lambda phone=phone: phones[0].scene["moment"] == phone.scene["moment"]
            )
            assert heard["text"] in phone.text("#hearing")
        meant.append((scene["turn"], rank))
        assert len(meant) < 20

    assert len(asks(phones[0].heard)) >= 3
    assert set(asks(phones[0].heard)) <= set(meant)
    assert all(
        url.startswith(server.phone_url)
        for phone in phones
        for url in phone.requests
        if "data:" not in url
    )
    assert {path.suffix for path in home.rglob("*") if path.is_file()} <= {
        ".json",
        ".jsonl",
        ".ini",
        ".pem",
        ".lock",
    }


def test_a_shared_page_listens_hands_free_on_its_turn_only(serve, talk_to):
    server = serve(*PAGES_ONLY, "--players=Ada,Sam:easy", *HANDS)
    page = talk_to(server.url)
    assert page.say("What is the score?")["state"] == "heard"  # Said while the recognizer loads.
    # Only now, as a hurried page would retry a loading recognizer faster than the server allows.
    page.page.evaluate(f"() => {HURRIED}")
    page.will_say(*[3, "Do you have any sevens?"] * 2)  # Twice, as a busy browser starts late.
    page.open_menu()
    page.page.get_by_label("Listen all through my turn").check()
    page.button("Back to the game").tap()
    page.wait_until(lambda: asks(page.heard))
    assert asks(page.heard)[0] == (0, 7)
    page.page.locator("#talk[aria-pressed=true]").wait_for()
    page.type("pause")
    page.page.locator("#talk[aria-pressed=false]").wait_for()


def test_a_denied_microphone_gets_its_fix_and_text_has_no_button(serve, visit, browser):
    denying = "--use-fake-ui-for-media-stream=deny", "--use-fake-device-for-media-stream"
    with closing(launch(browser.browser_type, *denying)) as another:
        phone = Device(another, serve(*PAGES_ONLY, "--players=Ada,Sam:easy").url, **PHONE)
        phone.page.locator("#talk").tap()
        phone.page.locator("#log", has_text="allow the microphone").wait_for(state="attached")

    phone = visit(serve("--players=Ada,Ben", "--hands=private").url, **PHONE)
    assert not phone.page.locator("#talk").is_visible()
    phone.type("help")
    assert not re.search(r"\b[Ss]ay\b", " ".join(phone.log))


def test_an_ask_that_two_phones_and_the_computer_hear_is_played_once(card, clients):
    model("whisper")
    game = VoiceGame(
        card, "--no-speak", "--recognizer=whisper", "--players=Ada+Cy,Ben", "--hands=open", *HANDS
    )
    told = []
    server = WebServer(game.table, game.interpreter, told.append, 0, "127.0.0.1")
    with closing(server), game:
        game.wait_for(lambda: len(told) == 4, "the codes")
        phones = [
            clients.visit(server.url, each.details["link"].partition("=")[2]) for each in told[1:3]
        ]
        game.wait_to_speak()
        with ThreadPoolExecutor() as pool:
            pool.submit(card.say, sound_of(0.3, "Do you have any sevens?", 1))
            endings = speak(phones, "Do you have any sevens?")
        game.wait_for(lambda: not game.voice.player_talking, "the computer to understand")
        game.type("score")
    assert {each["state"] for each in endings} <= {"heard", "late"}  # So both understood it.
    assert (game.asks(0), game.asks(1)) == (["seven"], [])


def post_until(client, sound, *states):
    """Post a twentieth of a second at a time. Returns the state that ended it."""
    while (reply := client.send_sound(sound[:1600]))["state"] not in states:
        time.sleep(0.03)  # Keeps within the limit on requests a second.
        sound = sound[1600:]
        assert sound, reply
    return reply["state"]


@pytest.mark.parametrize(("more", "rank"), [((), 7), (("No, nines.",), 9)])
def test_a_sure_ask_is_played_early_and_the_same_breath_corrects_it(serve, clients, more, rank):
    model("whisper")
    server = serve(*PAGES_ONLY, "--lan", "--players=Ada,Ben", "--hands=open", *HANDS)
    ada, ben = (clients.visit(server.phone_url, server.token(name)) for name in ("Ada", "Ben"))
    wait_for_recognizer(ada)
    assert (
        post_until(ada, as_bytes(0.3, "Do you have any sevens?", 2), "played", "heard") == "played"
    )
    assert ben.receive_until(lambda _: asks(ben.heard))["holdsVoices"]

    post_until(ada, as_bytes(*more, 2), "heard")
    ben.receive_until(lambda update: asks(ben.heard)[-1] == (0, rank) and not update["holdsVoices"])
    assert [group["rank"] for group in ben.scene["hand"]] == [16 - rank, 12]


def test_an_ask_with_secret_hands_waits_out_its_breath(serve, clients):
    model("whisper")
    server = serve(*PAGES_ONLY, "--lan", "--players=Ada,Ben", *HANDS)
    ada = clients.visit(server.phone_url, server.token("Ada"))
    wait_for_recognizer(ada)
    assert (
        post_until(ada, as_bytes(0.3, "Do you have any sevens?", 2), "played", "heard") == "heard"
    )


def test_a_phone_hears_no_other_pages_voice_and_a_flood_is_refused(serve, clients):
    model("whisper")
    server = serve(*PAGES_ONLY, "--lan", "--players=Ada,Ben", *HANDS)
    ada, ben = (clients.visit(server.phone_url, server.token(name)) for name in ("Ada", "Ben"))
    ben.is_speaking = True
    ben.send("ping", speaking=True)
    wait_for_recognizer(ada)
    assert speak([ada], "Do you have any nines?", listening="drowned")[0]["state"] == "waiting"

    ben.is_speaking = False
    ben.send("ping", speaking=False)

    async def flood():
        posts = (ben.post(bytes(MAX_SOUND), listening="flood", moment=1) for _ in range(30))
        return await asyncio.gather(*posts)

    assert sum("too many" in reply["text"] for reply in clients.run(flood())) >= 5
    assert "too big" in ada.send_sound(bytes(MAX_SOUND + 2))["text"]
    assert speak([ada], 0.5, "Do you have any sevens?")[0]["state"] == "heard"
    ada.receive_until(lambda _: asks(ada.heard))
    assert asks(ada.heard) == [(0, 7)]

    watcher = clients.visit(server.phone_url, server.token(None))
    assert "only watches" in watcher.send_sound(b"")["text"]
