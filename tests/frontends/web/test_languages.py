"""The page's words, its `lang` and its voice follow the language of the seat that it shows."""

from support.browser import BROWSER_VOICES, PHONE, deck

from gofish_voice.language import load_language

HANDS = deck("7H 7S 9C", "QD 2C 3C", pond="KD")
SPANISH = load_language("es").entry("page.labels")
SPANISH_VOICE = """const english = speechSynthesis.getVoices();
speechSynthesis.getVoices = () => [...english, { name: "es", lang: "es_MX", localService: true }]"""


def speaks(device, code):
    device.page.locator(f"html[lang={code}]").wait_for()


def test_a_phone_keeps_its_own_language_from_joining_through_a_restart(serve, visit):
    server = serve("--lan", "--players=Ada,Ben", *HANDS)
    ada, ben = visit(server.phone_url, **PHONE), visit(server.link("Ben"), **PHONE)
    ada.page.get_by_role("combobox", name="Language").select_option("es")
    for code, shown in (("12", "#join-fault"), (server.code("Ada"), "#hand")):
        ada.page.get_by_label(SPANISH["code"]).fill(code)
        ada.button(SPANISH["sit"]).tap()
        ada.page.locator(shown).wait_for()
    wrong_code = load_language("es").text("page.refusals.wrong_code")
    assert {"type": "refused", "text": wrong_code} in ada.heard
    with ben.moving_on(), ada.moving_on():
        ada.button("dos sietes").dblclick()
    speaks(ada, "es")
    speaks(ben, "en")
    assert "sietes" in ada.text("#news") and "sevens" in ben.text("#news")
    assert ada.out_of_view("#news .item", "#hand button", "#prompt") == []

    server.kill()
    ada.page.locator("#connection", has_text=SPANISH["lost"]).wait_for()
    serve(*server.flags, port=server.port)
    ada.page.locator("#connection").wait_for(state="hidden")
    ada.page.reload()
    ada.button("un rey").wait_for()
    speaks(ada, "es")


def test_the_form_sets_the_tables_language_and_no_english_voice_reads_it(serve, visit):
    device = visit(serve().url, BROWSER_VOICES, speaks=True)
    page = device.page
    page.get_by_label("Player 1", exact=True).fill("Sofía")
    page.get_by_label("Young children").check()
    page.get_by_label("dinosaurs").check()
    page.get_by_label("The table's language").select_option("es")
    page.get_by_role("radio", name="dinosaurios", checked=True).wait_for()
    speaks(device, "es")
    with device.moving_on():
        device.button(SPANISH["deal"]).click()
    plan = device.scene["plan"]
    assert (plan["players"][0]["name"], plan["kids"], plan["cards"]) == ("Sofía", True, "dinosaurs")

    page.locator("#tip", has_text=SPANISH["no_voice"]).wait_for()
    assert page.evaluate("said") == []
    page.evaluate(f"() => {{ {SPANISH_VOICE} }}")
    device.button(SPANISH["repeat"]).click()
    page.wait_for_function("() => said.length")
    assert set(page.evaluate("said.map(({ voice }) => voice.name)")) == {"es"}


def test_a_page_starts_in_its_browsers_language_unless_one_was_chosen(serve, visit):
    server = serve("--lan", "--players=Ada,Ben", *HANDS)
    speaks(visit(server.phone_url, locale="fr-CA"), "fr")
    visit(server.link("Ada"), locale="es-MX").button("dos sietes").wait_for()
    assert visit(server.link("Ben"), locale="de-DE").button("a queen").is_visible()
    server.kill()

    speaks(visit(serve().url, locale="es-MX"), "es")
    chosen = visit(serve("--language=fr", "--players=Cy,Sam:easy").url, locale="es-MX")
    chosen.type("aide")
    assert {line["language"] for update in chosen.heard for line in update["lines"]} == {"fr"}
