import ast
import inspect
from copy import copy
from pathlib import Path

from support.talk import DECK, Talk

from gofish_voice import Ask, Conversation, Rank, Rules
from gofish_voice.dialogue import narration, waiting
from gofish_voice.dialogue.transitions import MISS, SILENCE, STATES

WAITS = [
    kind
    for name, kind in inspect.getmembers(waiting, inspect.isclass)
    if issubclass(kind, waiting.Wait) and name not in ("Wait", "SeatWait")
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
    rows = {kind: next(STATES[each] for each in kind.__mro__ if each in STATES) for kind in WAITS}
    stuck = [kind for kind, row in rows.items() if row.keys() <= {MISS, SILENCE}]
    assert stuck == [waiting.Closed]


def test_narration_never_imports_what_holds_every_hand():
    for path in Path(narration.__file__).parent.glob("*.py"):
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        imported = {node.name for node in nodes if isinstance(node, ast.alias)}
        assert not imported & {"Game", "Match", "SavedGame", "State", "Step"}, path.name


def test_a_program_reads_the_match_as_it_stands_and_cannot_change_it():
    talk = Conversation("Ada,Sam:hard", Rules(hand_size=2), seed=1, deck="9H 9S KC 2D")
    talk.start()
    talk.match.play(Ask(1, Rank.KING))
    talk.hear("nines")
    assert talk.match.game.asks == (Ask(1, Rank.NINE),)
