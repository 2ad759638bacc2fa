import ast
import inspect
from copy import copy
from pathlib import Path

from support.talk import DECK, Talk

from gofish_voice import Conversation, Rules
from gofish_voice.dialogue import narration, waiting
from gofish_voice.dialogue.transitions import exits

WAITS = [
    kind
    for name, kind in inspect.getmembers(waiting, inspect.isclass)
    if issubclass(kind, waiting.Wait) and name not in ("Wait", "SeatWait", "_Ready")
]


def test_a_conversation_can_be_stepped_back_and_goes_the_same_way_again():
    talk = Talk(deck=DECK)
    before = talk.conversation.state
    replies = [talk(words) for words in ("nines", "blah", "kings", "new game")]
    after, talk.conversation.state = talk.conversation.state, before
    assert after != before
    assert talk.asks == ()
    assert [talk(words) for words in ("nines", "blah", "kings", "new game")] == replies
    assert talk.conversation.state == after


def test_a_copy_goes_its_own_way():
    talk = Talk(deck=DECK)
    twin = copy(talk.conversation)
    twin.hear("nines")
    assert len(twin.match.game.asks) == 1
    assert talk.conversation.state == Talk(deck=DECK).conversation.state


def test_every_state_but_the_last_has_a_way_out():
    rows = {kind: exits(object.__new__(kind)) for kind in WAITS}
    assert [kind for kind, row in rows.items() if not (row.on or row.takes)] == [waiting.Closed]


def test_narration_never_imports_what_holds_every_hand():
    for path in Path(narration.__file__).parent.glob("*.py"):
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        imported = {node.name for node in nodes if isinstance(node, ast.alias)}
        assert not imported & {"Game", "Match", "SavedGame", "State", "Step"}, path.name


def test_a_match_that_a_program_holds_follows_the_game():
    talk = Conversation("Ada,Sam:hard", Rules(ranks=4, match_to=9), seed=1)
    talk.start()
    match, first_round = talk.match, talk.match.game
    while not match.is_over:
        talk.hear("I don't know")
        talk.hear("yes")
        assert len(match.rounds) < 20
    assert first_round.is_over
    assert max(match.scores) >= 9
