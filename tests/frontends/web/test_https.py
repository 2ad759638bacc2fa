"""Phones get the table over HTTPS, are warned once, and keep the seats that they had before it."""

import json
import shutil
import ssl
import stat
import sys
from datetime import timedelta
from pathlib import Path

import pytest
from support.browser import PHONE, PHONE_ADDRESS

from gofish_voice.engine import SetupError
from gofish_voice.frontends.web import https
from gofish_voice.language import load_language

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.mark.slow
def test_the_plain_address_gives_nothing_of_the_game(serve, clients, home):
    server = serve("--lan", "--players=Ada,Ben")
    seat = clients.visit(server.phone_url, server.token("Ada"))
    for code in ("en", "es", "fr"):
        status, _, page = clients.get(server.plain_url, **{"Accept-Language": f"{code}-CA,de"})
        assert (status, "Ada" in page) == (200, False)
        assert load_language(code).text("page.labels.warning_title").encode() in page.encode(
            "latin-1"
        )
    for path in ("events", "pictures/openmoji-1F34E", "decks"):
        assert clients.get(server.plain_url + path)[0] == 403
    assert clients.fetch("POST", f"{server.plain_url}messages/{seat.id}", "{}")[0] == 403
    assert clients.visit(server.url).view["role"] == "host"

    kept = home / "certificates" / f"{PHONE_ADDRESS}.pem"
    served = ssl.get_server_certificate((PHONE_ADDRESS, server.port))
    assert served in kept.read_text()
    assert sys.platform == "win32" or stat.S_IMODE(kept.stat().st_mode) == 0o600
    server.kill()
    assert ssl.get_server_certificate((PHONE_ADDRESS, serve(*server.flags).port)) == served


def test_a_certificate_is_made_anew_only_if_it_is_damaged_or_ending(tmp_path, monkeypatch):
    def certificate():
        https.tls_context(tmp_path, "192.168.1.20", pytest.fail)
        return (tmp_path / "192.168.1.20.pem").read_bytes()

    first = certificate()
    https.tls_context(tmp_path, "10.0.0.7", pytest.fail)
    assert certificate() == first
    (tmp_path / "192.168.1.20.pem").write_bytes(first[:-100])
    monkeypatch.setattr(https, "_LIFETIME", timedelta(days=3))
    assert len({first, first[:-100], certificate(), certificate()}) == 4


def test_a_certificate_that_cannot_be_saved_warns_and_still_serves(tmp_path):
    (tmp_path / "file").touch()
    warnings = []
    assert https.tls_context(tmp_path / "file" / "certificates", "10.0.0.7", warnings.append)
    assert [warning.key for warning in warnings] == ["page.terminal.certificate_not_saved"]


def test_a_certificate_that_can_be_written_nowhere_names_the_flag(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "file"))
    with pytest.raises(SetupError, match="--no-https"):
        https.tls_context(tmp_path / "file" / "certificates", "10.0.0.7", pytest.fail)


@pytest.mark.slow
def test_a_qr_code_explains_the_warning_once_and_the_phone_stays_awake(serve, visit):
    server = serve("--lan", "--players=Ada,Ben")
    link = server.wait_for(r"code for Ada .* (http://\S+)")[1]
    locks = "window.locks = []; WakeLock.prototype.request = async (kind) => void locks.push(kind)"
    phone = visit(link, f"if (isSecureContext) {{ {locks} }}", **PHONE)
    assert not phone.heard
    phone.page.get_by_role("link", name="Go to the game").tap()
    phone.cards.first.wait_for()
    assert phone.page.url == server.link("Ada")
    assert "screen" in phone.page.evaluate("locks")

    phone.page.goto(server.plain_url, wait_until="commit")
    phone.cards.first.wait_for()
    assert phone.page.url == server.link("Ada")


@pytest.mark.slow
def test_one_flag_serves_in_the_clear(serve, visit, home):
    server = serve("--lan", "--no-https", "--players=Ada,Ben")
    phone = visit(f"{server.plain_url}#seat={server.token('Ada')}", **PHONE)
    assert phone.scene["hand"]
    assert not (home / "certificates").exists()


@pytest.mark.slow
@pytest.mark.parametrize("release", ["first-release", "second-release"])
def test_phones_keep_the_seats_and_history_of_an_earlier_release(serve, visit, home, release):
    """A fixture is what that release stored after one ask, on the computer and in its phones."""
    shutil.copytree(FIXTURES / release / "home", home)
    server = serve("--lan", "--players=Ada,Ben+Mia")
    for name, before in json.loads((FIXTURES / release / "phones.json").read_text()).items():
        stored = (
            f"if (location.protocol === 'http:') Object.assign(localStorage, {before['storage']})"
        )
        phone = visit(server.plain_url, stored, **PHONE)
        phone.page.get_by_role("link", name="Go to the game").tap()
        phone.cards.first.wait_for()
        phone.page.reload()
        phone.cards.first.wait_for()
        assert phone.heard[-1]["name"] == name.partition("+")[0]
        assert phone.cards.count() == before["cards"]
        if release == "second-release":  # The first kept no history.
            told = [
                line for line in before["log"] if "phone" not in line and "playing as" not in line
            ]
            assert phone.log[: len(told)] == told
