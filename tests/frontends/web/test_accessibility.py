"""Every screen against axe-core, and against the sizes and contrast that axe does not insist on."""

from axe_playwright_python.base import AXE_SCRIPT
from support.browser import DESKTOP, HURRIED, PHONE, ZOOMED, deck

LOOKS = [
    (PHONE["viewport"], "light", "none"),
    (ZOOMED["viewport"], "dark", "none"),
    (DESKTOP["viewport"], "dark", "active"),
]

AXE = """async (forced) => {
    const on = ["color-contrast-enhanced", "target-size", "label-content-name-mismatch"];
    const rules = Object.fromEntries(on.map((rule) => [rule, { enabled: true }]));
    // axe reads the author's text colours, which forced colours replace.
    if (forced) rules["color-contrast"] = rules["color-contrast-enhanced"] = { enabled: false };
    const { violations } = await axe.run({ rules, resultTypes: ["violations"], preload: false });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""

BADLY_SIZED = """() => {
    const controls = [...document.querySelectorAll("button, a, input, select, summary")];
    const small = controls.filter((control) => {
        const { width, height } = (control.closest(".tick") ?? control).getBoundingClientRect();
        return control.checkVisibility() && Math.min(width, height) < 44;
    });
    const spilling = [...document.querySelectorAll("html, li, .sheet-body, #news, #log")]
        .filter((box) => box.scrollWidth > box.clientWidth + 1);
    return [...small, ...spilling].map((node) => node.outerHTML.slice(0, 100));
}"""

# axe passes over text that has anything drawn behind it, so each text is also measured here.
FAINT = """() => {
    const luminance = (colour) => colour.match(/[\\d.]+/g).slice(0, 3)
        .map((value) => value / 255)
        .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4))
        .reduce((sum, value, index) => sum + value * [0.2126, 0.7152, 0.0722][index], 0);
    const ground = (node) => {
        if (node.matches("svg")) return getComputedStyle(node.querySelector("rect")).fill;
        const colour = getComputedStyle(node).backgroundColor;
        return colour.startsWith("rgba") ? ground(node.parentElement) : colour;
    };
    const hasText = (node) => [...node.childNodes].some((child) => child.data?.trim());
    return [...document.querySelectorAll("body *")]
        .filter((node) => node.checkVisibility() && hasText(node))
        .filter((node) => {
            const both = [getComputedStyle(node).color, ground(node)].map(luminance);
            return (Math.max(...both) + 0.05) / (Math.min(...both) + 0.05) < 7;
        })
        .map((node) => node.outerHTML.slice(0, 100));
}"""


def faults(device):
    page, found = device.page, []
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    for viewport, scheme, forced in LOOKS:
        device.resize(**viewport)
        page.emulate_media(color_scheme=scheme, forced_colors=forced)
        page.locator("html.dark" if scheme == "dark" else "html:not(.dark)").wait_for()
        found += page.evaluate(AXE, forced == "active") + page.evaluate(BADLY_SIZED)
        if forced == "none":
            found += page.evaluate(FAINT)
    return found


def test_the_form_with_a_refusal(serve, visit):
    device = visit(serve().url)
    device.button("Add a player").click()
    device.page.get_by_text("More rules").click()
    device.page.get_by_role("radio", name="animals").check()
    device.button("Deal the cards").click()
    device.page.locator("#setup-fault").wait_for()
    assert faults(device) == []


def test_the_deck_editor_with_a_question_and_a_fault(serve, visit):
    device = visit(serve().url)
    page = device.page
    device.button("Make a deck").click()
    page.get_by_label("Words, one to a line").fill("cat\nwas")
    device.button("Add these words").click()
    page.get_by_text("Change more of card 1").click()
    page.get_by_label("Words, one to a line").fill("pin\tbin\nmap\tmat")
    device.button("Add these words").click()
    device.button("All of them").wait_for()
    page.get_by_label("Word for card 2").fill("cat")
    page.keyboard.press("Enter")
    page.locator('#card-rows [aria-invalid="true"]').wait_for()
    assert faults(device) == []


def test_the_cover_a_hand_a_question_and_the_end(serve, visit):
    hands = deck("2H 3S", "2D 4C", ranks=4)
    device = visit(
        serve(
            "--players=Ada,Ben", "--kids", "--hands=private", "--end=early", "--seed=1", *hands
        ).url,
        HURRIED,
    )
    assert faults(device) == []
    with device.moving_on():
        device.button("Ready").click()
    device.type("I don't know")
    device.cards.first.click()
    assert faults(device) == []
    device.button("Menu for grown-ups").click()
    assert faults(device) == []
    device.page.keyboard.press("Escape")
    while device.scene["phase"] != "over":
        with device.moving_on():
            if device.scene["targets"]:
                device.type(device.scene["hand"][0]["label"].split()[-1])
            else:
                device.page.locator("#choices button").first.click()
    assert faults(device) == []


def test_joining_hosting_a_crowded_table_and_losing_it(serve, visit):
    players = "Ada,Wolfeschlegelsteinhausenberger,Ben+Mia,Sam:easy,Maya:hard,Zed:master"
    server = serve("--lan", f"--players={players}", "--exact", "--match-to=20", "--seed=1")
    assert faults(visit(server.phone_url)) == []
    host = visit(server.url)
    host.button("Code for Ada").click()
    assert faults(host) == []
    phone = visit(server.link("Ada"))
    phone.cards.first.click()
    phone.button("hearts").click()
    server.kill()
    phone.page.locator("#connection").wait_for()
    assert faults(phone) == []
