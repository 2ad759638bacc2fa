import json
import os
import socket
import stat
import subprocess
import sys
from dataclasses import fields
from types import SimpleNamespace

import psutil
import pytest

from gofish_voice.engine import Rules, SetupError
from gofish_voice.frontends.web import guards, pictures
from gofish_voice.frontends.web.addresses import home_address
from gofish_voice.frontends.web.guards import RefusedError
from gofish_voice.frontends.web.history import Journal
from gofish_voice.frontends.web.keys import Keyring
from gofish_voice.language import load_language

URL = "http://127.0.0.1:8052/"


def test_keys_last_in_a_file_that_only_their_owner_reads(tmp_path):
    path = tmp_path / "new" / "seats.json"
    key = Keyring(path, URL, pytest.fail).key("Ada")
    assert Keyring(path, URL, pytest.fail).key("Ada") == key
    assert sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize("text", ["", "[]", '{"Ada": 1}', '{"Ada": ["", ""]}', '{"Ada": [1, 2]}'])
def test_a_damaged_file_of_keys_opens_no_seat(tmp_path, text):
    (tmp_path / "seats.json").write_text(text)
    keyring = Keyring(tmp_path / "seats.json", URL, pytest.fail)
    with pytest.raises(RefusedError):
        keyring.use("", "phone")
    assert len(keyring.key("Ada").token) == 22


def test_keys_that_cannot_be_saved_warn_once_and_still_work(tmp_path):
    (tmp_path / "file").touch()
    warnings = []
    keyring = Keyring(tmp_path / "file" / "seats.json", URL, warnings.append)
    for name in ("Ada", "Ben"):
        keyring.use(keyring.key(name).token, "phone")
        assert keyring.owner(keyring.key(name).token, "phone") == name
    assert len(warnings) == 1


def test_wrong_codes_are_limited_across_devices_for_a_minute(tmp_path, monkeypatch):
    now = [0]
    monkeypatch.setattr(guards, "time", SimpleNamespace(monotonic=lambda: now[0]))
    keyring = Keyring(tmp_path / "seats.json", URL, pytest.fail)
    ada, absent = keyring.key("Ada"), keyring.key("Ben")
    for device in range(10):
        with pytest.raises(RefusedError, match="No seat"):
            keyring.redeem(absent.code, ["Ada"], str(device))
    with pytest.raises(RefusedError, match="wait a minute"):
        keyring.redeem(ada.code, ["Ada"], "another")
    now[0] = 60
    assert keyring.redeem(f"{ada.code[:3]} {ada.code[3:]}", ["Ada"], "another") == ada.token


@pytest.fixture
def address_among(monkeypatch):
    def address_among(down=(), **adapters):
        states = {name: SimpleNamespace(isup=name not in down) for name in adapters}
        addresses = {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in adapters.items()
        }
        monkeypatch.delenv("GOFISH_ADDRESS", raising=False)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        return home_address()

    return address_among


def test_phones_get_the_home_network_and_never_a_public_address(address_among):
    others = {"lo": "127.0.0.1", "eth1": "203.0.113.9"}
    assert address_among(**others) is None
    others |= {"docker0": "172.17.0.1", "virbr0": "192.168.122.1", "tun0": "10.8.0.2"}
    assert address_among(**others, wlan0="10.0.0.7") == "10.0.0.7"


@pytest.mark.parametrize("address", ["kitchen", "0.0.0.0"])
def test_a_chosen_address_must_be_one_address(monkeypatch, address):
    monkeypatch.setenv("GOFISH_ADDRESS", address)
    with pytest.raises(SetupError, match="GOFISH_ADDRESS"):
        home_address()


def test_an_adapter_that_is_down_is_passed_over(address_among):
    assert address_among(["eth0"], eth0="192.168.1.5", wlan0="10.0.0.7") == "10.0.0.7"


@pytest.mark.slow
def test_an_address_that_is_not_this_computers_is_named_as_the_fault():
    # The address is set aside for examples, so no computer has it and binding to it fails.
    environment = os.environ | {"GOFISH_ADDRESS": "192.0.2.1"}
    command = [sys.executable, "-m", "gofish_voice", "serve", "--text", "--lan", "--port=0"]
    run = subprocess.run(command, capture_output=True, text=True, input="", env=environment)
    assert run.returncode == 2
    assert run.stderr.startswith("GOFISH_ADDRESS is not an address of this computer")


def test_a_team_key_of_the_first_release_seats_a_phone_for_each_member(tmp_path):
    (tmp_path / "seats.json").write_text(json.dumps({"Ben+Mia": [token := "b" * 22, "222222"]}))
    for device in ("one", "two"):
        Keyring(tmp_path / "seats.json", URL, pytest.fail).use(token, device)
    keyring = Keyring(tmp_path / "seats.json", URL, pytest.fail)
    assert [keyring.owner(token, device) for device in ("one", "two", "3")] == ["Ben", "Mia", None]
    with pytest.raises(RefusedError, match="in use"):
        keyring.use(token, "3")


def test_a_damaged_history_keeps_its_whole_records_and_few_games_are_kept(home):
    journal = Journal()
    for game in range(15):
        journal.turn_to(f"game-{game}")
        journal.write("Ada", [{"text": "first"}])
    with (home / "history" / "game-14.jsonl").open("ab") as file:
        file.write(b'\n7\n["Ada", [3]]\n\xff\n["Ada", [{"te')
    journal.write("Ben", [{"text": "secret"}])
    journal.write("Ada", [{"text": "second"}])
    assert [line["text"] for line in journal.read("Ada")] == ["first", "second"]
    assert len(list((home / "history").glob("*.jsonl"))) <= 11


def test_every_line_that_the_page_picks_out_is_still_in_the_wording():
    groups = (pictures.OPENINGS, pictures.FINDINGS, pictures.TOPICS)
    assert all(load_language().entry(f"wording.{key}") for keys in groups for key in keys)


def test_the_form_has_every_rule():
    rules = {field.name for field in fields(Rules)} - {"animals"}  # That one is a deck.
    assert set(load_language().entry("page.options")) == rules | {"kids", "practice", "hands"}


def test_without_lan_only_this_computer_is_served(serve):
    server = serve("--players=Ada,Sam:easy")
    # On Windows, a virtual environment's python is a launcher with the real one as its child.
    launcher = psutil.Process(server.process.pid)
    sockets = [s for part in (launcher, *launcher.children()) for s in part.net_connections()]
    assert [s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN] == ["127.0.0.1"]

    command = [sys.executable, "-m", "gofish_voice", "serve", "--text", f"--port={server.port}"]
    second = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert second.returncode == 2
    assert (
        second.stderr
        == f"Port {server.port} is in use or not allowed; choose another with --port.\n"
    )
