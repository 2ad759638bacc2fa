"""A pause on one shared screen, in a real browser."""

import re

from support.browser import deck


def test_a_pause_takes_a_secret_hand_out_of_the_page_its_history_and_a_reload(serve, visit):
    server = serve("--players=Ada,Ben", *deck("7H 7S 9C", "QD 2C 3C", pond="KD"))
    device = visit(server.url)

    def whole_page(device):
        return device.page.locator("body").inner_html()

    with device.moving_on():
        device.button("Ready").click()
    device.type("hint")
    device.wait_until(lambda: "Try asking" in whole_page(device))
    device.type("pause")
    device.wait_until(lambda: "cards covered" in whole_page(device))
    latecomer = visit(server.url)
    for seen in (whole_page(device), whole_page(latecomer), str(latecomer.heard[0]["lines"])):
        assert not re.search(r"\bnine|sevens", seen)
    with latecomer.moving_on():
        latecomer.button("Carry on").click()
    assert [group["label"] for group in latecomer.scene["hand"]] == ["two sevens", "a nine"]
