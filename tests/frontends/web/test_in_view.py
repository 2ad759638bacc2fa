"""What a player needs is inside the window, on a phone and at 400% zoom, with no scrolling."""

import random

from support.browser import HURRIED, PHONE, ZOOMED, deck

FOCUS = "document.activeElement"
SCROLLS = "document.scrollingElement.scrollHeight > innerHeight"
# A word that was broken has its two halves on different lines.
BROKEN_WORDS = """() => {
    const broken = [];
    const texts = document.createTreeWalker(document.querySelector("#table"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        for (const { 0: word, index } of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
            const range = new Range();
            range.setStart(texts.currentNode, index);
            range.setEnd(texts.currentNode, index + word.length);
            const lines = new Set([...range.getClientRects()].map(({ top }) => Math.round(top)));
            const isSeen = texts.currentNode.parentElement.offsetWidth !== 1;
            if (lines.size > 1 && isSeen) broken.push(word);
        }
    }
    const names = [...document.querySelectorAll(".seat .name")];
    const cut = names.filter((name) => name.scrollWidth > name.clientWidth);
    return [...broken, ...cut.map((name) => name.textContent)];
}"""


def test_a_phone_shows_the_news_the_hand_and_the_next_action_all_game(serve, visit):
    server = serve("--players=Grandma,Sam:easy,Maya:hard", "--seed=3")
    phone, rng = visit(server.url, HURRIED, **PHONE), random.Random(1)
    while (scene := phone.scene)["phase"] != "over":
        # A long run of computers' moves turns as pages, from the answer to the player's own ask.
        paged = phone.page.locator("#more").is_visible()
        news = ("#news .item:first-child", "#more") if paged else ("#news .item",)
        assert not paged or phone.page.locator("#news .item").count() > 8
        assert phone.out_of_view(*news, "#hand button", "#prompt", "#asks button") == []
        with phone.moving_on():
            phone.cards.nth(rng.randrange(len(scene["hand"]))).tap()
            phone.page.locator("#asks button").nth(rng.randrange(len(scene["targets"]))).tap()
    assert phone.out_of_view("#mat-title", "#choices button") == []
    assert not phone.page.evaluate(SCROLLS)


def test_thirteen_ranks_and_long_names_fit_every_screen(serve, visit):
    ranks = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
    hands = deck(*(" ".join(rank + suit for rank in ranks) for suit in "HSC"))
    device = visit(serve("--players=Grandma,Christopher:easy,Maya:hard", *hands).url, **PHONE)
    for size in ((390, 720), (360, 640), (320, 568), (844, 390), (768, 1024), (1280, 720)):
        device.resize(*size)
        needed = "#news .item:first-child", "#hand button", "#prompt", "#asks button"
        assert device.out_of_view(*needed) == [], size
        assert device.page.evaluate(BROKEN_WORDS) == [], size
        assert not device.page.evaluate(SCROLLS), size
    device.resize(**ZOOMED["viewport"])
    device.button("Next").click()
    assert device.cards.count() == 13
    assert device.out_of_view("#hand button", "#prompt") == []


def test_at_400_percent_enter_steps_through_the_news_the_card_and_the_player(serve, visit):
    server = serve("--players=Ada,Sam:hard,Maya:easy", "--ranks=7", "--seed=4")
    device, rng = visit(server.url, HURRIED, **ZOOMED), random.Random(1)
    page = device.page

    def read_the_news():
        rows = [f"#news .item:nth-child({at + 1})" for at in range(page.locator(".item").count())]
        while page.evaluate(f"{FOCUS}.id") == "next":
            rows = [row for row in rows if device.out_of_view(row)]
            page.locator("#next[aria-disabled=false]").wait_for()
            page.keyboard.press("Enter")
        assert rows == []

    page.locator("#next").focus()
    while (scene := device.scene)["phase"] != "over":
        read_the_news()
        assert page.evaluate(f"{FOCUS}.matches('#hand button')")
        assert device.out_of_view("#prompt", "#hand button") == []
        page.keyboard.press(rng.choice(["Home", "End"]))
        page.keyboard.press("Enter")
        assert device.out_of_view("#hand [aria-pressed=true]", "#asks button") == []
        with device.moving_on():
            page.keyboard.press(rng.choice(["Home", "End"]))
            page.keyboard.press("Enter")

    read_the_news()
    [winner] = [seat["name"] for seat in scene["seats"] if seat["won"]]
    assert device.text("#mat-title") == f"{winner} wins!"
    assert device.out_of_view("#mat-title", "#choices button") == []


def test_the_forms_fault_and_then_the_table_are_in_view(serve, visit):
    device = visit(serve("--seed=1").url, **ZOOMED)
    device.page.get_by_label("Player 1", exact=True).fill("Sam")
    device.button("Deal the cards").click()
    device.page.locator("#setup-fault", has_text="called Sam").wait_for()
    assert device.out_of_view("#setup-fault", "#setup .go") == []

    device.resize(**PHONE["viewport"])
    device.page.get_by_text("More rules").click()
    device.page.get_by_label("Player 1", exact=True).fill("Ada")
    device.page.get_by_label("after a tie").check()
    with device.moving_on():
        device.button("Deal the cards").click()
    assert device.out_of_view("#seats li", "#news .item", "#hand button", "#asks button") == []
