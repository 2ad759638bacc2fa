"""Ctrl+Z under a real shell with job control."""

import re
import shlex
import signal
from contextlib import contextmanager, suppress

import psutil
import pytest
from support import require_program
from support.terminal import COMMAND, CTRL_D, CTRL_Z, MODES, SECRET_GAME, WIPE, Terminal

pytestmark = pytest.mark.slow

ONE_PERSON = ["--players", "Ada,Sam:easy", "--deck", "9H 2S", "--seed", 1]
AT_PROMPT = r"shell%$"


@contextmanager
def shell_running(*arguments, before="", **options):
    """Dash, unlike bash, leaves the terminal's modes as a stopped program left them."""
    with Terminal(
        "-i", command=[require_program("dash")], PS1="shell% ", ENV="", **options
    ) as shell:
        shell.expect(AT_PROMPT)
        shell.type(before + shlex.join([*COMMAND, *map(str, arguments)]))
        try:
            yield shell
        finally:
            for job in jobs(shell):
                with suppress(psutil.NoSuchProcess):
                    job.kill()
    assert "Traceback" not in shell.raw


def jobs(shell):
    return psutil.Process(shell.process.pid).children()


def expect_shell(shell, mark):
    shell.expect("Type fg .*Stopped.*" + AT_PROMPT, mark)
    assert shell.process.getecho()
    shell.expect("42 " + AT_PROMPT, shell.type("echo $((6 * 7))"))


@pytest.mark.parametrize("mode", ["rich", "reader"])
def test_the_shell_gets_the_terminal_back_and_the_game_carries_on_where_it_was(mode):
    with shell_running(*MODES[mode], *ONE_PERSON) as shell:
        shell.expect("your turn")
        shell.expect("nin$", shell.press("nin"))
        expect_shell(shell, shell.press(CTRL_Z))
        assert "Score:" not in shell.text
        shell.expect("your turn.* nin$", shell.type("fg"))
        shell.expect("for nines", shell.type("es"))

        (game,) = jobs(shell)
        mark = len(shell.raw)
        game.send_signal(signal.SIGTSTP)
        expect_shell(shell, mark)
        shell.expect(AT_PROMPT, shell.type("bg"))
        shell.until(lambda: game.status() == psutil.STATUS_STOPPED, "it to wait for the terminal")
        shell.expect("your turn|ask again", shell.type("fg"))
        shell.expect("Goodbye.*" + AT_PROMPT, shell.press(CTRL_D))
        assert shell.process.getecho()


@pytest.mark.parametrize("mode", ["rich", "reader"])
def test_a_secret_hand_is_wiped_and_stays_covered_until_its_holder_is_ready(mode):
    with shell_running(*MODES[mode], *SECRET_GAME) as shell:
        shell.expect("Pass to Ada")
        shell.expect("two fours", shell.type("ready"))
        expect_shell(shell, shell.press("fours", CTRL_Z, CTRL_Z))
        shell.expect("ready", shell.type("fg"))
        shell.expect("x$", shell.press("x"))
        assert not re.search("four|nine", shell.text + shell.raw.rpartition(WIPE)[2])
        shell.expect("two fours", shell.type("\x15ready"))


def test_a_suspended_game_can_be_killed_without_bringing_it_back():
    with shell_running(*MODES["rich"], *ONE_PERSON) as shell:
        shell.expect("your turn")
        expect_shell(shell, shell.press(CTRL_Z))
        (game,) = jobs(shell)
        game.terminate()
        game.resume()
        shell.until(lambda: not game.is_running() or game.status() == "zombie", "the game to end")
        shell.expect("Goodbye")


def test_a_hand_is_wiped_when_the_input_is_a_pipe_too():
    with shell_running("--text", *SECRET_GAME, before="{ echo ready; cat; } | ") as shell:
        shell.expect("two fours")
        expect_shell(shell, shell.press(CTRL_Z))
        assert "fours" not in shell.text
