"""What the judge is told, and the voice print taught, as a real conversation goes on."""

from dataclasses import replace

import pytest
from support.talk import DECK, Talk

from gofish_voice.dialogue import understand
from gofish_voice.engine import Rank
from gofish_voice.frontends.voice.attention import Attention
from gofish_voice.frontends.voice.judging import Heard
from gofish_voice.frontends.voice.judging.clues import Chance
from gofish_voice.storage.voice_prints import Take, VoicePrints

TAKE = Take("model", 2, b"\1\2")


class Game:
    def __init__(self, folder, players="Ada,Sam:hard", **options):
        self.now, self.notices, self.prints = 0.0, [], VoicePrints(folder)
        self.talk = Talk(players, deck=DECK, **options)
        self.attention = Attention(
            self.prints, self.talk.scene, self.notices.append, lambda: self.now
        )

    def say(self, text, sure=True, ignored=False):
        intent = replace(understand(text, self.talk.scene.context, spoken=True), sure=sure)
        chances = (Chance(text, intent, 0.6),)
        heard = Heard(text, None if ignored else intent, "act", False, (), chances, TAKE)
        self.attention.settled(heard)
        if not ignored:
            self.talk(text, spoken=True, sure=sure)
            self.attention.follow(self.talk.last, self.talk.scene)

    @property
    def clues(self):
        return self.attention.clues(1.0)


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path)


def test_the_hand_is_a_clue_only_where_its_check_could_be_said(game, tmp_path):
    assert game.clues.held == {group.rank for group in game.talk.scene.hand} != set()
    secret = Game(tmp_path, "Ada,Ben", hands="private")
    secret.say("ready")
    assert secret.talk.scene.hand and secret.clues.held is None


def test_a_refusal_is_remembered_until_the_next_move(game):
    game.say("nines", sure=False)
    game.say("no")
    assert [each.rank for each in game.clues.refused] == [Rank.NINE]
    assert [each.intent.rank for each in game.clues.earlier] == [Rank.NINE]
    game.say("fours")
    assert not (game.clues.refused or game.clues.earlier)


def test_a_doubtful_reply_counts_towards_its_repeat_and_no_longer(game):
    game.say("nines", sure=False)
    game.say("yes", sure=False)
    assert [each.intent.verb for each in game.clues.earlier] == ["ask", "yes"]
    game.say("no")
    assert [each.intent.verb for each in game.clues.earlier] == ["ask"]


def test_a_doubtful_no_does_not_rule_the_guess_out(game):
    game.say("nines", sure=False)
    game.say("no", sure=False)
    assert game.talk.scene.context.expecting == "ask" and not game.clues.refused


def test_a_try_that_went_unanswered_counts_only_for_a_while(game):
    game.say("nines", sure=False, ignored=True)
    assert game.clues.earlier
    game.now += 60
    assert not game.clues.earlier


@pytest.mark.parametrize(
    ("consent", "said", "answer", "kept"),
    [
        (True, "nines", "yes", {"nine": 1}),
        (False, "nines", "yes", {}),
        (True, "nines", "no", {}),
        (True, "nines", "no, fours", {}),
        (True, "any nines", "yes", {}),
    ],
)
def test_only_a_confirmed_word_teaches_and_only_with_consent(game, consent, said, answer, kept):
    game.prints.keep_learning("Ada", consent)
    game.say(said, sure=False)
    game.say(answer)
    assert game.prints.words("Ada") == kept


def test_the_print_is_that_of_the_seat_on_turn_and_forgetting_works_at_once(game):
    game.prints.add("Ada", "nine", TAKE)
    game.prints.add("Ben", "four", TAKE)
    assert game.clues.takes == {"nine": [TAKE]}
    game.prints.forget("Ada")
    assert game.clues.takes == {}


def test_a_damaged_print_is_told_of_once_and_play_goes_on(game):
    game.prints.path("Ada").write_text("{")
    assert game.clues.takes == game.clues.takes == {}
    [notice] = game.notices
    assert "Ada's voice print cannot be read" in str(notice)
