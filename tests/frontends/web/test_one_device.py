"""Whole games and single moves on one shared screen, in a real browser."""

import random
import re

from support.browser import HURRIED, PHONE, deck

from gofish_voice.dialogue import KIDS_RULES

HANDS = deck("7H 7S 9C", "7D 2C 3C", pond="KD")
FOCUS = "document.activeElement"


def names(buttons):
    return [button.locator(".caption").text_content() for button in buttons.all()]


def pushed_lines(device):
    lines = [line for message in device.heard for line in message["lines"]]
    return [f"{ln['speaker']}: {ln['text']}" if ln["speaker"] else ln["text"] for ln in lines]


def test_a_whole_game_by_keyboard_keeps_the_focus_and_logs_each_line_once(serve, visit):
    device = visit(serve("--players=Ada,Sam:hard,Maya:easy", "--ranks=6", "--seed=4").url, HURRIED)
    page, rng, opening = device.page, random.Random(1), len(device.log)
    page.evaluate(
        """window.announced = [];
        new MutationObserver(() => announced.push(announcer.textContent))
            .observe(announcer, { childList: true })"""
    )
    while not page.evaluate(f"{FOCUS}.matches('#hand button')"):
        page.keyboard.press("Tab")
    while (scene := device.scene)["phase"] != "over":
        assert page.evaluate(f"{FOCUS}.matches('#hand button')")
        page.keyboard.press(rng.choice(["ArrowLeft", "ArrowRight", "Home", "End"]))
        with device.moving_on():
            page.keyboard.press("Enter")
            page.keyboard.press("Enter")
            if len(scene["targets"]) > 1:
                page.keyboard.press(rng.choice(["Home", "ArrowRight"]))
                page.keyboard.press("Enter")
        if page.evaluate(f"{FOCUS}.matches('#asks button')"):
            page.keyboard.press("ArrowUp")

    assert page.evaluate(f"{FOCUS}.id") == "mat-title"
    assert device.log == pushed_lines(device)
    live = "[aria-live=polite], [role=log]:not([aria-live=off]), [role=status], [role=alert]"
    assert page.locator(live).filter(visible=True).count() == 1
    assert page.evaluate("announced.join(' ')") == " ".join(pushed_lines(device)[opening:])
    sam = page.locator("#seats li").nth(1).aria_snapshot()
    assert (
        re.findall(r"a book of (\w+)", sam)
        == [scene["deck"]["cards"][str(rank)]["plural"] for rank in scene["seats"][1]["books"]]
        != []
    )


def test_the_first_tap_only_chooses_and_the_second_asks(serve, visit):
    phone = visit(serve("--players=Ada,Sam:easy", *HANDS).url, **PHONE)
    assert phone.text("#tip") == "Tap a card, and then tap Sam."
    assert not re.search(r"\b[Ss]ay\b", phone.text("#table"))
    phone.wait_until(lambda: phone.button("Ask Sam").tap() or "Choose" in phone.text("#tip"))
    assert phone.log[-1] == "Choose a card first."
    phone.button("a nine").tap()
    phone.button("two sevens").tap()
    assert phone.button("two sevens").get_attribute("aria-pressed") == "true"
    assert len(phone.heard) == 1

    with phone.moving_on():
        phone.button("two sevens").tap()
    assert names(phone.cards) == ["three sevens", "a nine"]
    assert phone.page.locator("#mat [aria-pressed=true]").count() == 0
    assert "Sam" in phone.page.locator("#news b").first.text_content()


def test_a_doubled_ask_plays_once_and_leaves_its_result_in_view(serve, visit):
    device = visit(serve("--players=Ada,Sam:easy", *HANDS).url)
    device.button("two sevens").click()
    # One more press before the reply has come, and another the instant that it has.
    with device.moving_on():
        device.page.evaluate(
            """const ask = asks.firstChild;
            new MutationObserver((_, self) => (ask.click(), self.disconnect()))
                .observe(news, { childList: true });
            ask.click(), ask.click()"""
        )
    device.type("counts")
    assert "a seven" in device.text("#news")
    assert not re.search("Choose a card|moved on", " ".join(device.log))
    assert device.out_of_view("#news .item") == []


def test_an_exact_ask_takes_a_suit(serve, visit):
    device = visit(serve("--players=Ada,Sam:easy", "--exact", *HANDS).url)
    device.cards.first.dblclick()
    assert device.page.evaluate(f"{FOCUS}.textContent") == "clubs"
    with device.moving_on():
        device.button("diamonds").click()
        device.button("Ask Sam").click()
    assert device.scene["hand"][0]["suits"] == [2, 3, 4]


def test_won_cards_fly_unless_motion_is_reduced(serve, visit):
    url = serve("--players=Ada,Sam:easy", *HANDS).url
    devices = [visit(url, reduced_motion="no-preference"), visit(url)]
    for device in devices:
        device.page.evaluate(
            """window.flown = [];
            new MutationObserver((changes) => changes.forEach(({ addedNodes }) =>
                addedNodes.forEach((card) => flown.push(card.textContent)),
            )).observe(sky, { childList: true })"""
        )
    with devices[0].moving_on(), devices[1].moving_on():
        devices[0].button("two sevens").dblclick()
    assert [device.page.evaluate("flown") for device in devices] == [["7"], []]


def test_the_cover_takes_a_hand_out_of_the_page(serve, visit):
    server = serve("--players=Ada,Ben", *deck("7H 7S 9C", "QD 2C 3C", pond="KD"))
    device = visit(server.url)

    def everything(device):
        body = device.page.locator("body")
        return body.inner_html() + body.aria_snapshot() + body.evaluate("words.value")

    assert not re.search(r"\bnine|queen", everything(device))
    with device.moving_on():
        device.button("Ready").click()
    assert names(device.cards) == ["two sevens", "a nine"]
    device.page.locator("#words").fill("nine")
    # A stray second tap lands on Ready the instant that it appears.
    device.page.evaluate(
        """new MutationObserver(() => choices.firstChild?.click())
            .observe(choices, { childList: true })"""
    )
    with device.moving_on():
        device.button("two sevens").dblclick()

    assert device.scene["phase"] == "covered"
    assert device.page.evaluate(f"{FOCUS}.id") == "mat-title"
    latecomer = visit(server.url)
    for seen in (everything(device), everything(latecomer), str(latecomer.heard[0]["lines"])):
        assert "sevens" in seen
        assert not re.search(r"\bnine|\bking|queen", seen)
    assert latecomer.scene["hand"] == []
    with device.moving_on():
        device.button("Ready").click()
    assert names(device.cards) == ["a two", "a three", "a queen"]
    assert not re.search(r"\bnine|\bking", everything(device))


def test_back_never_shows_a_hand_that_was_left_on_the_page(serve, visit):
    server = serve("--players=Ada,Ben", *deck("7H 7S 9C", "QD 2C 3C", pond="KD"))
    device = visit(server.url)
    with device.moving_on():
        device.button("Ready").click()
    assert "nine" in device.text("body")
    device.page.evaluate("addEventListener('pageshow', () => (window.restored = true))")
    device.page.goto(f"{server.url}art/icon.svg")
    server.kill()
    device.page.go_back(wait_until="commit")
    device.wait_until(lambda: device.page.evaluate("window.restored"))
    assert not re.search(r"\bnine|seven", device.page.evaluate("document.body.innerHTML"))
    assert device.page.evaluate("document.querySelectorAll('#hand *').length") == 0


def test_two_people_after_a_childs_game_are_asked_about_their_hands(serve, visit):
    device = visit(serve("--players=Mia,Sam:easy", "--kids").url)
    page = device.page
    for kids, hands, phase in ((True, "open", "playing"), (False, "private", "covered")):
        device.open_menu()
        device.button("New game").click()
        page.get_by_label("Young children").set_checked(kids)
        page.get_by_label("Player 2 is").select_option("")
        assert page.get_by_label("people, hands").is_visible()
        assert page.get_by_label("people, hands").input_value() == hands
        with device.moving_on():
            device.button("Deal the cards").click()
        assert device.scene["phase"] == phase
        assert ("hands are open" in device.text("#mat-title")) == kids


def test_the_form_sets_every_rule_and_explains_a_refusal(serve, visit):
    device = visit(serve("--seed=1").url)
    page = device.page
    page.get_by_label("Player 1", exact=True).fill("Ada")
    device.button("Add a player").click()
    page.get_by_label("Player 3 is").select_option("master")
    device.button("Add a player").click()
    page.get_by_label("Player 4 is").select_option("")
    page.get_by_text("More rules").click()
    for typed in ("1e", "9" * 24, "0", "2.5"):
        page.get_by_label("Books to win").fill(typed)
        device.button("Deal the cards").click()
        assert "Books to win a match: use a whole number from 1" in device.text("#setup-fault")
    for tick in ("animals", "Pairs make", "exact card", "Authors", "lucky", "after a tie"):
        page.get_by_label(tick).click()
    typed = {"Ranks in": "8", "Cards dealt": "4", "Books to win": " 9", "Points in": "3"}
    for field, value in (typed | {"head start for": "Ada"}).items():
        page.get_by_label(field).fill(value)
    chosen = {"round ends": "early", "a miss": "asked", "people, hands": "open", "a hit": "false"}
    for choice, value in chosen.items():
        page.get_by_label(choice).select_option(value)
    device.button("Deal the cards").click()
    page.locator("#setup-fault", has_text="Authors has no pond").wait_for()

    page.get_by_label("Authors").uncheck()
    with device.moving_on():
        device.button("Deal the cards").click()
    plan = device.scene["plan"]
    assert [player["level"] for player in plan["players"]] == [None, "medium", "master", None]
    assert plan["hands"] == "open"
    assert plan["rules"] == {
        **dict.fromkeys(("animals", "pairs", "exact", "tie_break"), True),
        "authors": False,
        "fit_deck": False,
        "show_catch": False,
        "end": "early",
        "turn_to": "asked",
        "ranks": 8,
        "hand_size": 4,
        "match_to": 9,
        "go_again": False,
        "head_start": "Ada",
        "head_start_points": 3,
    }
    assert page.evaluate(f"{FOCUS}.matches('#hand button')")

    device.button("New game").click()
    page.get_by_label("Young children").check()
    assert page.get_by_label("Ranks in").input_value() == str(KIDS_RULES.ranks)
    assert page.get_by_label("Player 3 is").input_value() == "master"  # It was chosen.
    device.button("Back to the game").click()
    assert page.evaluate(f"{FOCUS}.id") == "new-game"


def test_names_and_typed_words_stay_text(serve, visit):
    name = "<img src=x>{name}$title"
    device = visit(serve(f"--players=Ada,{name}:easy", *HANDS).url)
    device.type("<img src=x>")
    with device.moving_on():
        device.type("any sevens?")
    assert device.button(f"Ask {name}").is_visible()
    assert any(line.startswith(f"{name}: ") for line in device.log)
    assert device.page.locator("img").count() == 0


def test_a_page_says_goodbye_when_the_server_is_stopped(serve, visit):
    server = serve("--players=Ada,Sam:easy")
    device = visit(server.url)
    server.interrupt()
    device.page.locator("#connection", has_text="has been closed").wait_for()
    assert server.process.wait(60) == 0
