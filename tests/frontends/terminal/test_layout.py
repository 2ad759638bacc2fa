"""Wrapping, the panel's size and the themes' contrast."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.terminal import conversation

from gofish_voice.dialogue import Line, Place
from gofish_voice.frontends.terminal.controls import Controls
from gofish_voice.frontends.terminal.keymap import Keymap
from gofish_voice.frontends.terminal.panel import panel
from gofish_voice.frontends.terminal.rich import STYLES
from gofish_voice.frontends.terminal.text import cells, rows_of, wrap


def test_rows_break_between_sentences_before_words():
    assert wrap("Go fish! You draw a nine. Your turn.", 30) == [
        "Go fish! You draw a nine.",
        "Your turn.",
    ]


@given(st.text("ab .?é花", max_size=120), st.integers(10, 50))
def test_rows_fit_and_lose_nothing(text, width):
    rows = wrap(text, width)
    assert all(cells(row) <= width for row in rows)
    assert "".join(rows).replace(" ", "") == text.replace(" ", "")


def test_braille_takes_the_brief_wording_and_keeps_the_speaker():
    line = Line("Ada, do you have any nines?", speaker="Sam", brief="Nines?")
    assert rows_of([line], 80, braille=True) == ["Sam: Nines?"]


def test_control_characters_never_reach_the_terminal():
    assert rows_of([Line("a\x1b[2Jb\x9bc\rd")], None, braille=False) == ["a [2Jb c d"]


def test_the_panel_keeps_the_chosen_rank_and_the_score_in_view_at_twenty_columns():
    scene = conversation("Ada,Sam:easy", hand_size=20).scene(Place.MACHINE)
    controls = Controls(None, scene, Keymap(scene.language), None)
    for height, group in product((5, 8, 12, 30), scene.hand):
        controls.picker.rank = group.rank
        rows = ["".join(text for _, text in row) for row in panel(controls, 19, height)]
        assert len(rows) <= height
        assert max(map(len, rows)) <= 19
        assert f"[{group.label}]" in " ".join(rows)
        assert "Score: Ada" in " ".join(rows)


def luminance(colour):
    parts = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_every_colour_reaches_seven_to_one(theme):
    page, text = STYLES[theme].removeprefix("bg:").split()
    for ink in (text, STYLES[f"{theme} own"], STYLES[f"{theme} label"]):
        darker, lighter = sorted(map(luminance, (page, ink)))
        assert (lighter + 0.05) / (darker + 0.05) >= 7
