"""Whole games through the live loop, on a simulated clock, with a simulated player in rooms.

    python -m benchmarks.recognition.games VOICES [--games 3] [--languages en es fr] [--verbose]

The player asks in fresh phrases that nothing was fitted to, answers checks, says it another way
when ignored, and corrects a wrong move. Before each ask, two lines of talk are said in the room.
A move that eight utterances have not made is typed, and that game was not played by voice alone.
"""

import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

from gofish_voice.dialogue import Expecting, Phase
from gofish_voice.engine import TookBack
from gofish_voice.speech.recognizers.recognition import RATE

from . import rows, sound
from .cache import Results, options
from .phrases import LANGUAGES, card_word, phrases
from .script import REPORTED, Case
from .split import Part

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from support.simulated_sound import SimulatedSound
from support.voice_game import VoiceGame

MOST_TRIES = 8
TALK_A_TURN = 2
SECONDS_BEFORE_REPEATING = 2
WORDS = {
    "en": {"yes": "Yes.", "no": "No.", "go on": "Continue.", "fix": "No, I said {}."},
    "es": {"yes": "Sí.", "no": "No.", "go on": "Continuar.", "fix": "No, he dicho {}."},
    "fr": {"yes": "Oui.", "no": "Non.", "go on": "Continuer.", "fix": "Non, j'ai dit les {}."},
}


class Player:
    """Ada. She knows only what the game has said to her."""

    def __init__(self, game, results, language, seed, verbose):
        self.game, self.results, self.language, self.verbose = game, results, language, verbose
        self.rng, self.counts = np.random.default_rng(seed), Counter(games=1)
        self.voice = REPORTED.phrase_voices[language][0]
        self.asks = [case for case in phrases(language, REPORTED, "ask") if case.deck == rows.RANKS]
        five = card_word(language, "five")  # Some replies are to a check about fives.
        replies = phrases(language, REPORTED, "reply")
        self.replies = [case for case in replies if five not in case.words.lower()]
        self.talk = rows.heard(phrases(language, REPORTED, "talk"))
        if language == "en":
            self.talk += rows.recorded(results.part, "chatter")

    def play(self):
        while self.playing:
            for _ in range(TALK_A_TURN):
                self.chat()
            if self.playing:
                self.move(self.pick(self.game.scene.hand))
        self.counts["by voice"] += self.game.scene.phase == Phase.OVER and not self.counts["typed"]
        return self.counts

    @property
    def playing(self):
        return self.game.scene.phase in (Phase.PLAYING, Phase.PAUSED)

    @property
    def is_asked(self):
        return self.game.scene.context.expecting == Expecting.YES_NO

    def chat(self):
        lines, before = len(self.game.lines), self.moves()
        self.counts["talk seconds"] += self.say(self.pick(self.talk))
        self.counts.update(talk=1, talk_replies=len(self.game.lines) > lines)
        if self.is_asked and self.playing:
            self.say(self.reply("no", plainly=True))
        self.counts["talk moves"] += self.moves() != before

    def move(self, group):
        self.counts["moves"] += 1
        mistaken = False
        for tries in range(MOST_TRIES):
            before = len(self.game.asks())
            self.say(self.next_words(group, tries, mistaken))
            self.counts["utterances"] += 1
            if played := self.game.asks()[before:]:
                mistaken = played[-1] != group.rank.name.lower()
                self.counts["wrong moves"] += mistaken
                if not mistaken:
                    return
            if not self.playing:
                return
        self.counts["typed"] += 1
        self.game.type(self.game.scene.hand[0].plural)

    def next_words(self, group, tries, mistaken):
        scene = self.game.scene
        if scene.phase == Phase.PAUSED or scene.asleep:
            return self.own(WORDS[self.language]["go on"])
        if self.is_asked:
            offered = next(line for line in self.game.lines[::-1] if line.text == scene.prompt)
            right = offered.about.rank == group.rank if offered.about else mistaken
            return self.reply("yes" if right else "no", plainly=tries > 1)
        if mistaken:
            return self.own(WORDS[self.language]["fix"].format(group.plural))
        fresh = [case for case in self.asks if case.card == scene.deck.card(group.rank).word]
        if fresh and tries % 2 == 0:
            return rows.Clip(self.pick(fresh))
        return self.own(f"{group.plural.capitalize()}.")

    def reply(self, meaning, plainly):
        if plainly:
            return self.own(WORDS[self.language][meaning])
        return rows.Clip(self.pick([case for case in self.replies if case.intent == meaning]))

    def own(self, words):
        return rows.Clip(Case(words, self.voice, language=self.language))

    def pick(self, choices):
        return choices[self.rng.integers(len(choices))]

    def moves(self):
        return self.game.asks(), sum(isinstance(line.event, TookBack) for line in self.game.lines)

    def say(self, clip):
        """Hear the game out, speak, and wait for any reply. Returns the seconds of speech."""
        game, samples, before = self.game, self.results.samples(clip), len(self.game.lines)
        game.wait_to_speak()
        if not game.utter(sound.in_room(samples, self.rng, self.results.part)):
            game.room.say(SECONDS_BEFORE_REPEATING)
        if self.verbose:
            print(f"> {clip.case.words}", *game.lines[before:], sep="\n    ", file=sys.stderr)
        return len(samples) / RATE


def play(results, language, seed, verbose):
    flags = "--players", "Ada,Sam:easy", "--seed", str(seed), "--language", language
    flags += "--recognizer", results.recognizer, "--rate", "400"
    room = SimulatedSound()
    room.echo["spk"] = 0.2
    with tempfile.TemporaryDirectory() as home:
        os.environ["GOFISH_HOME"] = home
        with VoiceGame(room, *flags, patient=True) as game:
            return Player(game, results, language, seed, verbose).play()


def main():
    parser = options(__doc__)
    parser.add_argument("--games", type=int, default=3, help="in each language")
    parser.add_argument("--languages", nargs="+", choices=LANGUAGES, default=LANGUAGES)
    parser.add_argument("--verbose", action="store_true", help="show each exchange")
    args = parser.parse_args()
    results = Results(Part(args.voices, reported=True), args.cache, args.recognizer)
    print(
        "| Language | Games by voice alone | Moves | Utterances a move | Misheard moves "
        "| Talk | Replies to talk | Wrong moves an hour of talk |\n|---|" + "---:|" * 7
    )
    for code in args.languages:
        n = sum((play(results, code, seed, args.verbose) for seed in range(args.games)), Counter())
        print(
            f"| {LANGUAGES[code]} | {n['by voice']} of {n['games']} | {n['moves']} "
            f"| {n['utterances'] / n['moves']:.2f} | {n['wrong moves']} "
            f"| {n['talk']} lines, {n['talk seconds'] / 60:.1f} min "
            f"| {n['talk_replies'] / n['talk']:.0%} "
            f"| {n['talk moves'] * 3600 / n['talk seconds']:.0f} ({n['talk moves']}) |",
            flush=True,
        )


if __name__ == "__main__":
    main()
