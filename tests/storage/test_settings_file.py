from dataclasses import replace

import pytest

from gofish_voice import Rules, parse_players
from gofish_voice.settings import Settings
from gofish_voice.storage import Store

EDITED = "[Game]\r\nPlayers = Zoë, Sam:HARD\r\nRATE: 250  # quick\r\nMatch-To = 10\r\nPairs=On\r\n"


def written(home, content):
    home.mkdir(exist_ok=True)
    (home / "settings.ini").write_bytes(content if isinstance(content, bytes) else content.encode())
    return Store()


def test_every_setting_survives():
    changed = Settings(
        players=parse_players("Zoë #1,Ben+Mia,Sam:master"),
        rules=Rules(end="early", exact=True, hand_size=3, ranks=6, show_catch=False, match_to=9),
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
        ("just words", "name = value"),
        ("authors = yes\nend = early", "cannot end early"),
    ],
)
def test_a_bad_value_is_named_and_the_rest_is_used(home, line, named):
    store = written(home, f"volume = 50\n{line}\n")
    (notice,) = store.take_notices()
    assert named in notice
    assert store.settings == Settings(volume=50)


def test_saving_keeps_comments_bad_lines_and_another_copy_s_changes(home):
    one = written(home, "# mine\nrate = 200 # quick\nvolume = loud\n")
    other = Store()
    one.keep(None, replace(one.settings, rate=300))
    other.keep(None, replace(other.settings, theme="dark"))
    assert (home / "settings.ini").read_text().splitlines() == [
        "# mine",
        "rate = 300 # quick",
        "volume = loud",
        "theme = dark",
    ]
