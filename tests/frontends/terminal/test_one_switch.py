"""Scanning in a real terminal. Where a test presses, the pace is too slow to ever move on."""

import re
import time
from dataclasses import replace
from unittest.mock import Mock

import pytest
from support.terminal import BACKSPACE, CTRL_C, ENTER, F2, MODES, Terminal, conversation

from gofish_voice.dialogue import Line
from gofish_voice.frontends.terminal import frontend
from gofish_voice.settings import Settings

pytestmark = pytest.mark.slow

# Each holds two of every rank, so each ask makes a book.
GAME = ["--players=Ada,Sam:easy", "--ranks=4", "--hand-size=8", "--scan", "--seed=1"]
DECK = "--deck=2C 2H 2D 2S 3C 3H 3D 3S 4C 4H 4D 4S 5C 5H 5D 5S"


def switch(terminal, key):
    time.sleep(0.75)
    return terminal.press(key)


def test_a_whole_game_and_a_rematch_with_one_key():
    with Terminal(*MODES["text"], *GAME, DECK, "--scan-seconds=30") as terminal:
        terminal.expect("your turn")
        for rank in ("twos", "threes", "fours", "fives"):
            terminal.expect(rf"\b{rank}\.$", switch(terminal, " "))
            terminal.expect(f"book of {rank}", switch(terminal, " "))
        terminal.expect("You win")
        terminal.expect(r"(yes|again)\.$", switch(terminal, " "))
        terminal.expect("You have", switch(terminal, " "))
        assert terminal.finish(CTRL_C) == 0
    assert "\x1b" not in terminal.raw


def test_the_rich_screen_shows_the_offer_in_its_panel_and_any_key_is_the_switch():
    with Terminal(*MODES["rich"], *GAME, DECK, "--scan-seconds=30") as terminal:
        terminal.see("Any key starts")
        for rank, start, pick in (("twos", "x", BACKSPACE), ("threes", F2, "\x1b[21~")):
            switch(terminal, start)
            terminal.see(rf"hand: \[two {rank}\].* Any key picks: \[{rank}\] > *$")
            terminal.expect(f"book of {rank}", switch(terminal, pick))
        assert "\nTwos." not in terminal.text
        assert terminal.finish(CTRL_C) == 0


def test_the_offers_move_on_by_themselves_and_come_round_again():
    with Terminal(*MODES["text"], *GAME, DECK, "--scan-seconds=0.5") as terminal:
        terminal.expect(r"Twos\. Threes\. Fours\. Fives\. More[a-z ]*\. Twos\.")
    assert not re.search("You ask", terminal.raw)


def test_two_switches_step_and_pick_and_start_a_stopped_scan_again():
    with Terminal(*MODES["text"], *GAME, DECK, "--switches=2") as terminal:
        terminal.expect("your turn")
        for key in (" ", " "):
            switch(terminal, key)
        terminal.expect("book of threes", switch(terminal, ENTER))
        # More, Stop scanning, and yes.
        for steps in (4, 7, 1):
            for _ in range(steps):
                time.sleep(0.35)
                terminal.press(" ")
            switch(terminal, ENTER)
        terminal.expect("Scanning is off")
        terminal.expect("Scanning is on", switch(terminal, " "))
        assert terminal.finish(CTRL_C) == 0


def test_scanning_waits_for_a_screen_reader_to_read_what_was_printed(monkeypatch):
    settings = Settings(scan=True, screen_reader=True)
    scene = conversation("Ada,Sam:easy", settings=settings).scene()
    clock = Mock(return_value=0)
    monkeypatch.setattr(frontend, "time", Mock(monotonic=clock))
    monkeypatch.setattr(frontend.Terminal, "_screen_for", Mock())
    terminal = frontend.Terminal(Mock(language=scene.language, settings=settings), text_only=True)
    terminal._has_keys = True
    terminal.present([Line("word " * 20)], replace(scene, rate=120))
    for seconds, busy in ((9.9, True), (10.1, False), (5, True)):
        clock.return_value = seconds
        assert terminal.busy == busy
    terminal.hush()
    assert not terminal.busy
    terminal.close()
