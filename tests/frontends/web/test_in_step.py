"""The page shows each beat's picture, words, hand, scores and buttons together."""

import pytest
from support.browser import BROWSER_VOICES, HURRIED, PHONE, ZOOMED, deck

pytestmark = pytest.mark.slow

CHILD = "--players=Mia,Sam:easy", "--kids"
# Mia asks for a duck and draws a monkey. Sam then asks for cats, which she holds.
MISS_THEN_ASKED = deck("2H 3H 4H", "3S 5S 5C", pond="6H 6S", ranks=5)
# Mia's ask for a duck empties her hand, which ends the game.
LAST_ASK = (*deck("2H", "2S", ranks=4), "--end=early")

# Pictures stay until they are tapped.
HELD = """{
    const wait = setTimeout;
    window.setTimeout = (then, ms, ...rest) => wait(then, ms === 1200 ? 1e6 : ms, ...rest);
}"""
FRAME = """() => ({
    picture: spotlight.dataset.kind,
    words: caption.textContent,
    hand: [...hand.querySelectorAll(".caption")].map((card) => card.textContent),
    books: seats.querySelectorAll(".books .card").length,
    buttons: asks.children.length + choices.children.length,
})"""


def frames(phone):
    """What is on show at each beat, tapping the pond to go on, and then at the question."""
    phone.page.locator("[data-behind=true]").wait_for()
    seen = [phone.page.evaluate(FRAME)]
    phone.page.wait_for_timeout(450)
    while phone.page.locator("[data-behind=true]").count():
        phone.page.locator("#stage").tap()
        seen.append(phone.page.evaluate(FRAME))
    return seen


def test_the_hand_and_the_buttons_wait_for_their_pictures(serve, visit):
    phone = visit(serve(*CHILD, *MISS_THEN_ASKED).url, HELD, **PHONE)
    phone.button("a duck").dblclick()
    *story, question = frames(phone)
    drawn = [frame["picture"] for frame in story].index("draw")
    assert drawn > 0 and "monkey" in story[drawn]["words"]
    assert ["a monkey" in frame["hand"] for frame in story] == [
        at >= drawn for at in range(len(story))
    ]
    assert not any(frame["buttons"] for frame in story)
    assert (question["picture"], question["buttons"]) == ("ask", 2)
    assert phone.scene["question"]["rank"] == 3


def test_a_child_who_taps_and_taps_sees_who_won_and_deals_nothing(serve, visit):
    phone = visit(serve(*CHILD, *LAST_ASK).url, HELD, **PHONE)
    phone.button("a duck").dblclick()
    *story, end = frames(phone)
    assert story[0]["books"] < end["books"] and end["picture"] == "won"
    assert not any(frame["buttons"] for frame in story)
    box = phone.button("Yes").bounding_box()
    for _ in range(10):
        phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        phone.page.wait_for_timeout(200)
    assert phone.scene["phase"] == "over"
    with phone.moving_on():
        phone.button("Yes").tap()


def test_a_grown_ups_hand_keeps_step_with_the_voice_and_a_key_skips_ahead(serve, visit):
    slow_voice = "speechSynthesis.speak = (utterance) => said.push(utterance)"
    server = serve("--players=Ada,Sam:easy", "--no-sounds", *deck("7H 7S 9C", "7D 2C 3C"))
    device = visit(
        server.url, BROWSER_VOICES + slow_voice, "localStorage.aloud = true", speaks=True
    )
    with device.moving_on():
        device.button("two sevens").dblclick()
    assert device.button("two sevens").is_visible() and not device.button("Ask Sam").count()
    device.page.keyboard.press("Shift")
    assert device.button("three sevens").is_visible() and device.button("Ask Sam").is_visible()


def test_at_400_percent_the_last_moves_come_before_the_offer_of_another_game(serve, visit):
    server = serve("--players=Ada,Sam:easy", "--pairs", *LAST_ASK)
    device = visit(server.url, HURRIED, **ZOOMED)
    while not device.cards.first.is_visible():
        device.button("Next").click()
    device.cards.first.click()
    with device.moving_on():
        device.button("Ask Sam").click()
    assert device.scene["phase"] == "over" and not device.button("Yes").is_visible()
    assert device.page.locator("#news .move").first.is_visible()


def test_yes_goes_once_another_card_than_the_offered_one_is_chosen(serve, visit):
    phone = visit(serve(*CHILD, *MISS_THEN_ASKED).url, HURRIED, **PHONE)
    phone.type("I don't know")
    phone.button("Yes").wait_for()
    offered = phone.page.locator("#hand .lit").get_attribute("data-rank")
    phone.page.locator("#hand button:not(.lit)").last.tap()
    assert not phone.page.locator("#choices button, #hand .lit").count()
    phone.page.locator(f"#hand [data-rank='{offered}']").tap()
    assert phone.button("Yes").is_visible()


def test_a_hand_points_the_way_through_a_childs_first_taps(serve, visit):
    phone = visit(serve(*CHILD, *MISS_THEN_ASKED).url, HURRIED, **PHONE)
    page = phone.page
    page.locator("#hand button:has(.art-pointer)").tap()
    page.locator("#asks button:has(.art-pointer)").tap()
    page.locator("#hand .lit:has(.art-pointer)", has_text="a cat").wait_for()
    assert page.locator("#mat-title .avatar.seat-0").is_visible()
    assert not page.locator("#news, .counts, #tip").filter(visible=True).count()
    assert page.evaluate("document.getAnimations().length") == 0


def test_repeat_reaches_a_screen_reader_while_the_page_is_silent(serve, visit):
    device = visit(serve("--players=Ada,Sam:easy").url)
    device.button("Repeat").click()
    assert device.text("#announcer").endswith(device.log[-1])


def test_on_a_phone_the_reply_to_a_typed_line_is_in_view(serve, visit):
    phone = visit(serve("--players=Ada,Sam:easy", *deck("7H 7S 9C", "7D 2C 3C")).url, **PHONE)
    phone.open_menu()
    phone.page.locator("#words").fill("my hand")
    phone.page.keyboard.press("Enter")
    phone.page.locator("#reply", has_text="two sevens").wait_for()
    assert phone.out_of_view("#reply", "#words") == []


def test_the_form_marks_what_it_cannot_use_and_keeps_a_chosen_level(serve, visit):
    device = visit(serve().url, **PHONE)
    page = device.page
    assert device.out_of_view("#table-language select") == []
    device.button("Deal the cards").click()
    assert page.locator("[aria-invalid=true]:focus").count() == 1
    page.keyboard.type("Ada")
    page.get_by_label("Player 2 is").select_option("expert")
    for ticked in (True, False):
        page.get_by_label("Young children").set_checked(ticked)
        assert page.get_by_label("Player 2 is").input_value() == "expert"
    page.get_by_text("More rules").click()
    page.get_by_label("head start for").fill("Zoe")
    device.button("Deal the cards").click()
    assert "Zoe" in device.text("#setup-fault")
    assert page.locator("[aria-invalid=true]").input_value() == "Zoe"


def test_phones_skip_an_absent_player_without_typing(serve, visit):
    hands = deck("7H 7S 9C", "QD 2C 3C", "4D 5D 6D", pond="KD")
    server = serve("--lan", "--players=Ada,Ben,Cy", *hands)
    ada, cy = (visit(server.link(name), **PHONE) for name in ("Ada", "Cy"))
    assert not ada.page.locator("#return button").count()
    ada.button("two sevens").tap()
    ada.button("Ask Ben").tap()
    ada.page.locator("#return button", has_text="Skip Ben").tap()
    cy.button("Yes").tap()
    cy.button("Ask Ada").wait_for()


def test_a_yes_names_the_question_that_was_on_the_screen(serve, visit):
    server = serve("--lan", "--players=Ada,Cy", *deck("7H 7S 9C", "QD 2C 3C", pond="KD"))
    ada, cy = (visit(server.link(name), **PHONE) for name in ("Ada", "Cy"))
    ada.button("Hint").tap()
    ada.page.locator("#tip", has_text="Tap Yes").wait_for()
    assert ada.page.locator("#hand .lit, #asks .lit").count() == 2
    held = []
    ada.page.route(
        "**/messages/*",
        lambda route: held.append(route) if "yes" in route.request.post_data else route.continue_(),
    )
    ada.button("Yes").tap()
    ada.wait_until(lambda: held)
    hint = ada.scene["promptId"]
    cy.type("new game")
    if cy.scene["choices"]:
        cy.button("Yes").tap()
    ada.wait_until(lambda: ada.scene["promptId"] != hint)
    ada.page.locator("#hand .lit").wait_for(state="detached")
    assert "Tap Yes" not in ada.text("#tip")
    moment, count = ada.scene["moment"], len(ada.log)
    held[0].continue_()
    ada.wait_until(lambda: len(ada.log) > count)
    assert ada.scene["moment"] == moment
