import os
import subprocess
import sys

import psutil
import pytest
from support.terminal import COMMAND

pytestmark = pytest.mark.slow

GAME = ["--text", "--no-screen-reader", "--players", "Ada,Sam:easy", "--deck", "9H 9S", "--seed=1"]


def play(typed, *arguments, command=COMMAND, **variables):
    done = subprocess.run(
        [*command, *GAME, *arguments],
        input=typed,
        capture_output=True,
        env=os.environ | variables,
        timeout=60,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


def start():
    pipe = subprocess.PIPE
    return subprocess.Popen([*COMMAND, *GAME], stdin=pipe, stdout=pipe, stderr=pipe)


def test_a_byte_order_mark_crlf_and_an_unterminated_last_line_all_count():
    plain = play(b"hand\nnines\n")
    assert "Sam for nines" in plain
    assert "\x1b" not in plain
    assert play(b"\xef\xbb\xbfhand\r\nnines", PYTHONUTF8="1").count("Sam for nines") == 1


def test_pipes_never_load_prompt_toolkit():
    script = (
        "import sys; from gofish_voice.cli import main; main(); "
        "print('loaded' if 'prompt_toolkit' in sys.modules else 'spared')"
    )
    assert play(b"nines\n", command=[sys.executable, "-c", script]).split()[-1] == "spared"


def test_bad_bytes_and_a_name_that_cannot_be_encoded_do_not_stop_the_game():
    typed = b"\xff\xfe\x00\x1b[2J\nnines\n"
    output = play(typed, "--players", "Zoë,Sam:easy", PYTHONIOENCODING="ascii")
    assert "Zo?" in output
    assert "Sam for nines" in output


def test_a_cover_writes_no_escape_sequence_to_a_pipe():
    typed = b"ready\nnines\nready\n"
    output = play(typed, "--players", "Ada,Ben", "--hands", "private", "--deck", "9H 2S")
    assert "Pass to" in output
    assert "\x1b" not in output


def test_an_endless_line_is_refused_once_and_not_kept():
    with start() as game:
        game.stdin.write(b"nines " * 20_000)
        # By its first reply the game has loaded all that it needs.
        assert any(b"1,000" in line for line in game.stdout)
        before = psutil.Process(game.pid).memory_info().rss
        for _ in range(60):
            game.stdin.write(b"x" * 1_000_000)
        grown = psutil.Process(game.pid).memory_info().rss - before
        output, errors = game.communicate(b"\nnines\n", timeout=60)
    assert grown < 30_000_000
    assert (output.count(b"1,000"), output.count(b"Sam for nines"), errors) == (0, 1, b"")


def test_a_closed_output_ends_the_game_quietly_while_input_is_still_open():
    with start() as game:
        game.stdout.readline()
        game.stdout.close()
        game.stdin.write(b"hand\n")
        game.stdin.flush()
        assert (game.wait(60), game.stderr.read()) == (0, b"")


def test_asking_for_the_keys_lists_them_as_they_are_remapped(home):
    home.mkdir()
    (home / "settings.ini").write_text("keys = hand: page up, next player: n\n")
    output = play(b"what are the keys\n")
    assert "N, next player." in output
    assert "Page Up, hand." in output
