"""What a page says aloud: in the game's own voice, or in the browser's where the game has none."""

import base64
import io
import re

import pytest
import soundfile
from support import require_program
from support.browser import BROWSER_VOICES, PHONE, deck

HANDS = deck("7H 7S 9C", "QD 2C 3C", pond="KD")

# As WebKit behaves: every voice is the default, and nothing is spoken until once in a gesture.
LIKE_WEBKIT = """
Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
speechSynthesis.getVoices = () => [
    { name: "Albert", voiceURI: "com.apple.speech.synthesis.voice.Albert" },
    { name: "Samantha", voiceURI: "com.apple.voice.compact.en-US.Samantha" },
].map((voice) => ({ ...voice, lang: "en-US", localService: true, default: true }));
let isAllowed = false;
const speak = speechSynthesis.speak;
Object.defineProperty(speechSynthesis, "speaking", { get: () => isAllowed });
speechSynthesis.speak = (utterance) => {
    isAllowed ||= ["click", "keyup"].includes(window.event?.type);
    if (isAllowed && utterance.text) speak(utterance);
};
"""

WATCH_AUDIO = """
window.played = [];
const play = HTMLMediaElement.prototype.play;
HTMLMediaElement.prototype.play = function () {
    const source = this.src;
    this.playbackRate = 8;
    return play.call(this).then(() => played.push(source));
};
"""

# As if an ask had been played early, until `isHeld` is cleared.
HOLD_VOICES = """{
    const parse = JSON.parse;
    JSON.parse = (text) => {
        const value = parse(text);
        return value?.type === "update" ? { ...value, holdsVoices: window.isHeld } : value;
    };
}"""


def said(device):
    return device.page.evaluate("said.map(({ voice, text }) => `${voice.name}: ${text}`)")


def decoded(address):
    return soundfile.read(io.BytesIO(base64.b64decode(address.partition(",")[2])))


@pytest.fixture
def no_models(tmp_path, monkeypatch):
    """Leaves the system's voice, which is far quicker than the natural one."""
    require_program("espeak-ng")
    monkeypatch.setenv("GOFISH_MODELS", str(tmp_path / "models"))
    return tmp_path / "models"


def test_a_childs_page_speaks_unasked_in_the_games_voice(serve, visit, clients, no_models):
    server = serve("--players=Mia,Sam:easy", "--kids", "--seed=2")
    phone = visit(server.url, WATCH_AUDIO, speaks=True, **PHONE)
    phone.button("Repeat").tap()
    effect = clients.visit(server.url).request("speak", effect="turn")["address"]
    phone.wait_until(lambda: effect in phone.page.evaluate("played"))

    played = phone.page.evaluate("played")
    assert len(played) >= 4 and set(played) <= {clip["address"] for clip in phone.sounds}
    samples, rate = max(map(decoded, played), key=lambda sound: len(sound[0]) / sound[1])
    assert len(samples) > rate and samples.std() > 0.02
    assert not list(no_models.glob("**/*.onnx*"))


def test_only_a_page_at_the_table_is_given_speech_and_only_so_much(serve, clients, no_models):
    server = serve("--lan", "--players=Ada,Ben")
    ada = clients.visit(server.phone_url, server.token("Ada"))

    def address(client, text, character=0):
        return client.request("speak", text=text, character=character)["address"]

    assert address(ada, "Go fish!", character=-99).startswith("data:audio/wav")
    assert address(ada, "Go fish! " * 200) is None
    assert address(clients.visit(server.phone_url), "Go fish!") is None
    assert ada.request("speak", effect="keys")["address"] is None


def test_an_effect_comes_at_the_games_volume(serve, clients):
    def peak(volume):
        page = clients.visit(serve(f"--volume={volume}").url)
        return decoded(page.request("speak", effect="turn")["address"])[0].max()

    assert peak(50) == pytest.approx(peak(100) / 2, abs=0.001)


def test_a_line_is_spoken_though_its_effect_fails(serve, visit):
    server = serve("--players=Mia,Sam:easy", "--kids", "--seed=2")
    phone = visit(server.url, BROWSER_VOICES, speaks=True, **PHONE)
    phone.page.evaluate("() => { HTMLMediaElement.prototype.play = () => Promise.reject(); }")
    with_effect = next(line for line in phone.heard[0]["lines"] if line["sound"] == "turn")
    phone.page.evaluate("said.length = 0")
    phone.button("Repeat").tap()
    phone.wait_until(
        lambda: with_effect["spoken"] in str(phone.page.evaluate("said.map((each) => each.text)"))
    )


def test_a_phone_reads_aloud_offline_and_keeps_its_cards_quiet_until_asked(serve, visit):
    server = serve("--lan", "--players=Ada,Ben", *HANDS)
    phone = visit(server.link("Ada"), BROWSER_VOICES, speaks=True, **PHONE)
    phone.open_menu()
    assert said(phone) == []
    phone.page.get_by_label("Read aloud").check()
    phone.type("my hand")
    with phone.moving_on():
        phone.button("two sevens").dblclick()
    phone.wait_until(lambda: "Ben, your turn" in str(said(phone)))
    assert any("sevens" in sentence for sentence in said(phone))
    assert all(re.match(r"offline: (?!.*(nine|\bking|two sevens))", text) for text in said(phone))

    phone.open_menu()
    phone.page.get_by_label("Read my cards aloud too").check()
    phone.type("my hand")
    phone.wait_until(lambda: "a king" in said(phone)[-1])


def test_a_held_page_shows_the_answer_and_speaks_it_only_when_released(serve, visit, clients):
    server = serve("--lan", "--players=Ada,Ben", "--no-sounds", *HANDS)
    phone = visit(server.link("Ada"), BROWSER_VOICES, HOLD_VOICES, speaks=True, **PHONE)
    phone.page.evaluate("localStorage.aloud = window.isHeld = true")
    with phone.moving_on():
        phone.button("two sevens").dblclick()
    phone.page.locator("#news", has_text="sevens").wait_for()
    assert said(phone) == []

    phone.page.evaluate("window.isHeld = false")
    clients.visit(server.phone_url, server.token("Ben"))  # His coming brings an update.
    phone.wait_until(lambda: "sevens" in str(said(phone)))


def test_webkit_speaks_after_a_tap_in_a_plain_voice_and_within_its_top_rate(serve, visit):
    server = serve("--players=Mia,Sam:easy", "--kids", "--rate=400", "--no-sounds")
    phone = visit(server.url, BROWSER_VOICES + LIKE_WEBKIT, speaks=True, **PHONE)
    phone.button("Tap to listen").wait_for()
    assert said(phone) == []
    phone.button("Tap to listen").tap()
    phone.wait_until(lambda: "Tap a card" in str(said(phone)))
    assert all(text.startswith("Samantha: ") for text in said(phone))
    assert all(1.3 < rate < 1.7 for rate in phone.page.evaluate("said.map(({ rate }) => rate)"))
