from contextlib import closing

import pytest
from support.browser import browser, serve, visit
from support.sockets import Sockets

__all__ = ["browser", "serve", "visit"]


@pytest.fixture
def sockets():
    with closing(Sockets()) as sockets:
        yield sockets
