"""Kept apart from the devices themselves, which the benchmarks use without pytest."""

import pytest

from support.simulated_sound import SimulatedSound
from support.sound_card import SoundCard


@pytest.fixture
def card(monkeypatch):
    with SoundCard() as card:
        for name in ("PULSE_SINK", "PULSE_SOURCE"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("PULSE_SERVER", card.environment["PULSE_SERVER"])
        yield card


@pytest.fixture
def room():
    return SimulatedSound()
