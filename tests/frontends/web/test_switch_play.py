"""Play by switch in a real browser. The pace is too slow ever to move on by itself."""

import pytest
from support.browser import BROWSER_VOICES, PHONE, deck

pytestmark = pytest.mark.slow

HANDS = deck("7H 7S 9C", "7D 2C 3C", "4D 5D 6D")
SCAN = "--players=Ada,Sam:easy,Maya:easy", "--scan", "--scan-seconds=30", *HANDS
NO_SOUND_UNTIL_A_CLICK = """
let isAllowed = false;
for (const type of ["click", "keydown"]) addEventListener(type, () => (isAllowed = true), true);
const speak = speechSynthesis.speak;
speechSynthesis.speak = (it) => (isAllowed ? speak(it) : it.onerror({ error: "not-allowed" }));
"""


def press(device, key="Space", then=None):
    """After the rest that a switch needs. With no key, it is a tap."""
    device.page.wait_for_timeout(750)
    if key:
        device.page.keyboard.press(key)
    else:
        device.page.touchscreen.tap(200, 300)
    if then:
        device.page.locator("#tip", has_text=then).wait_for()


def test_one_switch_asks_by_any_key_or_any_tap(serve, visit):
    phone = visit(serve(*SCAN).url, **PHONE)
    for offered in ("sevens", "Sam"):
        phone.page.locator("#tip", has_text="Press any key, or tap").wait_for()
        press(phone, "x", then=f"Press now for: {offered}")
        assert phone.out_of_view("#tip", "#mat .lit") == []
        assert offered == "Sam" or "Everyone gets" in phone.text("#news")
        press(phone, None)
    phone.button("three sevens").wait_for()
    assert "Sevens." not in phone.log


def test_one_switch_gets_from_an_empty_table_to_a_deal(serve, visit):
    phone = visit(serve("--scan", "--scan-seconds=30").url, **PHONE)
    while phone.scene["phase"] == "setup":
        count = len(phone.heard)
        assert phone.out_of_view("#prompt", "#tip") == []
        press(phone)
        phone.wait_until(lambda count=count: len(phone.heard) > count)
    assert phone.cards.count() > 0


def test_the_switch_works_wherever_a_helper_has_left_the_focus(serve, visit):
    device = visit(serve(*SCAN).url, **PHONE)
    page = device.page

    def type_a_line():
        page.locator("#words").tap()
        page.keyboard.type("who is playing\n")
        page.locator("#reply", has_text="Maya").wait_for()

    def tab_to_help():
        page.locator("#pause").focus()
        page.keyboard.press("Tab")
        count = len(device.log)
        page.keyboard.press("Space")
        device.wait_until(lambda: len(device.log) > count)

    for helps in (
        page.locator("#close-menu").tap,
        page.locator("#dark").tap,
        page.locator("#new-game").tap,
        type_a_line,
        tab_to_help,
    ):
        page.locator("#open-menu").tap()
        helps()
        offered = device.scene["scanId"]
        press(device)
        device.wait_until(lambda offered=offered: device.scene["scanId"] != offered)
        assert page.locator("#table").is_visible() and device.scene["hand"][0]["suits"] == [3, 4]
    assert page.locator("#dark").is_checked()
    for _ in ("sevens", "the choices", "Sam"):
        press(device)
    device.button("three sevens").wait_for()


def test_the_press_that_lets_the_page_speak_picks_nothing(serve, visit):
    url = serve(*SCAN, "--no-sounds").url
    press(visit(url), then="sevens")
    phone = visit(url, BROWSER_VOICES + NO_SOUND_UNTIL_A_CLICK, speaks=True, **PHONE)
    phone.button("Tap to listen").wait_for()
    assert phone.out_of_view("#listen", "#hand button", "#tip", "#seats li") == []
    press(phone, None)
    phone.wait_until(lambda: "Sevens." in phone.page.evaluate("said.map(({ text }) => text)"))
    assert phone.scene["scan"]["label"] == "sevens"


def test_a_phone_turns_on_two_switches_and_stops_and_starts_them_by_switch(serve, visit):
    server = serve("--lan", "--players=Ada,Ben,Sam:easy", *HANDS)
    ada, ben = (visit(server.link(name), **PHONE) for name in ("Ada", "Ben"))
    ada.open_menu()
    ada.page.get_by_label("Play by switch").select_option("Two switches")
    ada.wait_until(lambda: ada.scene["scanning"])

    def pick(label):
        while (ada.scene["scan"] or {}).get("label") != label:
            offered = ada.scene["scanId"]
            ada.page.wait_for_timeout(300)
            ada.page.keyboard.press("Space")
            ada.wait_until(lambda offered=offered: ada.scene["scanId"] != offered)
        press(ada, "Enter")
        ada.wait_until(lambda: (ada.scene["scan"] or {}).get("label") != label)

    ada.page.wait_for_timeout(750)
    for label in ("More", "Stop scanning", "Yes, stop scanning"):
        pick(label)
    ada.button("Start scanning").wait_for()
    press(ada, then="Space steps")
    assert ada.out_of_view("#switches button", "#hand button") == []
    for label in ("sevens", "Ben"):
        pick(label)
    ada.button("three sevens").wait_for()
    assert not ben.scene["scanning"] and "nines" not in str(ben.heard[-1]["lines"])
