"""One turn by voice with a game in a process of its own, however that was installed.

`python -m support.spoken_turn COMMAND...` does it from a script.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from support.models import model
from support.sound_card import SoundCard, wait_for
from support.talk import DECK

_FLAGS = ["--players", "Ada,Sam:master", "--deck", DECK, "--no-sounds"]
_PATIENCE_SECONDS = 240


def play_a_spoken_turn(card, command, **options):
    """Hear the deal, ask aloud, hear the answer and leave. Returns what was printed."""
    model("ljspeech"), model("whisper")
    speaker = card.record()
    with tempfile.TemporaryDirectory() as folder, Path(folder, "printed").open("wb") as output:
        game = subprocess.Popen(
            [*command, *_FLAGS],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.STDOUT,
            env=os.environ | card.environment,
            **options,
        )

        def printed():
            return Path(output.name).read_text(errors="replace")

        def sounds(since):
            assert game.poll() is None, printed()
            return len(speaker.sounds(since)) > 50

        try:
            wait_for(lambda: sounds(0), lambda: f"the deal:\n{printed()}", _PATIENCE_SECONDS)
            deadline = time.monotonic() + _PATIENCE_SECONDS
            # Nothing tells from outside when the recognizer has loaded, so ask as a player would.
            while "You ask Sam for nines." not in printed():
                assert game.poll() is None and time.monotonic() < deadline, printed()
                speaker.wait_for_quiet(1)
                card.say("Sam, do you have any nines?")
                asked = speaker.now
                speaker.wait(2)
            wait_for(lambda: sounds(asked), lambda: f"the answer:\n{printed()}")
            game.stdin.close()
            assert game.wait(_PATIENCE_SECONDS) == 0, printed()
        finally:
            game.kill()
            game.wait()
        return printed()


if __name__ == "__main__":
    with SoundCard() as card:
        print(play_a_spoken_turn(card, sys.argv[1:]))
