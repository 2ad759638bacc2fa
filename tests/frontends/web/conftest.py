from contextlib import closing

import pytest
from support.browser import browser, serve, visit
from support.clients import Clients

__all__ = ["browser", "serve", "visit"]


@pytest.fixture
def clients():
    with closing(Clients()) as clients:
        yield clients
