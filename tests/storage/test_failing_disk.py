"""Every storage operation, with the disk failing at each of its writes in turn."""

import itertools
import os
import shutil
import ssl
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import pytest

from gofish_voice import Match, Rules, TakeBack, parse_players
from gofish_voice.frontends.web.history import Journal
from gofish_voice.frontends.web.https import tls_context
from gofish_voice.frontends.web.keys import Keyring
from gofish_voice.language import load_deck, load_language
from gofish_voice.saved import SavedGame
from gofish_voice.settings import Settings
from gofish_voice.storage import Store
from gofish_voice.storage.decks.shelf import Kept, Shelf, photo_id
from gofish_voice.storage.voice_prints import Take, VoicePrintError, VoicePrints

WRITES = [(os, "fsync"), (Path, "replace"), (Path, "unlink"), (Path, "mkdir"), (os, "open")]


class Disk:
    """Refuses the writes whose numbers are in `failing`."""

    def __init__(self, patch, failing=()):
        self.failing, self.writes = failing, 0
        for owner, name in WRITES:
            real = (lambda _: None) if name == "fsync" else getattr(owner, name)
            patch.setattr(owner, name, self._counted(real))

    def _counted(self, real):
        def write(*args, **options):
            if args[1:2] == (os.O_RDONLY,):  # os.open is used for reading too.
                return real(*args, **options)
            self.writes += 1
            if self.writes in self.failing:
                raise OSError(28, "No space left on device")
            return real(*args, **options)

        return write


def dealt(key):
    return SavedGame(Match(parse_players("Zoë:hard,Sam:easy"), Rules(ranks=4), key), key=key)


def played(game, asks=1000):
    match = game.match.copy()
    for _ in range(asks):
        if not match.is_over:
            match.play(match.computer_ask())
    return replace(game, match=match)


def evening(store):
    """A deal, an older game resumed, a win taken back and won again, and a game left unfinished."""
    (older,) = store.unfinished_games()
    won = played(dealt(3))
    undone = replace(won, match=won.match.copy())
    undone.match.play(TakeBack(won.match.game.asks[-1].target ^ 1))
    games = [dealt(2), older, played(older, 1), None, played(dealt(3), 1), won, undone]
    return [*games, played(undone), dealt(4), played(dealt(4), 2), dealt(5)]


@pytest.fixture
def before(tmp_path):
    store = Store(tmp_path / "before")
    store.keep(played(dealt(1), 2), Settings(volume=50))
    store.close()
    return tmp_path / "before"


def found(home):
    store = Store(home)
    games = {game.match.seed: game.match for game in store.unfinished_games()}
    assert store.take_notices() == []
    return games, store.results(), store.settings


@pytest.mark.slow
@pytest.mark.parametrize("lasting", [1, 10_000], ids=["once", "from then on"])
def test_no_failure_costs_a_game_and_all_is_written_once_there_is_room(before, tmp_path, lasting):
    games = evening(Store(before))
    wanted = {1: games[2].match, 4: games[-2].match}, [games[-4].result], Settings(volume=80)
    for first in itertools.count(1):
        home = shutil.copytree(before, tmp_path / str(first))
        store = Store(home, served="flags")
        store.unfinished_games()
        with pytest.MonkeyPatch.context() as patch:
            disk = Disk(patch, range(first, first + lasting))
            for game in games:
                store.keep(game, Settings(volume=80))
                assert (home / "games" / f"{games[1].key}.json").exists()
            if disk.writes < first:
                break
            disk.failing = ()
            # Windows lets nobody read a lock that is held.
            killed = shutil.copytree(
                home, tmp_path / f"{first}-killed", ignore=shutil.ignore_patterns("locks")
            )
            saved, _, settings = found(killed)
            assert saved[1] in (games[1].match, games[2].match)
            assert settings.volume in (50, 80)
            store.keep(games[-1], Settings(volume=80))
        store.close()
        assert found(home) == wanted
        assert Store(home, served="flags").table_game().match == games[-1].match
    assert first > 50


def test_a_full_disk_never_deletes_the_game_that_is_resumed_after_a_new_deal(before, monkeypatch):
    store = Store(before, served="flags")
    store.keep(dealt(2), store.settings)
    (older,) = store.unfinished_games()
    with monkeypatch.context() as patch:
        Disk(patch, range(10_000))
        for game in older, older, played(older, 1):
            store.keep(game, store.settings)
    store.close()
    assert found(before)[0] == {1: older.match}


def deck_with_photo(name, photo):
    deck = load_deck(load_language(), "animals")
    cards = (replace(deck.cards[0], picture=photo_id(photo)), *deck.cards[1:])
    return Kept(replace(deck, name=name, cards=cards)), {photo_id(photo): photo}


def decks_and_prints(home):
    shelf = Shelf(lambda notice: pytest.fail(str(notice)), home)
    decks = {each.deck.name: shelf.photo(each.deck.cards[0].picture) for each in shelf.all()}
    return decks, VoicePrints(home / "voices").load("Ada")


TAKE = Take("model", 2, b"1234")
OPERATIONS = {
    "add a deck": lambda shelf, _: shelf.keep(*deck_with_photo("Toys", b"ball")),
    "change a deck": lambda shelf, _: shelf.keep(*deck_with_photo("Pets", b"dog")),
    "remove a deck": lambda shelf, _: shelf.remove("Pets"),
    "learn a word": lambda _, prints: prints.add("Ada", "cat", TAKE),
    "keep learning": lambda _, prints: prints.keep_learning("Ada", True),
    "forget a voice": lambda _, prints: prints.forget("Ada"),
}


@pytest.mark.parametrize("operation", OPERATIONS)
def test_a_failure_leaves_decks_and_voice_prints_as_they_were_or_as_meant(tmp_path, operation):
    def attempt(home, failing):
        shutil.copytree(before, home)
        with pytest.MonkeyPatch.context() as patch, suppress(OSError, VoicePrintError):
            disk = Disk(patch, failing)
            OPERATIONS[operation](Shelf(print, home), VoicePrints(home / "voices"))
        return decks_and_prints(home), disk.writes

    before = tmp_path / "before"
    for name in "Pets", "Family":
        Shelf(print, before).keep(*deck_with_photo(name, b"cat"))
    VoicePrints(before / "voices").add("Ada", "duck", TAKE)
    old, (new, writes) = decks_and_prints(before), attempt(tmp_path / "after", ())
    assert old != new
    for first in range(1, writes + 1):
        assert attempt(tmp_path / str(first), range(first, 10_000))[0] in (old, new)


@contextmanager
def failing_from(first):
    with pytest.MonkeyPatch.context() as patch:
        yield Disk(patch, range(first, 10_000))


def each_failure(before, operation):
    """Runs it on a copy of the folder for each of its writes, with the disk full from there on."""
    for first in itertools.count(1):
        home = shutil.copytree(before, before.with_name(f"failing-{first}"))
        with failing_from(first) as disk:
            outcome = operation(home)
        if disk.writes < first:
            assert first > 2
            return
        yield home, outcome


def keyring(home, told=None):
    return Keyring(home / "seats.json", "http://127.0.0.1/", [].append if told is None else told)


SEAT_CHANGES = {
    "invite a player": lambda keys: keys.key("Cy"),
    "take a seat": lambda keys: keys.use(keys.key("Ben").token, "Ben's phone"),
    "give a new code": lambda keys: keys.renew("Ben"),
}


@pytest.mark.parametrize("change", SEAT_CHANGES)
def test_a_failure_is_told_once_and_locks_nobody_out_of_their_seat(tmp_path, change):
    def operation(home):
        told = []
        keys = keyring(home, told.append)
        SEAT_CHANGES[change](keys)
        return keys, told

    old = keyring(tmp_path / "before")
    ada, ben = old.key("Ada").token, old.key("Ben")
    old.use(ada, "Ada's phone")
    for home, (keys, told) in each_failure(tmp_path / "before", operation):
        assert [message.key for message in told] == ["page.terminal.keys_not_saved"]
        restarted = keyring(home)
        assert keys.owner(ada, "Ada's phone") == restarted.owner(ada, "Ada's phone") == "Ada"
        assert restarted.key("Ben") == ben

        keys.renew("Di")  # Once there is room, the next change writes the one that was refused.
        for name in ("Ada", "Ben", "Cy", "Di"):
            assert keys.key(name) == keyring(home).key(name)


def history(game):
    journal = Journal()
    journal.turn_to(game)
    return [line["text"] for line in journal.read("Ada")]


def test_a_failure_costs_a_phone_only_the_lines_that_were_refused(tmp_path, monkeypatch):
    def tell(home, games, texts):
        monkeypatch.setenv("GOFISH_HOME", str(home))
        journal = Journal()
        for game, text in itertools.product(games, texts):
            journal.turn_to(game)
            journal.write("Ada", [{"text": text}])

    tell(tmp_path / "before", [*"0123456789", "old"], ["one"])
    for game in range(10):
        os.utime(tmp_path / "before" / "history" / f"{game}.jsonl", (game, game))
    told = ["two", "three"]
    for home, _ in each_failure(tmp_path / "before", lambda home: tell(home, ["old", "new"], told)):
        tell(home, ["old", "new"], ["four"])
        assert history("old") in (["one", *told[:count], "four"] for count in range(3))
        assert history("new") in ([*told[:count], "four"] for count in range(2))


def test_a_line_of_history_that_a_full_disk_cut_short_spoils_no_other(home):
    journal = Journal()
    journal.turn_to("game")
    journal.write("Ada", [{"text": "one"}])
    (file,) = (home / "history").iterdir()
    kept = file.stat().st_size
    journal.write("Ada", [{"text": "two"}])
    whole = file.read_bytes()
    for size in range(kept, len(whole)):
        file.write_bytes(whole[:size])
        journal.write("Ada", [{"text": "three"}])
        assert history("game") == ["one", "three"]


def served_certificate(context):
    """What a phone is shown, by a handshake in memory."""
    phone = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    phone.check_hostname, phone.verify_mode = False, ssl.CERT_NONE
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    client, server = phone.wrap_bio(down, up), context.wrap_bio(up, down, server_side=True)
    for side in (client, server) * 2:
        with suppress(ssl.SSLWantReadError):
            side.do_handshake()
    return client.getpeercert(binary_form=True)


@pytest.mark.parametrize("earlier", [None, b"damaged"])
def test_a_failure_leaves_no_half_certificate_and_phones_are_still_encrypted(tmp_path, earlier):
    def certificate(home, address, warn=pytest.fail):
        return served_certificate(tls_context(home / "certificates", address, warn))

    def operation(home):
        told = []
        return certificate(home, "127.0.0.2", told.append), told

    other = certificate(tmp_path / "before", "127.0.0.1")
    if earlier:
        (tmp_path / "before" / "certificates" / "127.0.0.2.pem").write_bytes(earlier)
    for home, (shown, told) in each_failure(tmp_path / "before", operation):
        assert shown not in (None, other)
        assert [message.key for message in told] == ["page.terminal.certificate_not_saved"]
        Store(home)  # It sweeps away what was half written.
        assert {path.suffix for path in (home / "certificates").iterdir()} == {".pem"}
        assert certificate(home, "127.0.0.1") == other
        assert certificate(home, "127.0.0.2") == certificate(home, "127.0.0.2")
