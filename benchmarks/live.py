"""Times play through a virtual sound card, and prints a Markdown table. It takes three minutes.

    python benchmarks/live.py [VOICES] [--asks N] [--room-asks N] [--games N] [--voice NAME]
                              [--recognizer whisper]

Needs PulseAudio, flite and the bench extra. Delays are read off recordings of the microphone and
the speaker. Sounds are off, so the first sound of an answer is speech. The stock pipeline is
SpeechRecognition's `listen`, then faster-whisper base (greedy), then the same voice and playback.
With VOICES, asks are also timed in its measured rooms, over a noise that never stops: the rooms
and noises that nothing was fitted to.
"""

import argparse
import math
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import psutil
from recognition.split import SIGNAL_TO_NOISE, Part

from gofish_voice.dialogue import Expecting, Phase
from gofish_voice.engine import Asked
from gofish_voice.speech import models
from gofish_voice.speech.audio.devices import SoundSystem
from gofish_voice.speech.audio.files import read_audio
from gofish_voice.speech.audio.playback import LEAD_IN_SECONDS, Clip, Playback
from gofish_voice.speech.voices import NORMAL, open_voice

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.sound_card import RATE, SoundCard, spoken, wait_for
from support.voice_game import VoiceGame

VOICES = ("rms", "awb", "slt")
IDLE_SECONDS = 6
THINKING_SECONDS = 0.8
LONGEST_WAIT_SECONDS = 4
ASKS_A_NOISE = 4
SPEECH_STRENGTH = 0.08


class Stopwatch:
    def __init__(self, card):
        self.card = card
        self.microphone, self.speaker = card.record("mic"), card.record()

    def say(self, words, room=(1,)):
        """Speak, and return the moment at which the words ended, whatever rings on after them."""
        sound = convolved(words, room)[: len(words) + RATE // 2]
        sound *= SPEECH_STRENGTH / sound[: len(words)].std()
        start = self.microphone.now
        self.card.say(sound, 0.1)
        heard = self.microphone.samples(start)
        end = convolved(heard, sound[::-1]).argmax() - len(sound) + len(words)
        return self.microphone.began + start + end / RATE

    def answer_delay(self, words, room=(1,)):
        """Infinite if there is no answer."""
        self.speaker.wait_for_quiet(0.2)
        start = self.speaker.now
        ended = self.say(words, room)
        late = ended + LONGEST_WAIT_SECONDS
        wait_for(lambda: len(self.speaker.sounds(start)) or time.monotonic() > late, "an answer")
        delays = self.speaker.began + self.speaker.sounds(start) - ended
        return delays[0] if len(delays) and delays[0] > 0 else math.inf

    def last_sound(self):
        self.speaker.wait_for_quiet(0.4)
        return self.speaker.began + self.speaker.sounds(self.speaker.now - 5)[-1]


def convolved(first, second):
    size = len(first) + len(second) - 1
    padded = 1 << size.bit_length()
    return np.fft.irfft(np.fft.rfft(first, padded) * np.fft.rfft(second, padded))[:size]


def time_answer(game, watch, number, room=(1,)):
    """The delay, whether the ask was played at once, its sound, and the answer's first line."""
    while game.scene.context.expecting != Expecting.ASK:  # It checked an ask, or the game is over.
        game.type("yes" if game.scene.phase == Phase.OVER else "no")
        game.type(game.scene.hand[0].plural)
    game.table.hush()
    time.sleep(THINKING_SECONDS)
    group = game.scene.hand[number % len(game.scene.hand)]
    ask = spoken(f"Sam, do you have any {group.plural}?", VOICES[number % len(VOICES)])
    before = len(game.lines)
    delay = watch.answer_delay(ask, room)
    told = game.lines[before:]
    asked = (line.event.ask.rank for line in told if isinstance(line.event, Asked))
    return delay, next(asked, None) == group.rank, ask, told[0].text if told else "Go fish."


@contextmanager
def playing(card, noise):
    noise = np.resize(noise, 60 * RATE) * SPEECH_STRENGTH / noise.std()
    with tempfile.TemporaryFile() as file:
        file.write((noise * 10 ** (-SIGNAL_TO_NOISE / 20)).astype(np.float32).tobytes())
        file.seek(0)
        process = card.play(file)
        try:
            yield
        finally:
            process.kill()


def time_in_rooms(game, watch, part, count):
    rooms, noises, results = part.rooms(), part.noises(), []
    for first in range(0, count, ASKS_A_NOISE):
        with playing(watch.card, read_audio(noises[first * len(noises) // count])):
            time.sleep(1)
            for number in range(first, min(first + ASKS_A_NOISE, count)):
                room = read_audio(rooms[number % len(rooms)])
                results.append(time_answer(game, watch, number, room[abs(room).argmax() :]))
    return results


def time_stopping(game, watch):
    """From a key, and from the end of the word "stop", to the last sound."""
    by_key, by_voice = [], []
    for voice in VOICES:
        for delays in (by_key, by_voice):
            start = watch.speaker.now
            game.type("what are the rules")
            wait_for(lambda since=start: len(watch.speaker.sounds(since)) > 30, "speech")
            if delays is by_key:
                asked = time.monotonic()
                game.table.hush()
            else:
                game.wait_for(lambda: game.voice.interruptible, "echo cancelling")
                asked = watch.say(spoken("Stop!", voice))
                game.wait_until_quiet()
            delays.append(max(watch.last_sound() - asked, 0))
    return by_key, by_voice


def idle_share(game):
    game.table.hush()
    game.wait_for(lambda: not game.voice.speaker._ahead.gi_frame, "likely answers to be made")
    time.sleep(1)
    before = time.process_time()
    time.sleep(IDLE_SECONDS)
    return (time.process_time() - before) / IDLE_SECONDS


def memory_by_game(game, count):
    """Megabytes after each game. One ask a game is spoken, and the rest typed to save time."""
    sizes = []
    for _ in range(count):
        game.table.hush()
        game.utter(f"Any {game.scene.hand[0].plural}?")
        while game.scene.phase == Phase.PLAYING:
            game.type(game.scene.hand[0].plural)
            time.sleep(0.05)
        game.table.hush()
        time.sleep(0.5)  # A sentence in the making holds working memory, which the peak counts.
        sizes.append(psutil.Process().memory_info().rss / 1e6)
        game.type("yes")
    return sizes


def time_stock(card, watch, answers, name):
    import speech_recognition
    from faster_whisper import WhisperModel

    class Source(speech_recognition.AudioSource):
        """In place of `Microphone`, whose PyAudio has no wheel for Linux."""

        SAMPLE_RATE, SAMPLE_WIDTH, CHUNK = RATE, 2, 1024

        def __init__(self):
            options = "--raw", "--channels=1", f"--rate={RATE}", "--latency-msec=20"
            self.process = card.start("parec", *options, stdout=subprocess.PIPE)
            self.stream = self

        def read(self, frames):
            return self.process.stdout.read(frames * self.SAMPLE_WIDTH)

    def answer(text):
        source = Source()
        audio = speech_recognition.Recognizer().listen(source)
        source.process.kill()
        samples = np.frombuffer(audio.get_raw_data(), np.int16).astype(np.float32) / 32768
        list(whisper.transcribe(samples, language="en", beam_size=1)[0])
        playback.play(Clip.of(voice.synthesize(text, NORMAL)))

    whisper = WhisperModel(str(models.fetch("whisper")), compute_type="int8")
    list(whisper.transcribe(answers[0][2], language="en", beam_size=1)[0])
    delays = []
    with closing(open_voice(name)) as voice, closing(Playback(SoundSystem().sink())) as playback:
        time.sleep(LEAD_IN_SECONDS)
        for _, _, ask, text in answers:
            threading.Thread(target=answer, args=(text,), daemon=True).start()
            delays.append(watch.answer_delay(ask))
            playback.stop()
    return delays


def spread(delays):
    low, high = min(delays), max(delays)
    return f"{statistics.median(delays):.2f} s (median of {len(delays)}; {low:.2f} to {high:.2f})"


def room_rows(answers):
    delays = [delay for delay, *_ in answers if delay < math.inf]
    played = sum(played for _, played, *_ in answers)
    return {
        "The same in rooms": spread(delays),
        "Its 95th percentile": f"{np.percentile(delays, 95):.2f} s",
        "Asks in rooms": f"{len(answers)}: {len(delays)} answered, {played} played at once",
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("voices", type=Path, nargs="?")
    parser.add_argument("--asks", type=int, default=9)
    parser.add_argument("--room-asks", type=int, default=20)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--voice", default=models.DEFAULT_VOICE)
    parser.add_argument("--recognizer", default=models.BEST_RECOGNIZER)
    args = parser.parse_args()
    for name in models.default_names():
        models.fetch(name)
    flags = "--players", "Ada,Sam:easy", "--seed", "1", "--no-sounds", "--voice", args.voice
    flags += "--recognizer", args.recognizer
    with SoundCard() as card, tempfile.TemporaryDirectory() as home:
        os.environ.update(card.environment, GOFISH_HOME=home)
        with VoiceGame(card, *flags) as game:
            game.wait_for(lambda: game.voice.listener and game.voice.is_talking, "sound")
            game.wait_for(lambda: game.voice.interruptible, "the greeting")
            idle = idle_share(game)
            sizes = memory_by_game(game, args.games)
            watch = Stopwatch(card)
            answers = [time_answer(game, watch, number) for number in range(args.asks)]
            by_key, by_voice = time_stopping(game, watch)
            part = Part(args.voices, reported=True)
            in_rooms = args.voices and time_in_rooms(game, watch, part, args.room_asks)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
        stock = time_stock(card, watch, answers, args.voice)
    ours = [delay for delay, *_ in answers]
    rows = {
        "End of an ask to the first sound of the answer": spread(ours),
        **(room_rows(in_rooms) if in_rooms else {}),
        "The stock pipeline, in quiet": spread(stock),
        "Times faster": f"{statistics.median(stock) / statistics.median(ours):.1f}",
        "A key, or a recognized word, to silence": spread(by_key),
        'End of the word "stop" to silence': spread(by_voice),
        "Processor while waiting in silence": f"{idle:.1%} of a core",
        "Megabytes after each game": ", ".join(f"{size:.0f}" for size in sizes),
        "Megabytes at the peak": f"{peak:.0f}",
    }
    print("| Measure | Result |\n|---|---|")
    for measure, result in rows.items():
        print(f"| {measure} | {result} |")


if __name__ == "__main__":
    main()
