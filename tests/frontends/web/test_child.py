"""A child who cannot read, on a phone: everything is a picture, a sound, a tap or a drag."""

import random
import re

from support.browser import HURRIED, PHONE, deck

from gofish_voice.dialogue import KIDS_RULES

CHILD = "--players=Mia,Sam:easy", "--kids"
# Mia holds a duck, a cat and a dog. When she misses, Sam asks for his only kind.
ASKED_FOR_CATS = deck("2H 3H 4H", "3S 5S 5C", pond="6H 6S", ranks=5)
ASKED_FOR_MONKEYS = deck("2H 3H 4H", "6S 5S 5C", pond="2S 3S", ranks=5)

WATCH_PICTURES = """window.pictures = new Set();
new MutationObserver(() => pictures.add(spotlight.dataset.kind))
    .observe(spotlight, { attributes: true })"""


def drawn(phone, selector):
    """The names of the drawings inside something."""
    uses = phone.page.locator(f"{selector} use").all()
    return [use.get_attribute("href").partition("#")[2] for use in uses]


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag(phone, card, onto):
    """With a real finger's events, which a mouse's would not prove."""
    session = phone.context.new_cdp_session(phone.page)
    start, end = centre(card), centre(phone.page.locator(onto))
    middle = {axis: (start[axis] + end[axis]) / 2 for axis in start}
    for kind, points in (("Start", [start]), ("Move", [middle]), ("Move", [end]), ("End", [])):
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def when_lit(phone):
    """The card or the pond, once the question is on show and takes an answer."""
    lit = phone.page.locator("#hand .lit, #pond.lit")
    lit.wait_for()
    phone.page.locator("#choices [aria-disabled=false]").first.wait_for()
    return lit


def test_a_whole_game_is_played_and_shown_in_pictures_and_ends_in_a_rest(serve, visit):
    server = serve(*CHILD, "--seed=2")
    phone = visit(server.url, HURRIED, **PHONE)
    page, rng = phone.page, random.Random(1)
    page.evaluate(WATCH_PICTURES)
    while (scene := phone.scene)["phase"] != "over":
        page.locator("[data-behind=false]").wait_for()
        with phone.moving_on():
            if scene["targets"]:
                assert phone.out_of_view("#hand button", "#asks button", "#stage") == []
                phone.cards.nth(rng.randrange(len(scene["hand"]))).tap()
                page.locator("#seats li").last.tap()
                continue
            lit, rank = when_lit(phone), scene["question"]["rank"]
            animal = scene["deck"]["cards"][str(rank)]["word"]
            assert drawn(phone, "#spotlight")[:3] == ["computer-body", "mood-asking", animal]
            assert page.locator("#spotlight .card").bounding_box()["height"] > 100
            assert phone.out_of_view("#spotlight .card", "#pond", "#choices button") == []
            held = rank in [group["rank"] for group in scene["hand"]]
            assert drawn(phone, ".lit")[0] == (animal if held else "pond")
            lit.tap()

    page.locator("#spotlight .crowned").first.wait_for()
    shown = {"turn", "ask", "hit", "miss", "draw", "catch", "book", "won"}
    assert set(page.evaluate("[...pictures]")) >= shown
    assert page.locator("#seats .books .card").count() == KIDS_RULES.ranks * 2
    winners = [seat["name"] for seat in scene["seats"] if seat["won"]]
    assert page.locator("#spotlight .crowned").all_text_contents() == winners
    assert all(url.startswith(server.url) for url in phone.requests)

    style = "(node) => [getComputedStyle(node).background, getComputedStyle(node).borderRadius]"
    yes, no = (phone.button(name).evaluate(style) for name in ("Yes", "No"))
    assert yes[0] != no[0] and yes[1] != no[1]
    with phone.moving_on():
        phone.button("No").tap()
    page.locator("#spotlight[data-kind=resting]").wait_for()
    assert drawn(phone, "#choices") == ["play"]
    with phone.moving_on():
        page.locator("#choices button").tap()
    assert phone.scene["phase"] == "playing"


def test_cards_are_dragged_to_ask_and_to_give_and_a_wrong_card_gives_nothing(serve, visit):
    phone = visit(serve(*CHILD, *ASKED_FOR_CATS).url, HURRIED, **PHONE)
    with phone.moving_on():
        drag(phone, phone.button("a duck"), "#seats li:last-child")
    when_lit(phone)
    pushed = len(phone.heard)
    phone.button("a dog").tap()
    assert "Not that one" in phone.text("#tip")
    assert len(phone.heard) == pushed
    with phone.moving_on():
        drag(phone, phone.button("a cat"), "#spotlight")
    assert phone.scene["seats"][1]["books"] == [5, 3]


def test_a_wrong_answer_a_hint_and_a_pause_each_have_a_picture(serve, visit):
    phone = visit(serve(*CHILD, *ASKED_FOR_MONKEYS).url, HURRIED, **PHONE)
    phone.page.evaluate(WATCH_PICTURES)
    phone.button("Hint").tap()
    phone.page.locator("#hand .lit").wait_for()
    with phone.moving_on():
        phone.button("a dog").dblclick()
    with phone.moving_on():
        phone.button("Here you go").tap()
    phone.type("pause")
    phone.page.locator("#spotlight[data-kind=paused]").wait_for()
    assert set(phone.page.evaluate("[...pictures]")) >= {"hint", "lack"}
    assert drawn(phone, "#choices") == ["play"]


def test_the_grown_ups_side_opens_only_to_someone_who_can_read(serve, visit):
    phone = visit(serve(*CHILD).url, **PHONE)
    page = phone.page
    words = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    for reads in (False, True):
        assert not page.locator("#new-game, #words, #log").filter(visible=True).count()
        phone.button("Menu for grown-ups").tap()
        asked = [words.index(word) for word in re.findall("|".join(words), phone.text("#gate h2"))]
        for digit in asked if reads else [asked[0], asked[2]]:
            page.locator("#keypad button").nth(digit).tap()
    phone.button("New game").tap()
    assert phone.out_of_view("#cancel-setup") == []
    phone.button("Back to the game").tap()
    assert phone.out_of_view("#hand button") == []
