import os
import random
import signal

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = ["support.sound_fixtures"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# The game follows the system's language, and the tests read English.
os.environ["LANGUAGE"] = "en"

# A background job starts with Ctrl+C ignored, and so would every game that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)

_SLOW_FIXTURES = {"browser", "serve", "card"}


def pytest_itemcollected(item):
    if _SLOW_FIXTURES.intersection(item.fixturenames):
        item.add_marker("slow")


@pytest.fixture(autouse=True)
def same_deal():
    """For games in this process that name no seed."""
    random.seed(0)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test away from the real settings and saves."""
    folder = tmp_path / "home"
    monkeypatch.setenv("GOFISH_HOME", str(folder))
    return folder
