"""Decks on the page: their pictures, choosing and making one, printing it, and the word counts."""

import io
import re

import aiohttp
from PIL import Image
from pypdf import PdfReader
from support.browser import HURRIED, PHONE, deck

from gofish_voice.decks import picture_of
from gofish_voice.frontends.web.files import page_files
from gofish_voice.frontends.web.guards import MAX_UPLOAD
from gofish_voice.language import built_in_decks, language_codes, load_language
from gofish_voice.storage.decks.entries import MAX_PHOTO_BYTES

WORDS = ["because", "fire engine", "<img src=x>", "underneath the bed"]
NO_PRINTER = "window.print = () => (window.printed = true)"
SPILLING = """() => [...document.querySelectorAll("#hand .card text")].filter((text) => {
    const { x, width } = text.getBBox();
    return x < 2 || x + width > text.ownerSVGElement.viewBox.baseVal.width - 2;
}).map((text) => text.textContent)"""


def photo(name, data=None):
    file = io.BytesIO()
    Image.new("RGB", (60, 80), "teal").save(file, "JPEG")
    return {"name": name, "mimeType": "image/jpeg", "buffer": data or file.getvalue()}


def printed_sheets(device, paper):
    sheets = PdfReader(io.BytesIO(device.page.pdf(format=paper))).pages
    return [sheet.extract_text() for sheet in sheets]


def test_every_built_in_card_has_a_picture_or_a_mark():
    files = page_files(load_language(), False)
    art = b"".join(file.body for path, file in files.items() if path.startswith("/art/")).decode()
    decks = (d for code in language_codes() for d in built_in_decks(load_language(code)).values())
    for card in (card for each in decks for card in each.cards):
        assert card.mark or f'<symbol id="{card.picture}"' in art or picture_of(card.picture), card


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
    device.button("Save the deck").tap()
    refused("Type a word for photo 1")
    page.get_by_label("Word for photo 1").fill("Grandma")
    device.button("Save the deck").tap()
    refused("cannot read the picture cat")
    device.button("Remove photo 2").tap()
    device.button("Save the deck").tap()
    page.get_by_role("radio", name="<b>Week 3", checked=True).wait_for()

    device.button("Print these cards").tap()
    page.wait_for_function("() => window.printed")
    for paper in ("A4", "Letter"):
        sheets = printed_sheets(device, paper)
        assert len(sheets) == 3 and all("OpenMoji" in sheet for sheet in sheets)
        text = re.sub(r"\s", "", "".join(sheets).lower())
        assert [text.count(word.replace(" ", "")) for word in (*WORDS, "grandma")] == [4] * 5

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


def test_only_this_computer_has_the_shelf_and_a_big_upload_is_refused_unread(serve, clients):
    server = serve("--lan", "--players=Ada,Ben")
    for method in ("GET", "POST", "DELETE"):
        assert clients.fetch(method, f"{server.phone_url}decks")[0] == 403
    assert clients.fetch("POST", f"{server.url}decks", Origin="http://other.example")[0] == 403
    assert clients.fetch("POST", f"{server.url}decks", aiohttp.FormData({"x": "y"}))[0] == 400
    status, _, text = clients.fetch(
        "POST", f"{server.url}decks", b"-", **{"Content-Length": str(MAX_UPLOAD + 1)}
    )
    assert (status, text) == (413, "Those photos are over 200 MB in all; choose fewer.")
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
