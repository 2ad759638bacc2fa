"""The append-only screen's line editor, against a terminal emulator."""

from functools import reduce

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofish_voice.frontends.terminal.editing import Typed, echo
from gofish_voice.frontends.terminal.text import cells

MOVES = ["left", "right", "home", "end", "c-left", "c-right"]
KEYS = [*"ab é花", *MOVES, "delete", "c-h", "c-w", "c-u", "c-k", "f11"]


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        (["left", "x"], "sam anyx| nines"),
        (["right", "delete"], "sam any n|nes"),
        (["home", "left", "c-h", "c-d"], "|am any nines"),
        (["end", "right", "delete", "c-h"], "sam any nine|"),
        (["c-w"], "sam |nines"),
        (["c-left", "c-left", "c-right"], "sam| any nines"),
        (["c-u"], "|nines"),
        (["c-k", "\x9b"], "sam any |"),
    ],
)
def test_keys_edit_at_the_cursor(keys, result):
    typed = reduce(Typed.edited, keys, Typed("sam any ", "nines"))
    assert f"{typed.before}|{typed.after}" == result


@given(
    st.lists(st.sampled_from(KEYS + [*"abc"] * 6), min_size=10),
    st.sampled_from([8, 200]),
    st.booleans(),
)
def test_the_screen_shows_the_text_round_the_cursor(keys, width, erase):
    screen = pyte.Screen(width, 3)
    stream, typed = pyte.Stream(screen), Typed()
    for key in keys:
        old, typed = typed, typed.edited(key)
        written = echo(old, typed, width, erase)
        assert erase or "\x1b" not in written
        stream.feed(written.replace("\n", "\r\n"))
        row = [screen.buffer[screen.cursor.y][x].data for x in range(width)]
        before, after = "".join(row[: screen.cursor.x]), "".join(row[screen.cursor.x :]).rstrip()
        assert typed.before.endswith(before)
        assert typed.after.startswith(after)
        assert bool(before) == bool(typed.before)
        if cells(typed.text) < width:
            assert (before, after) == (typed.before, typed.after.rstrip())


def test_moving_and_typing_write_no_more_than_they_must():
    typed = Typed("sam ni", "nes")
    written = [echo(typed, typed.edited(key), 80) for key in ("left", "right", "x", "f11")]
    assert written == ["\b", "n", "xnes\b\b\b", ""]
