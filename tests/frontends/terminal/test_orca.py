"""A few turns by keyboard under the real Orca, checked against its log of what it said."""

import re
import shlex
import sys

import pytest
from support import require_program
from support.browser import Server
from support.orca import Desktop
from support.sound_card import wait_for
from support.stacked import stacked_deck
from support.terminal import COMMAND, MODES, conversation

from gofish_voice.dialogue import AskFor
from gofish_voice.engine import Asked, Rank

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Orca needs Linux")

# None of these ranks is also a count that the game says, as "two" is.
ADA, BEN, SAM = "8C 9C 9D", "AC AD 10C", "JC QC KC"
POND = "6C 6D 6H 7C 7D 7H"


@pytest.fixture
def desktop():
    with Desktop() as desktop:
        yield desktop


def game(players, *hands):
    """The command's flags, and a twin: the same conversation, run here."""
    deck = stacked_deck(*hands, pond=POND)
    flags = [f"--players={players}", "--hands=private", "--hand-size=3", "--seed=1"]
    twin = conversation(players, deck=deck, hands="private", hand_size=3)
    return [*flags, "--deck=" + " ".join(map(str, deck))], twin


def hidden_in_sams_hand(lines):
    """Those that he has not given away by asking."""
    asked = {line.event.ask.rank.name.lower() for line in lines if isinstance(line.event, Asked)}
    hidden = {"jack", "queen", "king"} - asked
    assert hidden
    return hidden


def ranks_in(speech):
    return set(re.findall(r"\b(six|nine|ten|jack|queen|king|ace)e?s?\b", speech.lower()))


@pytest.mark.slow
def test_in_a_terminal_each_move_is_spoken_once_and_no_hidden_card_at_all(desktop):
    flags, twin = game("Ada,Ben,Sam:easy", ADA, BEN, SAM)
    twin.equip(typing=True)
    command = shlex.join([*COMMAND, *MODES["reader"], *flags])
    # The game starts at a key, so that Orca is surely following the window by then.
    script = shlex.join(["sh", "-c", f"read _; exec {command}"])
    desktop.start("lxterminal", "--no-remote", "--geometry=120x40", "-e", script)
    desktop.focus("lxterminal")
    wait_for(lambda: "to [terminal" in desktop.log, "Orca to follow the focus")
    desktop.hear("off the screen, for headphones or braille?", desktop.press("Return"))
    for words in ("Ben's cards off the screen", "Pass to Ada. Type ready."):
        desktop.type("n")
        desktop.hear(words, desktop.press("Return"))
    told = []

    def answers(key, words):
        assert desktop.hear(words, desktop.press(key)) == words

    def plays(beats):
        """A cover wipes the private lines before it, so those are never printed."""
        lines = twin.lines(beats)
        covered = any(line.clears for line in lines)
        shown = [line for line in lines if line.audience is None or not covered]
        told.extend(shown)
        answers("Return", " ".join(map(str, shown)))

    turns = [
        ("Right", "An eight. Ask Ben.", AskFor(Rank.EIGHT, target=1), {"ace", "ten"}),
        ("Left", "Two aces. Ask Ada.", AskFor(Rank.ACE, target=0), {"nine", "six"}),
        ("Left", "Two nines. Ask Ben.", AskFor(Rank.NINE, target=1), {"ten"}),
    ]
    for key, stop, ask, other_persons_secrets in turns:
        mark = len(desktop.spoken)
        plays(twin.hear(""))
        answers(key, stop)
        plays(twin.act(ask))
        assert not ranks_in(desktop.spoken[mark:]) & other_persons_secrets
    assert not ranks_in(desktop.spoken) & hidden_in_sams_hand(told)

    plays(twin.hear(""))
    for letter in "sxam":
        desktop.type(letter)
    answers("Left", "m")
    answers("Left", "a")
    answers("BackSpace", "x")
    answers("Right", "m")


@pytest.mark.slow
def test_a_sighted_player_s_cards_are_drawn_so_that_orca_cannot_read_them(desktop):
    flags, _ = game("Ben,Ada", BEN, ADA)
    script = shlex.join(
        ["sh", "-c", f"read _; exec {shlex.join([*COMMAND, *MODES['reader'], *flags])}"]
    )
    desktop.start("lxterminal", "--no-remote", "--geometry=120x40", "-e", script)
    desktop.focus("lxterminal")
    wait_for(lambda: "to [terminal" in desktop.log, "Orca to follow the focus")
    desktop.hear("Ben's cards off the screen", desktop.press("Return"))
    for key, words in ("n", "Ada's cards off"), ("y", "headphones?"), ("y", "Ben, your turn."):
        desktop.hear(words, desktop.press(key, "Return"))
    desktop.press("F2")
    desktop.hear("Nobody has a book yet.", desktop.press("F3"))
    assert not ranks_in(desktop.spoken)
    assert "10" not in desktop.spoken.partition("off the screen")[2]


@pytest.mark.slow
def test_in_a_browser_each_move_is_spoken_once_and_no_hidden_card_at_all(desktop):
    from playwright.sync_api import expect, sync_playwright

    flags, twin = game("Ada,Sam:easy", ADA, SAM)
    server = Server(*flags)
    try:
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(
                executable_path=require_program("chromium", "chromium-browser", "google-chrome"),
                headless=False,
                args=["--force-renderer-accessibility", "--disable-gpu"],
                env=desktop.environment,
                timeout=60_000,
            ).new_page()
            page.set_default_timeout(60_000)
            desktop.focus("chrom")
            page.goto(server.url)
            box = page.get_by_role("textbox")

            def is_followed():
                # Orca misses a focus that comes while it is still meeting the window.
                box.blur()
                page.wait_for_timeout(200)
                box.focus()
                page.wait_for_timeout(1000)
                return "entry" in desktop.spoken

            wait_for(is_followed, lambda: f"the text box in {desktop.spoken!r}")
            start, told = len(desktop.spoken), []
            for words in ("nines", "eights", "counts"):
                lines = twin.lines(twin.hear(words))
                told += lines
                box.focus()
                desktop.xdotool("type", words)
                expect(box).to_have_value(words, timeout=60_000)
                desktop.hear(lines[-1].text, desktop.press("Return"))
            spoken = desktop.spoken
    finally:
        server.kill()
    moves = [line.text for line in told if line.event]
    assert sum(isinstance(line.event, Asked) for line in told) >= 4
    assert [spoken[start:].count(move) for move in moves] == [
        " ".join(line.text for line in told).count(move) for move in moves
    ], spoken
    assert not ranks_in(spoken) & hidden_in_sams_hand(told)
