"""The table in a browser: a small server, and a page that only shows what it is sent."""

from .addresses import LOOPBACK, home_address
from .history import Journal
from .server import WebServer
