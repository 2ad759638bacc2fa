import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gofish_voice import Player, Rules, parse_players
from gofish_voice.plan import KIDS_RULES
from gofish_voice.settings import Settings
from gofish_voice.storage import Store

VERSION_1 = (Path(__file__).parent / "fixtures/version-1/settings.ini").read_text(encoding="utf-8")
EDITED = "[Game]\r\nPlayers = Zoë, Sam:HARD\r\nRATE: 250  # quick\r\nMatch-To = 10\r\nPairs=On\r\n"


def written(home, content):
    home.mkdir(exist_ok=True)
    (home / "settings.ini").write_bytes(content if isinstance(content, bytes) else content.encode())
    return Store()


def test_every_setting_survives():
    changed = Settings(
        players=parse_players("Zoë #1,Ben+Mia,Sam:master"),
        rules=Rules(
            end="early",
            exact=True,
            hand_size=3,
            ranks=6,
            show_catch=False,
            match_to=9,
            pairs=True,
            go_again=False,
            head_start="Zoë #1",
            head_start_points=1,
        ),
        kids=True,
        hands="open",
        answer=False,
        detail="brief",
        voice="john",
        rate=500,
        private_device="USB Headset #2",
        screen_reader=True,
        theme="dark",
        microphone="Yeti",
        speaker="HDMI 2",
        patience=150,
        check_asks=True,
        by_name=True,
        scan=True,
        scan_seconds=1.5,
        scan_sound=40,
        keys=(("hand", ","), ("repeat", "space")),
    )
    Store().keep(None, changed)
    assert Store().settings == changed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_an_editor_saves_it(home, encoding):
    store = written(home, EDITED.encode(encoding))
    assert store.take_notices() == []
    assert store.settings == Settings(
        players=parse_players("Zoë,Sam:hard"), rate=250, rules=Rules(match_to=10, pairs=True)
    )


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("rate = fast", "rate cannot be 'fast'; use a whole number from 80 to 500."),
        ("colour = red", "no setting called colour"),
        ("players = Ada,Sam:genius", "not a level"),
        ("players = Ada,,Ben", "needs a name"),
        ("keys = hand", "a colon in each"),
        ("hand_size = 27", "from 1 to 26"),
        ("just words", "name = value"),
        ("authors = yes\nend = early", "cannot end early"),
    ],
)
def test_a_bad_value_is_named_and_the_rest_is_used(home, line, named):
    store = written(home, f"volume = 50\n{line}\n")
    (notice,) = store.take_notices()
    assert named in str(notice)
    assert store.settings == Settings(volume=50)


def test_saving_keeps_comments_bad_lines_and_another_copy_s_changes(home):
    one = written(home, "# mine\nrate = 200 # quick\nvolume = loud\n")
    other = Store()
    one.keep(None, replace(one.settings, rate=300))
    other.keep(None, replace(other.settings, theme="dark"))
    assert (home / "settings.ini").read_text(encoding="utf-8").splitlines() == [
        "# mine",
        "rate = 300 # quick",
        "volume = loud",
        "theme = dark",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "É", "Åsa", "Søren", "João", "D\u2019Arcy"])
def test_a_short_file_with_one_accent(home, encoding, name):
    assert written(home, f"players={name}".encode(encoding)).settings.players == (Player(name),)


@pytest.mark.parametrize("name", ["孵夺蔽苞", "Даша", "محمد", "압옳냠", "Łucja"])
def test_utf_8_is_never_taken_for_windows_1252(home, name):
    store = written(home, VERSION_1.replace("Ben+Mia", name))
    assert store.settings.players[1] == Player(name)


def test_an_empty_file_is_the_defaults(home):
    store = written(home, "")
    assert (store.take_notices(), store.settings) == ([], Settings())


def test_a_file_that_is_not_text_is_named_and_left_alone(home):
    store = written(home, b"\x81\x8d\xff")
    store.keep(None, Settings(rate=300))
    assert "is not UTF-8" in str(*store.take_notices())
    assert (home / "settings.ini").read_bytes() == b"\x81\x8d\xff"


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("voice =  # later", {}),
        ("voice =# later", {}),
        ("rate =", {}),
        ("rate = auto", {}),
        ("rate = 200\npairs = yes\nrate = auto\npairs = auto", {}),
        ("volume = 80%", {"volume": 80}),
        ("volume\xa0=\t80 % ; quiet", {"volume": 80}),
        ("rate = '200 wpm'", {"rate": 200}),
        ("scan seconds = 1,5 s", {"scan_seconds": 1.5}),
        ('speaker = "USB #2" # upstairs', {"speaker": "USB #2"}),
        ("speaker = Ada's AirPods # Ben's broke", {"speaker": "Ada's AirPods"}),
        (
            "keys = hand=j; Next player: page up,",
            {"keys": (("hand", "j"), ("next player", "page up"))},
        ),
        ("kids = yes", {"kids": True, "rules": KIDS_RULES}),
        (
            "kids = yes\nranks = 7",
            {"kids": True, "rules": replace(KIDS_RULES, ranks=7, fit_deck=False)},
        ),
    ],
)
def test_a_value_as_people_type_it(home, line, meant):
    store = written(home, line)
    assert (store.take_notices(), store.settings) == ([], Settings(**meant))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ada and Ben", "Ada,Ben"),
        ("Ada, Ben, AND Sam:hard", "Ada,Ben,Sam:hard"),
        ("Ada & Sandy; Andy,", "Ada,Sandy,Andy"),
        ('"Ada and Ben"', "Ada,Ben"),
        ('"Ada", "Ben"', "Ada,Ben"),
        ("'Ada', 'Sam':easy", "Ada,Sam:easy"),
        ("\u201cAda\u201d and \u2018Ben\u2019", "Ada,Ben"),
        ('"Ben"+"Mia", "Sam:hard" # us', "Ben+Mia,Sam:hard"),
        ('"Mum and Dad", Ada', "Mum and Dad,Ada"),
        ("O'Brien, D'Arcy", "O'Brien,D'Arcy"),
        ("Ada", "Ada"),
    ],
)
def test_players_as_people_list_them(home, typed, meant):
    assert written(home, f"players = {typed}").settings.players == parse_players(meant)


words = st.sampled_from(["Ada", "and", "&", "#1", ";", "O'Hara", '"Ace"', "'Bo'", "小明", "auto"])
phrases = st.lists(words, max_size=3).map(lambda some: " ".join([*some, "Jo"]))


@settings(max_examples=60)
@given(st.lists(phrases, min_size=2, max_size=3), phrases)
def test_any_names_come_back_as_they_were(tmp_path_factory, names, device):
    home = tmp_path_factory.mktemp("home")
    kept = Settings(players=tuple(map(Player, names)), speaker=device)
    Store(home).keep(None, kept)
    assert Store(home).settings == kept


@pytest.mark.parametrize("kids", [True, False])
def test_editing_kids_alone_changes_the_game_and_keeps_one_s_own_rules(home, kids):
    before, after = (Rules(), KIDS_RULES) if kids else (KIDS_RULES, Rules())
    Store().keep(None, Settings(kids=not kids, rules=replace(before, match_to=9)))
    text = (home / "settings.ini").read_text(encoding="utf-8")
    store = written(home, re.sub("kids = .*", f"kids = {kids}", text))
    assert store.settings == Settings(kids=kids, rules=replace(after, match_to=9))


@pytest.mark.parametrize("rules", [Rules(), replace(KIDS_RULES, hand_size=None), KIDS_RULES])
def test_kids_rules_are_kept_over_a_version_1_file(home, rules):
    store = written(home, VERSION_1)
    store.keep(None, replace(store.settings, kids=True, rules=rules))
    assert Store().settings == store.settings


def test_kids_edited_into_a_version_1_file_is_the_kids_game(home):
    edited = VERSION_1.replace("kids = no", "kids = yes")
    assert written(home, edited).settings.rules == Rules(exact=True, ranks=4, match_to=10)
    rules = written(home, edited.replace("ranks = 4", "ranks = 13")).settings.rules
    assert rules == replace(KIDS_RULES, exact=True, match_to=10)


@pytest.mark.parametrize("lines", ["hand_size = 13", "hand_size = 7\nplayers = Ada,Ben,Mia"])
def test_a_remembered_hand_that_cannot_be_dealt_gives_way(home, lines):
    store = written(home, f"kids = yes\nmatch_to = 9\n{lines}")
    assert store.settings.rules == replace(KIDS_RULES, match_to=9)
    assert "hand_size" in str(*store.take_notices())
    store.keep(None, store.settings)
    again = Store()
    assert (again.take_notices(), again.settings) == ([], store.settings)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *(("cp1251", "Маша"), ("cp1252", "Zoë"), ("cp1250", "Michał"), ("mac-roman", "José")),
        *(("shift-jis", "さくら"), ("utf-8", "小明"), ("utf-8-sig", "Zoë"), ("utf-16", "Zoë")),
    ],
)
def test_lines_that_did_not_change_keep_their_bytes(home, encoding, name, ending):
    text = f"# {name}  \n\n  Pairs=On\nplayers = {name}\nrate = 200\n".replace("\n", ending)
    store = written(home, text.encode(encoding))
    rules = replace(store.settings.rules, exact=True)
    store.keep(None, replace(store.settings, rate=300, rules=rules))
    after = text.replace("200", "300") + f"exact = yes{ending}"
    assert (home / "settings.ini").read_bytes() == after.encode(encoding)


@pytest.mark.parametrize("name", ["Петя", "Zoë", "小明"])
def test_a_file_in_windows_1251_is_read_and_takes_any_name(home, name):
    store = written(home, "# Настройки\nplayers = Маша\n".encode("cp1251"))
    assert store.settings.players == (Player("Маша"),)
    store.keep(None, replace(store.settings, players=(Player(name),)))
    assert Store().settings.players == (Player(name),)
    assert (home / "settings.ini").read_bytes().startswith("# Настройки\n".encode("cp1251"))


@pytest.mark.skipif(sys.platform == "win32", reason="links need a special right")
def test_a_linked_file_is_changed_through_its_link(home, tmp_path):
    home.mkdir()
    (tmp_path / "mine.ini").write_text("rate = 200\n")
    (home / "settings.ini").symlink_to(tmp_path / "mine.ini")
    Store().keep(None, Settings(rate=300))
    assert (home / "settings.ini").is_symlink()
    assert (tmp_path / "mine.ini").read_text() == "rate = 300\n"


def test_a_first_save_does_not_remember_what_was_only_detected(home):
    store = Store()
    store.settings = Settings(screen_reader=True)
    store.keep(None, Settings(screen_reader=True, rate=300))
    assert Store().settings == Settings(rate=300)


@pytest.mark.parametrize("name", ["d\u2019arcy", "प्रिया", "ro #1", "bo (jr.)"])
def test_any_nickname_comes_back(name):
    kept = Settings(nicknames=((name, "Rosie"), ("mama", name)))
    Store().keep(None, kept)
    assert Store().settings == kept
