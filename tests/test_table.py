import pytest
from support.talk import DECK, text_of

from gofish_voice import Rank, parse_cards, parse_players
from gofish_voice.dialogue import KIDS_RULES, AskFor, Conversation, Origin, Phase, Place
from gofish_voice.plan import Plan
from gofish_voice.settings import Settings
from gofish_voice.storage import Store
from gofish_voice.table import Frontend, Said, Table


class Recorder(Frontend):
    def __init__(self):
        self.lines, self.hushes = [], 0

    def present(self, lines, scene):
        self.lines += lines

    def hush(self):
        self.hushes += 1


@pytest.fixture
def conversation():
    plan = Plan(parse_players("Ada,Ben"))
    return Conversation(plan, Settings(), deck=parse_cards(DECK), own_devices=True)


def played(conversation, viewers, *inputs):
    table = Table(conversation, Store())
    recorders = [Recorder() for _ in viewers]
    for recorder, viewer in zip(recorders, viewers, strict=True):
        table.attach(recorder, viewer)
    for said in inputs:
        table.submit(said)
    table.stop()
    table.run()
    return recorders


def test_each_line_reaches_only_its_audience(conversation):
    recorders = played(conversation, [0, 1, Place.MACHINE, Place.PUBLIC], Said("kings"))
    audiences = [{line.audience for line in recorder.lines} for recorder in recorders]
    assert audiences == [{None, 0}, {None, 1}, {None}, {None}]


def test_a_doubled_tap_plays_once(conversation):
    tap = Said(intent=AskFor(Rank.NINE, target=1), sender=0, moment=1)
    (ada,) = played(conversation, [0], tap, tap)
    assert len(conversation.match.game.asks) == 1
    assert "nothing was played" in text_of(ada.lines)


@pytest.mark.parametrize(("words", "hushes"), [("stop", 1), ("score", 1), ("nice weather", 0)])
def test_only_words_meant_for_the_game_cut_its_speech(conversation, words, hushes):
    (machine,) = played(conversation, [Place.MACHINE], Said(words, Origin.ROOM))
    assert machine.hushes == hushes


def test_a_silent_child_is_nudged_and_then_left_in_a_pause(monkeypatch):
    monkeypatch.setattr("gofish_voice.dialogue.conversation._PATIENCE_SECONDS", 0.01)
    plan = Plan(parse_players("Mia,Sam:easy"), KIDS_RULES, kids=True)
    table = Table(Conversation(plan, Settings(), seed=1), Store())

    class Parent(Recorder):
        def present(self, lines, scene):
            super().present(lines, scene)
            if scene.phase == Phase.PAUSED:
                table.stop()

    table.attach(parent := Parent())
    table.run()
    assert "You can ask for" in text_of(parent.lines)
    assert "have a rest" in text_of(parent.lines)
