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


def said(device):
    return device.page.evaluate("said.map(({ voice, text }) => `${voice.name}: ${text}`)")


@pytest.fixture
def no_models(tmp_path, monkeypatch):
    """Leaves the system's voice, which is far quicker than the natural one."""
    require_program("espeak-ng")
    monkeypatch.setenv("GOFISH_MODELS", str(tmp_path / "models"))
    return tmp_path / "models"


def test_a_childs_page_speaks_unasked_in_the_games_voice(serve, visit, no_models):
    server = serve("--players=Mia,Sam:easy", "--kids", "--seed=2")
    phone = visit(server.url, WATCH_AUDIO, speaks=True, **PHONE)
    phone.button("Repeat").tap()
    phone.wait_until(lambda: "/sounds/turn.wav" in str(phone.page.evaluate("played")))

    clips = [clip["address"] for clip in phone.sounds]
    spoken = [source for source in phone.page.evaluate("played") if source.startswith("data:")]
    assert len(spoken) >= 3 and set(spoken) <= set(clips)
    samples, rate = soundfile.read(io.BytesIO(base64.b64decode(spoken[0].partition(",")[2])))
    assert len(samples) > rate / 2 and samples.std() > 0.02
    assert not list(no_models.glob("**/*.onnx*"))


def test_only_a_page_at_the_table_is_given_speech_and_only_so_much(serve, clients, no_models):
    server = serve("--lan", "--players=Ada,Ben")
    ada = clients.visit(server.phone_url, server.token("Ada"))

    def address(client, text, character=0):
        return client.request("speak", text=text, character=character)["address"]

    assert address(ada, "Go fish!", character=-99).startswith("data:audio/wav")
    assert address(ada, "Go fish! " * 200) is None
    assert address(clients.visit(server.phone_url), "Go fish!") is None
    assert clients.get(f"{server.url}sounds/keys.wav")[0] == 404


def test_an_effect_comes_in_ranges_of_bytes_and_at_the_games_volume(serve, clients):
    url = f"{serve().url}sounds/turn.wav"
    whole = clients.get(url)[2]
    for wanted, first, last in (("0-1", 0, 1), ("44-", 44, -1), ("-10", -10, -1)):
        status, headers, part = clients.get(url, Range=f"bytes={wanted}")
        first, last = first % len(whole), last % len(whole)
        assert (status, part) == (206, whole[first : last + 1])
        assert headers["Content-Range"] == f"bytes {first}-{last}/{len(whole)}"
    assert clients.get(url, Range=f"bytes={len(whole)}-")[0] == 416
    assert clients.get(f"{url}?volume=loud")[0] == 400

    def peak(wav):
        return soundfile.read(io.BytesIO(wav.encode("latin-1")))[0].max()

    assert peak(clients.get(f"{url}?volume=50")[2]) == pytest.approx(peak(whole) / 2, abs=0.001)


def test_a_line_is_spoken_though_its_effect_fails(serve, visit):
    server = serve("--players=Mia,Sam:easy", "--kids", "--seed=2")
    phone = visit(server.url, BROWSER_VOICES, speaks=True, **PHONE)
    phone.page.route("**/sounds/*", lambda route: route.abort())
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


def test_webkit_speaks_after_a_tap_in_a_plain_voice_and_within_its_top_rate(serve, visit):
    server = serve("--players=Mia,Sam:easy", "--kids", "--rate=400", "--no-sounds")
    phone = visit(server.url, BROWSER_VOICES + LIKE_WEBKIT, speaks=True, **PHONE)
    phone.button("Tap to listen").wait_for()
    assert said(phone) == []
    phone.button("Tap to listen").tap()
    phone.wait_until(lambda: "Tap a card" in str(said(phone)))
    assert all(text.startswith("Samantha: ") for text in said(phone))
    assert all(1.3 < rate < 1.7 for rate in phone.page.evaluate("said.map(({ rate }) => rate)"))
