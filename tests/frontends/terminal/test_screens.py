"""The real command on a pseudo-terminal.

Whole games are checked against a twin: the same conversation, run here from the same seed.
"""

import re
import signal
import sys

import pytest
from support.terminal import (
    BACKSPACE,
    CTRL_C,
    CTRL_P,
    DELETE,
    DOWN,
    END,
    ENTER,
    ESCAPE,
    F1,
    F2,
    F3,
    F4,
    F5,
    F6,
    F7,
    F8,
    F9,
    HOME,
    LEFT,
    MODES,
    RIGHT,
    SECRET_GAME,
    TAB,
    WIPE,
    Terminal,
    conversation,
)

from gofish_voice.dialogue import AskFor, Command, Phase, Place, Verb
from gofish_voice.frontends.terminal.text import worded
from gofish_voice.settings import Settings

pytestmark = pytest.mark.slow

THREE = "Ada,Sam:easy,Maya:hard"
PROMPT = "your turn"


def start(mode, *arguments, players=THREE, **options):
    return Terminal(*MODES[mode], "--players", players, "--seed", 1, *arguments, **options)


def squeezed(text):
    return "".join(text.split())


def words(twin, beats):
    return [worded(line, twin.scene(Place.MACHINE).settings.braille) for line in twin.lines(beats)]


def play_by_arrows(terminal, twin):
    """Play to the last book. Returns all that should have been said after the first prompt."""
    said, target, asks = [], None, 0
    while (scene := twin.scene(Place.MACHINE)).phase == Phase.PLAYING:
        asks += 1
        group = scene.hand[-asks % len(scene.hand)]
        steps = scene.hand[::-1][: len(scene.hand) - scene.hand.index(group)]
        stops = [f"{step.label.capitalize()}." for step in steps]
        target = target if target in scene.targets else scene.targets[0]
        if len(scene.targets) > 1:
            stops[0] += f" Ask {scene.seats[target].name}."
        target = scene.targets[(scene.targets.index(target) + 1) % len(scene.targets)]
        stops.append(f"Ask {scene.seats[target].name}.")
        reply = words(twin, twin.act(AskFor(rank=group.rank, target=target)))
        mark = terminal.press(LEFT * len(steps), DOWN, ENTER)
        wait_for_reply(terminal, reply, mark)
        said += stops + reply
    assert scene.phase == Phase.OVER
    assert asks > 5
    return said


def wait_for_reply(terminal, reply, mark):
    terminal.until(lambda: squeezed("".join(reply)) in squeezed(terminal.since(mark)), reply)


def twin_at_first_prompt(terminal, **options):
    twin = conversation(THREE, **options)
    terminal.expect(rf"{PROMPT}|Ask\.")  # The second is the brief one.
    # A key's answer comes after all of the opening, and changes nothing.
    wait_for_reply(terminal, words(twin, twin.act(Command(Verb.COUNTS))), terminal.press(F4))
    return twin


@pytest.mark.parametrize("mode", ["reader", "text"])
def test_a_whole_game_by_arrow_keys_writes_its_sentences_and_not_a_byte_more(mode):
    with start(mode, columns=500) as terminal:
        twin = twin_at_first_prompt(terminal, settings=Settings(screen_reader=mode == "reader"))
        terminal.until(lambda: terminal.raw.endswith("\n"), "the end of the line")
        mark = len(terminal.raw)
        said = [*play_by_arrows(terminal, twin), *words(twin, twin.close())]
        assert terminal.finish() == 0
    assert terminal.raw[mark:] == "".join(f"{line}\r\n" for line in said)
    assert re.fullmatch(r"[A-Za-z0-9 .,:;!?'\-\r\n]+", terminal.raw)


def test_a_whole_game_by_arrow_keys_on_the_rich_screen():
    with start("rich") as terminal:
        twin = twin_at_first_prompt(terminal)
        play_by_arrows(terminal, twin)
        scores = ", ".join(f"{seat.name} {seat.score}" for seat in twin.scene(Place.MACHINE).seats)
        terminal.see(f"Score: {scores}")
        assert terminal.finish() == 0
    assert "Score:" not in terminal.text


def test_a_whole_braille_game_stays_within_forty_cells():
    with start("rich", "--braille") as terminal:
        play_by_arrows(terminal, twin_at_first_prompt(terminal, settings=Settings(braille=True)))
        terminal.expect("F9, talk", terminal.press(F1))
        assert terminal.finish() == 0
    assert max(map(len, terminal.raw.splitlines())) <= 40
    assert "\x1b" not in terminal.raw


@pytest.mark.parametrize("mode", ["rich", "reader"])
def test_typing_editing_completion_history_and_command_keys(mode):
    with start(mode) as terminal:
        twin = twin_at_first_prompt(terminal)
        for key, word in zip(
            (F2, F3, F5, F6, F7, F8),
            ("hand", "books", "turn", "repeat", "earlier", "later"),
            strict=True,
        ):
            wait_for_reply(terminal, words(twin, twin.hear(word)), terminal.press(key))
        plural = twin.scene(Place.MACHINE).hand[-1].plural
        mark = terminal.press("mx", BACKSPACE, "ay", TAB, plural[:-1], TAB, ENTER)
        wait_for_reply(terminal, words(twin, twin.hear(f"maya {plural}")), mark)
        terminal.press(CTRL_P)
        typed = re.compile(f"(> )?[Mm]aya {plural}")
        terminal.until(lambda: typed.fullmatch(terminal.text.splitlines()[-1]), "the last line")
        terminal.press(ESCAPE)
        terminal.until(lambda: not typed.fullmatch(terminal.rows[terminal.screen.cursor.y]), "none")
        assert terminal.finish(CTRL_C) == 0


@pytest.mark.parametrize("mode", ["rich", "reader"])
def test_cursor_keys_edit_typed_text_and_keys_follow_the_settings(mode, home):
    home.mkdir()
    (home / "settings.ini").write_text("keys = hand:y, help:ctrl+g, juggle:f3\n")
    with start(mode) as terminal:
        twin = twin_at_first_prompt(terminal)
        terminal.expect("lacks, juggle")
        wait_for_reply(terminal, words(twin, twin.hear("hand")), terminal.press("y"))
        terminal.expect("Control G, help. Y, hand. F3, books", terminal.press("\x07"))
        plural = twin.scene(Place.MACHINE).hand[-1].plural
        keys = ["xma ", plural[:-1], HOME, DELETE, RIGHT * 3, LEFT, "ya", END, plural[-1], ENTER]
        wait_for_reply(terminal, words(twin, twin.hear(f"maya {plural}")), terminal.press(*keys))
    assert re.search(f"^(> )?maya {plural}$", terminal.text, re.MULTILINE)
    assert terminal.raw.count("juggle") == 1
    assert ("\x1b" in terminal.raw) == (mode == "rich")


@pytest.mark.parametrize("mode", ["rich", "reader"])
def test_a_long_paste_is_refused_whole(mode):
    with start(mode) as terminal:
        twin_at_first_prompt(terminal)
        terminal.expect("1,000", terminal.type("sam twos" + " " * 3000))
        assert terminal.finish() == 0
    assert "for twos" not in terminal.raw


def test_the_rich_screen_keeps_hand_and_score_in_view_and_says_what_enter_will_do():
    with start("rich", "--deck", "7C 2C 3C 7D 2D 3D KC", "--hand-size", 3, rows=12) as terminal:
        terminal.expect(PROMPT)
        terminal.expect("F9", terminal.press(F1, F1, RIGHT, DOWN))
        terminal.see(r"\[two sevens\] a king Score: Ada 0, Sam 0, Maya 0 .*ask Maya for sevens >")


@pytest.mark.parametrize("mode", MODES)
def test_the_cover_leaves_nothing_of_a_hand_on_screen_in_scrollback_or_in_history(mode):
    with Terminal(*MODES[mode], *SECRET_GAME, rows=10) as terminal:
        terminal.expect("Pass to Ada")
        terminal.expect("two fours", terminal.type("ready"))
        terminal.expect("two fours", terminal.type("do I have any fours"))
        terminal.expect("Pass to Ben", terminal.press("nines", ENTER, "fours next"))
        terminal.see("(?i)for nines")
        terminal.expect("two sixes", terminal.press(ESCAPE + CTRL_P * 2, ENTER))
        terminal.see("(?i)" + PROMPT)
        assert not re.search("four|queen", terminal.text + terminal.raw.rpartition(WIPE)[2])
        assert terminal.finish() == 0
    assert not re.search("six|king", terminal.text)
    assert terminal.text
    assert terminal.raw.count(WIPE) == 2
    assert ("\x1b" in terminal.raw.replace(WIPE, "")) == (mode == "rich")
    assert terminal.raw.count("Use headphones or braille.") == (mode == "reader")


@pytest.mark.parametrize("mode", ["rich", "text"])
def test_no_word_is_broken_at_twenty_columns(mode):
    with start(mode, columns=20, rows=16) as terminal:
        twin = twin_at_first_prompt(terminal)
        rules = " ".join(words(twin, twin.hear("rules")))
        terminal.type("rules")
        terminal.until(lambda: rules in " ".join(terminal.text.split()), rules)


def test_zooming_in_lays_out_the_screen_again():
    with start("rich") as terminal:
        twin = twin_at_first_prompt(terminal)
        (hand,) = words(twin, twin.hear("hand"))
        terminal.expect(hand, terminal.press(F2))
        terminal.resize(20, 30)
        terminal.press(ESCAPE)
        terminal.see(rf"{hand} -{{19}} Ada's hand: .* Score: Ada 0")


def colours(terminal):
    rows = (terminal.screen.buffer[y] for y in range(terminal.screen.cursor.y + 1))
    return {(row[x].fg, row[x].bg) for row in rows for x in range(terminal.screen.columns - 1)}


def test_themes_paint_the_whole_screen_and_change_in_mid_game():
    with start("rich", "--theme", "dark") as terminal:
        terminal.until(lambda: {bg for _, bg in colours(terminal)} == {"000000"}, "a dark page")
        terminal.type("light theme")
        terminal.until(lambda: {bg for _, bg in colours(terminal)} == {"ffffff"}, "a light page")
        terminal.see("(?i)" + PROMPT)


def test_no_color_wins_over_a_theme_and_the_choice_still_shows():
    with start("rich", "--theme", "dark", NO_COLOR="1") as terminal:
        terminal.expect(PROMPT)
        terminal.press(RIGHT)
        terminal.see(r"hand: \[.*Enter: ask Sam")
    styles = re.findall(r"\x1b\[([\d;]*)m", terminal.raw)
    assert set(";".join(styles).split(";")) <= {"", "0", "1", "7"}


def test_screen_reader_mode_can_be_turned_on_and_off_in_mid_game():
    with start("rich") as terminal:
        terminal.expect(PROMPT)
        terminal.expect("is on", terminal.type("screen reader on"))
        mark = terminal.raw.rindex("is on")
        terminal.expect(r"Ask Sam\.", terminal.press(RIGHT))
        assert "\x1b" not in terminal.raw[mark:]
        assert "Score:" not in terminal.text
        terminal.type("screen reader off")
        terminal.see("Score: Ada 0")
        assert terminal.finish() == 0


def test_a_dumb_terminal_gets_no_escape_sequence_even_for_the_cover():
    with Terminal(*MODES["rich"], *SECRET_GAME, TERM="dumb") as terminal:
        terminal.expect("Pass to Ada")
        terminal.expect(PROMPT, terminal.press(ENTER))
        terminal.expect("Pass to Ben", terminal.press(LEFT, ENTER))
    assert "\x1b" not in terminal.raw
    assert "fours" not in " ".join(terminal.rows)


@pytest.mark.parametrize(("mode", "ending"), [("rich", "SIGINT"), ("text", "SIGTERM")])
def test_a_signal_leaves_the_terminal_as_it_was_found(mode, ending):
    with start(mode) as terminal:
        twin_at_first_prompt(terminal)
        assert not terminal.process.getecho()
        terminal.process.kill(getattr(signal, ending))
        assert terminal.finish("") == 0
        assert terminal.process.getecho()
    assert "Traceback" not in terminal.raw


def test_in_a_vte_terminal_each_answer_ends_at_the_cursor_so_that_orca_reads_it():
    with start("reader", "--braille", VTE_VERSION="7006") as terminal:
        twin_at_first_prompt(terminal, settings=Settings(braille=True))
        terminal.press(F1, RIGHT)
        terminal.until(lambda: terminal.raw.endswith("Ask Sam.\r\n "), "a space after the stop")
    assert max(map(len, terminal.raw.splitlines())) <= 40


NOTING_CALLS = """
import os, sys
from gofish_voice.cli import main
from gofish_voice.table import Table

def noting(name):
    def note(_):
        with open(os.environ["CALLS"], "a") as calls:
            print(name, file=calls)
    return note

Table.hush, Table.talk = noting("hush"), noting("talk")
sys.exit(main())
"""


@pytest.mark.parametrize("mode", ["rich", "reader"])
def test_every_key_stops_speech_and_two_of_them_open_the_microphone(mode, tmp_path):
    calls = tmp_path / "calls"
    with start(mode, command=[sys.executable, "-c", NOTING_CALLS], CALLS=str(calls)) as terminal:
        terminal.expect(PROMPT)
        terminal.press(" ", RIGHT, "x", BACKSPACE, F9)
        terminal.until(lambda: calls.exists() and calls.read_text().count("talk") == 2, "two talks")
        assert calls.read_text().split() == ["hush", "talk", "hush", "hush", "hush", "hush", "talk"]
