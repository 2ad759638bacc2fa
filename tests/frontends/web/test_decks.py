"""Decks on the page: their pictures, choosing and making one, printing it, and the word counts."""

import io
import re
import shutil
from itertools import product
from pathlib import Path

import aiohttp
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader
from support.browser import HURRIED, PATIENCE, PHONE, deck

from gofish_voice.decks import Decks
from gofish_voice.frontends.web.files import page_files
from gofish_voice.language import built_in_decks, language_codes, load_language
from gofish_voice.storage.decks.entries import MAX_PHOTO_BYTES

WORDS = ["because", "fire engine", "<img src=x>", "underneath the bed"]
OLD_DECKS = Path(__file__).parents[2] / "storage" / "fixtures" / "decks-1"
NO_PRINTER = "window.print = () => (window.printed = true)"
SPILLING = """() => [...document.querySelectorAll("#hand .card text")].filter((text) => {
    const { x, width } = text.getBBox();
    return x < 2 || x + width > text.ownerSVGElement.viewBox.baseVal.width - 2;
}).map((text) => text.textContent)"""


def photo(name, data=None):
    file = io.BytesIO()
    Image.new("RGB", (60, 80), "teal").save(file, "JPEG")
    return {"name": name, "mimeType": "image/jpeg", "buffer": data or file.getvalue()}


def printed_sheets(device, paper, landscape=False):
    sheets = PdfReader(io.BytesIO(device.page.pdf(format=paper, landscape=landscape))).pages
    return [sheet.extract_text() for sheet in sheets]


def shows(page, *said):
    expect(page.locator("#card-rows .said bdi")).to_have_text(list(said), timeout=PATIENCE * 1000)


def test_every_built_in_card_has_a_picture_or_a_mark():
    files = page_files(load_language(), False)
    art = b"".join(body for path, body in files.items() if path.startswith("/art/")).decode()
    decks = (d for code in language_codes() for d in built_in_decks(load_language(code)).values())
    for card in (card for each in decks for card in each.cards):
        assert (
            card.mark or f'<symbol id="{card.picture}"' in art or Decks().picture(card.picture)
        ), card


def test_every_phone_fetches_the_same_pictures_whatever_its_hand(serve, visit):
    hands = deck("2H 3H", "5S 6S", pond="4H", ranks=6)
    server = serve("--lan", "--players=Ada,Ben", "--cards=food", *hands)
    ada, ben = (visit(server.link(name), **PHONE) for name in ("Ada", "Ben"))
    with ada.moving_on(), ben.moving_on():
        ada.cards.first.dblclick()
    pictures = [card["picture"] for card in ada.scene["deck"]["cards"].values()]
    for phone in (ada, ben):
        fetched = [url.rpartition("/")[2] for url in phone.requests if "/pictures/" in url]
        assert fetched == pictures
        assert phone.page.locator("#hand image").count() == len(phone.scene["hand"])
    assert not any(picture in "".join(server.printed) for picture in pictures)


def test_a_deck_is_made_played_printed_and_removed(serve, visit, tmp_path):
    device = visit(serve("--seed=1").url, NO_PRINTER, **PHONE)
    page = device.page
    page.get_by_label("Player 1", exact=True).fill("Ada")
    device.button("Make a deck").tap()
    page.get_by_label("Name of the deck").fill("<b>Week 3")
    page.get_by_label("Words, one to a line").fill("\n".join(WORDS))

    def refused(text):
        page.locator("#maker-fault", has_text=text).wait_for()
        assert device.out_of_view("#maker-fault") == []

    with (tmp_path / "huge.jpg").open("wb") as huge:
        huge.truncate(MAX_PHOTO_BYTES + 1)
    page.locator("#photo-files").set_input_files(huge.name)
    refused("huge.jpg is over 30 MB")
    page.locator("#photo-files").set_input_files([photo("IMG_0001.jpg"), photo("cat.jpg", b"no")])
    refused("cannot read the picture cat.jpg")
    device.button("Save the deck").tap()  # It first shows the words that were typed.
    page.get_by_label("Word for card 5").wait_for()
    device.button("Save the deck").tap()
    refused("Type a word for card 1")
    page.get_by_label("Word for card 1").fill("Grandma")
    device.button("Save the deck").tap()
    page.get_by_role("radio", name="<b>Week 3", checked=True).wait_for()

    for paper, landscape in product(("A4", "Letter"), (False, True)):
        device.button("Print these cards").tap()
        page.locator("#paper > div").first.wait_for(state="attached")
        sheets = printed_sheets(device, paper, landscape)
        assert len(sheets) == 3 and all("OpenMoji" in sheet for sheet in sheets)
        texts = [re.sub(r"\s", "", sheet.lower()) for sheet in sheets]
        counts = [[t.count(word.replace(" ", "")) for word in (*WORDS, "grandma")] for t in texts]
        assert list(map(sum, counts)) == ([8, 8, 4] if landscape else [9, 9, 2])
    assert "Make a deck" in "".join(printed_sheets(device, "A4"))

    with device.moving_on():
        device.button("Deal the cards").tap()
    cards = {card["word"].lower(): card for card in device.scene["deck"]["cards"].values()}
    assert set(cards) == {*WORDS, "grandma"}
    picture = page.request.get(f"{page.url}pictures/{cards['grandma']['picture']}")
    assert Image.open(io.BytesIO(picture.body())).size == (60, 80)
    assert page.evaluate(SPILLING) == device.out_of_view("#hand button", "#asks button") == []
    assert page.locator("img, #decks b").count() == 0

    device.open_menu()
    device.button("New game").tap()
    page.once("dialog", lambda question: question.accept())
    device.button("Remove this deck").tap()
    page.get_by_role("radio", name="playing cards", checked=True).wait_for()
    with device.moving_on():
        device.button("Deal the cards").tap()
    assert len(device.scene["deck"]["cards"]) == 13


def test_a_stored_deck_is_changed_by_keyboard(serve, visit, home):
    shutil.copytree(OLD_DECKS, home, dirs_exist_ok=True)
    before = Decks().named("family", load_language())
    device = visit(serve("--seed=1").url)
    page, keys = device.page, device.page.keyboard
    page.get_by_role("radio", name="family").check()
    device.button("See or change this deck").press("Enter")
    dad, kite, bob = "Dad, two Dad cards", "a kite, two kites", "Uncle Bob, two Uncle Bob cards"
    shows(page, dad, "Grandma, two Grandma cards", kite, bob)

    page.get_by_label("Word for card 2").select_text()
    keys.type("Granny\n")
    shows(page, dad, "Granny, two Granny cards", kite, bob)
    assert Decks().named("family", load_language()) == before
    keys.press("Tab")
    keys.press("Tab")
    keys.press("Enter")
    keys.press("Tab")
    keys.press("ArrowUp")
    shows(page, dad, "a Granny, two Grannies", kite, bob)
    keys.press("Tab")
    keys.type("Grans\n")
    page.get_by_role("status").filter(has_text="a Granny, two Grans").wait_for()
    device.button("Remove card 3, kite").press("Enter")
    expect(page.get_by_label("Word for card 3")).to_be_focused()

    page.get_by_label("Words, one to a line").fill("drum\ttambor\nwas\tfue")
    device.button("Add these words").press("Enter")
    expect(device.button("Column 1: drum, was")).to_be_focused(timeout=PATIENCE * 1000)
    keys.press("Enter")
    granny, was = "a Granny, two Grans", "the word 'was', two 'was' cards"
    shows(page, dad, granny, bob, "a drum, two drums", was)
    assert "column 2: tambor, fue" in device.text("#maker-status")
    device.button("Save the deck").press("Enter")
    expect(page.get_by_role("radio", name="family")).to_be_focused(timeout=PATIENCE * 1000)
    cards = Decks().named("family", load_language()).cards
    assert (cards[0], cards[2]) == (before.cards[0], before.cards[3])
    assert (cards[1].plural, cards[1].picture) == ("Grans", before.cards[1].picture)


def test_only_this_computer_has_the_shelf_and_a_big_upload_is_refused_unread(serve, clients):
    server = serve("--lan", "--players=Ada,Ben")
    for method, path in (("POST", "draft"), ("POST", "photo"), ("GET", "word-counts.csv")):
        assert clients.fetch(method, f"{server.phone_url}decks/{path}")[0] == 403
    for method in ("GET", "POST", "DELETE"):
        assert clients.fetch(method, f"{server.phone_url}decks")[0] == 403
    assert clients.fetch("POST", f"{server.url}decks", Origin="http://other.example")[0] == 403
    assert clients.fetch("POST", f"{server.url}decks", aiohttp.FormData({"x": "y"}))[0] == 400
    status, _, text = clients.fetch(
        "POST", f"{server.url}decks/photo", b"-", **{"Content-Length": str(MAX_PHOTO_BYTES + 1)}
    )
    assert (status, text) == (413, "That is over 30 MB; choose something smaller.")
    assert clients.get(f"{server.url}pictures/..%2Fseats.json")[0] == 404


def test_practice_with_dinosaurs_ends_with_a_count_of_the_words(serve, visit):
    device = visit(serve("--seed=1").url, HURRIED)
    page, asked = device.page, []
    page.get_by_label("Player 1", exact=True).fill("Mia")
    for choice in ("Pairs make", "Practise whole sentences", "dinosaurs"):
        page.get_by_label(choice).check()
    page.get_by_text("More rules").click()
    page.get_by_label("Ranks in").fill("4")
    with device.moving_on():
        device.button("Deal the cards").click()
    while (scene := device.scene)["phase"] != "over":
        assert not page.locator("#word-counts").is_visible()
        asked.append(scene["deck"]["cards"][str(scene["hand"][0]["rank"])]["word"])
        with device.moving_on():
            device.cards.first.dblclick()

    assert "The menu shows which words" in device.text("#news")
    rows = page.get_by_role("table", name="Mia").get_by_role("row").all()
    counts = {row.locator("bdi").text_content(): row.locator("td").text_content() for row in rows}
    assert counts == {word: str(asked.count(word)) for word in asked} != {}
    table = page.request.get(f"{page.url}decks/word-counts.csv").text().splitlines()
    saved = {row.split(",")[3]: row.split(",")[4] for row in table[1:]}
    assert saved == counts
