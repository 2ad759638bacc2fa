"""A hand that is never printed, on a real terminal."""

import re

import pytest
from support.terminal import ENTER, F2, MODES, RIGHT, SECRET_GAME, Terminal, conversation

from gofish_voice.dialogue import Line
from gofish_voice.frontends.terminal.block_letters import drawn

BLOCK = "\x1b[7m \x1b[27m"


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES)
def test_a_hidden_hand_is_never_printed_and_the_other_needs_no_cover(mode, tmp_path):
    no_voice = {
        "SPEECHD_ADDRESS": f"unix_socket:{tmp_path}/none",
        "SPEECHD_CMD": "/bin/false",
        "DBUS_SESSION_BUS_ADDRESS": f"unix:path={tmp_path}/none",
    }
    with Terminal(*MODES[mode], *SECRET_GAME, **no_voice) as terminal:
        terminal.expect("Pass to Ada")
        if mode == "reader":  # Beside a screen reader it is offered.
            terminal.expect("cards off")
        else:
            terminal.expect("Ada's cards off", terminal.type("hide my cards from the screen"))
        terminal.expect("headphones", terminal.type("yes"))
        terminal.expect("Ada, your turn", terminal.type("yes"))
        terminal.press(F2, RIGHT, RIGHT)
        terminal.expect("Ben, your turn", terminal.press(ENTER))
        assert (BLOCK in terminal.raw and mode == "reader") != ("two sixes" in terminal.since(0))
        terminal.expect("no voice to read the hidden cards")
        assert "Pass to Ben" not in terminal.since(0)
        assert terminal.finish() == 0
    assert not re.search("fours|a nine|queen|Traceback", terminal.raw, re.IGNORECASE)


def test_block_letters_are_nothing_but_spaces_and_fit_the_width():
    scene = conversation("Ada,Ben", hands="private").scene()
    rows = [row.replace(BLOCK, "#") for row in drawn(Line("É 10 ж"), scene, 24)]
    assert rows[:5] == [
        "###      #  ###",
        "#       ##  # #",
        "##       #  # #",
        "#        #  # #",
        "###     ### ###",
    ]
    assert set("".join(rows)) == {" ", "#"}
